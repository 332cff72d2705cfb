"""A house weapon or status stays one thing, however many drafts and devices change it."""

import pytest

from companion.games.point_buy.content.scenario import Pack
from tests.support import point_buy
from tests.support.browser.drive import TABLET
from tests.support.controls import type_in
from tests.support.forms import restarted, shown, taps
from tests.support.headless import Headless
from tests.support.house import HOUSE, LONGBOW, RANGER, WEBBED
from tests.support.saved_games import start
from tests.support.workshop import opened

BOTH_WEBBED = HOUSE.replace(
    towers={**HOUSE.towers, "giant": HOUSE.towers["giant"].replace(statuses=(WEBBED,))}
)
DAMAGE_UP = "Change Longbow|Raise damage|Keep this weapon"
RANGE_UP = "Change Longbow|Raise range|Keep this weapon"


async def save(ui):
    await ui.tap("Save tower")
    if ui.device.dialogs:
        await ui.tap("Save anyway")


def tapping(names):
    return lambda ui: taps(ui, names)


def renaming(old, new):
    async def rename(ui):
        await ui.tap(f"Change {old}")
        await type_in(ui, "Name of the weapon", new)
        await ui.tap("Keep this weapon")

    return rename


def defining(name, more):
    async def define(ui):
        await ui.tap("Define a weapon")
        await type_in(ui, "Name of the weapon", name)
        await taps(ui, f"{more}|Keep this weapon")

    return define


@pytest.fixture(params=["a draft that is left", "two devices"])
def overtaken(request):
    """Ranger is edited first and saved last. Meanwhile Giant is edited and saved."""

    async def overtaken(edit_ranger, edit_giant):
        data_folder, key, first = await opened(BOTH_WEBBED, "/towers/ranger")
        await edit_ranger(first)
        second = await Headless().open(data_folder, f"/workshop/{key}/towers/giant", TABLET)
        await edit_giant(second)
        await save(second)
        if request.param == "a draft that is left":
            first = await restarted(first)
        on_opening = first.device.message.text if first.device.message else ""
        await save(first)
        on_saving = first.device.message.text if first.device.message else ""
        return first.device.data_folder.library.packs[key].defining(), on_opening + on_saving

    return overtaken


def weapons(pack):
    return {key: tower.house_weapons for key, tower in pack.towers.items()}


async def test_both_changes_to_a_weapon_stand(overtaken):
    pack, said = await overtaken(tapping(DAMAGE_UP), tapping(RANGE_UP))
    longbow = LONGBOW.replace(damage=3, range=19)
    assert weapons(pack) == {"ranger": (longbow,), "giant": (longbow, longbow)}
    assert [one.name for one in pack.weapons.values()] == ["Longbow", "Maul"]
    assert said == "Saved Ranger. That also changed Giant."


async def test_both_changes_to_a_status_stand(overtaken):
    pack, _ = await overtaken(
        tapping("Change Webbed|Raise turns|Keep this status"),
        tapping("Change Webbed|Raise cost|Keep this status"),
    )
    webbed = WEBBED.replace(turns=3, cost=8)
    assert list(pack.statuses.values()) == [webbed]
    assert {tower.statuses for tower in pack.towers.values()} == {(webbed,)}


async def test_where_they_clash_the_later_saver_wins_and_is_told(overtaken):
    pack, said = await overtaken(tapping(DAMAGE_UP), tapping(f"{DAMAGE_UP}|{DAMAGE_UP}"))
    assert {one.damage for held in weapons(pack).values() for one in held} == {3}
    assert "Longbow was changed elsewhere too" in said


async def test_a_change_follows_a_weapon_that_was_renamed(overtaken):
    pack, _ = await overtaken(tapping(DAMAGE_UP), renaming("Longbow", "Warbow"))
    warbow = LONGBOW.replace(name="Warbow", damage=3)
    assert weapons(pack) == {"ranger": (warbow,), "giant": (warbow, warbow)}


async def test_a_draft_that_only_carries_a_weapon_does_not_bring_its_old_form_back(overtaken):
    pack, said = await overtaken(tapping("One more Longbow"), renaming("Longbow", "Warbow"))
    warbow = LONGBOW.replace(name="Warbow")
    assert (weapons(pack), said) == ({"ranger": (warbow, warbow), "giant": (warbow, warbow)}, "")


async def test_deleting_a_weapon_that_was_changed_meanwhile_deletes_it(overtaken):
    pack, _ = await overtaken(tapping("Change Longbow|Delete this weapon"), tapping(RANGE_UP))
    assert (weapons(pack), list(pack.weapons)) == ({"ranger": (), "giant": ()}, ["maul"])


async def test_a_new_weapon_whose_name_was_taken_meanwhile_is_numbered(overtaken):
    pack, said = await overtaken(
        defining("Javelin", "Raise damage"), defining("Javelin", "Raise shots")
    )
    javelins = {one.name: one.damage for one in pack.weapons.values() if "Javelin" in one.name}
    assert javelins == {"Javelin": 1, "Javelin (2)": 2}
    assert [one.name for one in pack.towers["ranger"].house_weapons] == ["Javelin (2)", "Longbow"]
    assert "so this one is called Javelin (2)" in said


async def test_a_stored_draft_that_notes_no_origins_goes_by_name():
    edited = LONGBOW.replace(damage=3).model_dump()
    longer = LONGBOW.replace(range=19)
    data_folder, key, ui = await opened(HOUSE)
    await ui.browse_to(f"/workshop/{key}/towers/giant")
    await taps(ui, f"{RANGE_UP}|Save tower|Save anyway")
    route = f"/workshop/{key}/towers/ranger"
    draft = {"profile.house_weapons": [edited], "definitions": [[LONGBOW.model_dump(), edited]]}
    data_folder.drafts.put(route, draft)
    await ui.browse_to(route)
    await taps(ui, "Save tower|Save anyway")
    held = weapons(data_folder.library.packs[key])
    assert {*held["ranger"], *held["giant"]} == {longer.replace(damage=3)}


async def test_the_towers_that_a_change_reaches_are_named_first_and_undo_restores_them():
    data_folder, key, ui = await opened(HOUSE, "/towers/ranger")
    await ui.tap("Change Webbed")
    assert not any("also changes" in words for words in shown(ui))
    await taps(ui, "Close|Change Longbow")
    assert "Saving the tower also changes this for Giant." in shown(ui)
    await taps(ui, "Raise damage|Keep this weapon|Save tower")
    assert "Giant changes too." in shown(ui)
    assert data_folder.library.packs == {key: HOUSE}
    await taps(ui, "Save anyway|Undo")
    assert data_folder.library.packs == {key: HOUSE}


def with_a_longer_web():
    spider = RANGER.replace(name="Spider", statuses=(WEBBED.replace(turns=9),))
    return Pack(name="Other", towers={"spider": spider})


async def test_an_upgrade_from_elsewhere_keeps_its_own_status_under_another_name():
    data_folder, key, ui = await opened(HOUSE)
    await data_folder.library.save(with_a_longer_web())
    await ui.browse_to(f"/workshop/{key}/towers/ranger")
    await ui.tap("Add an upgrade")
    await type_in(ui, "Search", "Spider")
    await taps(ui, "Spider|Save tower")
    pack = data_folder.library.packs[key].defining()
    assert {one.name: one.turns for one in pack.statuses.values()} == {"Webbed": 2, "Webbed (2)": 9}
    assert list(pack.weapons) == ["longbow", "maul"]


async def test_a_tower_that_joins_a_game_keeps_its_status_apart_from_the_games():
    data_folder, _, ui = await opened(HOUSE)
    other = await data_folder.library.save(with_a_longer_web())
    game = await start(data_folder, point_buy.fight([RANGER], [""]))
    await ui.browse_to(f"/workshop/{other}/new/towers/{game.id}")
    await taps(ui, "Longbow|Webbed|Save and bring in")
    statuses = game.state.roster.house_statuses()
    assert {one.name: one.turns for one in statuses} == {"Webbed": 2, "Webbed (2)": 9}
