"""All that is entered at set-up is in the scenario that Keep this set-up saves."""

import random
import re
from copy import deepcopy

import pytest

from companion.ui.setup import new_game
from tests.support.controls import type_in
from tests.support.forms import at, fields, restarted, shown, started, taps

KEEP = {
    "point-buy": "Keep this set-up",
    "four-phase": "Keep this set-up",
    "township": "Keep this set-up",
    "free-table": "Keep as a template",
}
# These leave the set-up, forget it, start minutes of work, or type a number past the limits.
SPARED = re.compile(r"(Back|Start game|Keep|Discard|Forecast|Make me|Undo).*|\d")


async def keep(ui, name, game="four-phase"):
    await ui.tap(KEEP[game])
    await type_in(ui, "Name", name)
    await ui.tap("Save")


async def reopened(ui, name):
    """Restart, and open the kept set-up with no draft, so that only the library supplies it."""
    ui = await restarted(ui)
    for key, pack in ui.device.data_folder.library.packs.items():
        for scenario_id, scenario in pack.scenarios.items():
            if scenario.name == name:
                await ui.browse_to(f"/new/{pack.game}/{key}/{scenario_id}")
                return ui
    raise AssertionError(f"{name} was not kept")


async def rename(ui, old, new):
    await ui.tap(f"Rename {old}")
    await type_in(ui, "Name", new)
    await ui.tap("Save")


async def with_ann_and_bo():
    ui = await at("/new/four-phase")
    await ui.tap("Raise players")
    await rename(ui, "Player 1", "Ann")
    await rename(ui, "Player 2", "Bo")
    return ui


async def names_in_play(ui):
    return [player.name for _, player in sorted((await started(ui)).players.items())]


async def test_four_phase_keeps_its_players():
    ui = await with_ann_and_bo()
    await keep(ui, "Friday")
    assert await names_in_play(await reopened(ui, "Friday")) == ["Ann", "Bo"]


async def test_one_kept_set_up_does_not_overrule_another():
    ui = await with_ann_and_bo()
    await keep(ui, "Friday")
    await rename(ui, "Bo", "Cy")
    await ui.tap("Raise lives")
    await keep(ui, "Sunday")
    await ui.tap("Friday")
    state = await started(ui)
    first_raid = await started(await at("/new/four-phase"))
    assert (state.players["player-2"].name, state.lives) == ("Bo", first_raid.lives)


async def test_a_second_set_up_of_one_name_is_numbered():
    ui = await at("/new/four-phase")
    await keep(ui, "Friday")
    await keep(ui, "Friday")
    (pack,) = ui.device.data_folder.library.packs.values()
    assert [scenario.name for scenario in pack.scenarios.values()] == ["Friday", "Friday 2"]


async def test_a_stored_draft_that_names_its_players_apart_still_seats_them():
    ui = await at("/")
    ui.device.data_folder.drafts.put("/new/four-phase", {"players": ["Ann", "Bo"]})
    await ui.browse_to("/new/four-phase")
    await ui.tap("Raise lives")
    assert await names_in_play(await restarted(ui)) == ["Ann", "Bo"]


@pytest.mark.parametrize("game", ["point-buy", "four-phase", "township"])
async def test_the_choice_of_dice_is_kept(game):
    ui = await at(f"/new/{game}")
    await taps(ui, "The app rolls")
    await keep(ui, "Friday", game)
    assert "chosen: The app rolls" in shown(await reopened(ui, "Friday"))


async def test_a_kept_count_names_the_other_defence_first_and_can_be_undone():
    ui = await at("/miniatures")
    for role, name in (("archer", "Elf"), ("runner", "Rat")):
        await ui.tap(f"New {role}")
        await type_in(ui, "Name", name)
        await ui.tap("Add 2")
    library = ui.device.data_folder.library
    before = dict(library.packs)
    await ui.browse_to("/new/point-buy/miniatures-point-buy")
    await taps(ui, "Miniatures you own|Raise miniatures of Rat|Close|Keep this set-up")
    assert {"In My miniatures (Four-Phase)", "Rat gets a count of 3 in place of 2."} <= {*shown(ui)}
    await ui.tap("Save")
    (rat,) = library.packs["miniatures-four-phase"].monsters.values()
    assert rat.models == 3
    await ui.tap("Undo")
    assert library.packs == before


async def test_a_rival_who_is_removed_stays_away_after_a_restart():
    ui = await at("/new/point-buy")
    await taps(ui, "Competitive|Upstream, Downstream|Remove Blue")
    assert (await started(await restarted(ui))).variant.players == ("Red",)


async def tap_at_random(ui, chance):
    for number in range(25):
        if ui.device.dialogs and "Name" in fields(ui):
            await type_in(ui, "Name", f"Name {number}")
        offered = [button for button in ui.buttons() if not SPARED.fullmatch(ui.name(button))]
        await ui.click(chance.choice(offered))
    while ui.device.dialogs:
        await ui.tap("Close")


def unnamed(state):
    """Return the state without a Free table's name and description, which keeping replaces."""
    fields = state.model_dump(exclude={"table": {"name", "description"}})
    if "table" in fields:
        fields.pop("description", None)
    return fields


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", KEEP)
async def test_a_kept_set_up_starts_the_game_that_was_entered(game, seed, monkeypatch):
    monkeypatch.setattr(new_game, "new_seed", lambda: 1)
    ui = await at(f"/new/{game}")
    await tap_at_random(ui, random.Random(seed))
    twin = await at(ui.page.route, records=deepcopy(ui.device.data_folder.records))
    await keep(ui, "Friday", game)
    assert not ui.device.dialogs, ui.device.message
    assert unnamed(await started(await reopened(ui, "Friday"))) == unnamed(await started(twin))
