"""Named waves, and waves that are a surprise, at set-up and in the scenario editor."""

import pytest

from companion.games import GAMES
from tests.support.controls import type_in
from tests.support.forms import restarted, shown, started, taps
from tests.ui.test_maps_at_set_up import DEFENCES, box, opened, stored

NAMES = ("Scouts", "The Push", "Last Stand")


def named_box(game, names=NAMES, **fields):
    """Return a collection whose scenario has waves of one, two and three creeps."""
    pack = box(game)
    scenario_type = GAMES[game].scenario_type
    creep = next(iter(pack.of(scenario_type.wave_kind)))
    waves = ((creep,), (creep,) * 2, (creep,) * 3)
    scenario = scenario_type(name="Own", waves=waves, wave_names=names, **fields)
    return pack.replace(scenarios={"own": scenario, "other": scenario.replace(name="Other")})


@pytest.mark.parametrize("game", DEFENCES)
@pytest.mark.parametrize(
    ("edits", "sizes", "names"),
    [
        ("Delete wave 1", [2, 3], ("The Push", "Last Stand")),
        ("Delete wave 3", [1, 2], ("Scouts", "The Push")),
        ("Send wave 3 sooner", [1, 3, 2], ("Scouts", "Last Stand", "The Push")),
        ("Wave 1|One more|Close", [2, 2, 3], NAMES),
        ("Delete wave 1|Delete wave 1|Delete wave 1", [], ()),
    ],
)
async def test_a_name_stays_with_its_wave(game, edits, sizes, names):
    ui = await opened(named_box(game), "editor")
    await taps(ui, edits)
    ui = await restarted(ui)
    await ui.tap("Save scenario")
    assert ([len(wave) for wave in stored(ui).waves], stored(ui).wave_names) == (sizes, names)


async def test_names_stay_with_their_waves_when_another_device_has_changed_those():
    pack = named_box("point-buy")
    ui = await opened(pack, "editor")
    await ui.tap("Wave 1")
    await type_in(ui, "Name of the wave", "Pickets")
    own = pack.scenarios["own"]
    reversed_elsewhere = own.replace(waves=own.waves[::-1], wave_names=NAMES[::-1], lives=3)
    await ui.device.data_folder.library.save(
        pack.replace(scenarios={"own": reversed_elsewhere}), "box"
    )
    await taps(ui, "Close|Save scenario")
    saved = stored(ui)
    assert (len(saved.waves[0]), saved.wave_names[0], saved.lives) == (1, "Pickets", 3)


async def test_any_wave_can_be_named_and_a_new_one_has_no_name():
    pack = named_box("point-buy", names=())
    ui = await opened(pack, "editor")
    await ui.tap("Wave 3")
    await type_in(ui, "Name of the wave", '  The 6" Horde ')
    await taps(ui, f"Close|Add a set wave|{next(iter(pack.creeps.values())).name}")
    await taps(ui, "Send wave 4 sooner|Wave 1")
    await type_in(ui, "Name of the wave", "  ")
    await taps(ui, "Close|Save scenario")
    assert stored(ui).wave_names == ("", "", "", 'The 6" Horde')


@pytest.mark.parametrize("game", DEFENCES)
async def test_set_up_shows_the_names_only_while_the_waves_are_set(game):
    ui = await opened(named_box(game))
    assert [words for words in shown(ui) if words in NAMES] == list(NAMES)
    rolled = next(button for button in ui.buttons() if ui.name(button) == "Rolled")
    await ui.click(rolled)
    await taps(ui, "Change the scenario|Other")
    assert not set(NAMES) & set(shown(ui))
    await ui.tap("The 3 set waves")
    assert (await started(ui)).plan.wave_name(3) == "Last Stand"


@pytest.mark.parametrize("game", DEFENCES)
async def test_a_surprise_is_hidden_until_its_editor_is_told_otherwise(game):
    ui = await opened(named_box(game, surprise=True))
    assert not set(NAMES) & set(shown(ui))
    await ui.browse_to("/workshop/box/scenarios/own")
    assert not any(words in NAMES or words.startswith("Wave 3") for words in shown(ui))
    await ui.tap("Keep the waves a surprise")
    assert set(NAMES) <= set(shown(ui))


async def test_entering_in_groups_is_marked_as_a_house_rule():
    ui = await opened(named_box("point-buy"))
    assert "House rule" not in shown(ui)
    await taps(ui, "House rules|In groups")
    assert {"House rule", "Creeps enter in groups. As published, one enters each turn."} <= set(
        shown(ui)
    )
