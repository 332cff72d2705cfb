"""Miniatures owned, and suggested prices."""

import pytest

from companion.engine.errors import BadInput, Refused
from companion.games.four_phase.content import suggestions
from companion.games.four_phase.content.scenario import Pack, Scenario
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules.start import new_game
from tests.support.forms import at, taps
from tests.support.four_phase import VALLEY, Position, monster, tower


def opened(rats, **scenario):
    """Start a game from a box with this many Rats, no Bat and one Bow."""
    pack = Pack(
        name="Box",
        monsters={"rat": monster("Rat", models=rats), "bat": monster("Bat", models=0)},
        towers={"bow": tower("Bow", price=5, models=1)},
    )
    return Position(new_game(pack, Scenario(name="S", **scenario), seed=1, app_dice=False))


def standing(at):
    return [unit.profile for unit in at.game.units_in_order()]


def test_a_rolled_wave_keeps_within_what_is_owned():
    at = opened(2, scale=9)
    assert (standing(at), at.game.coming) == (["rat"] * 2, ("rat",) * 2)


def test_a_monster_waits_for_its_miniature_and_one_with_none_is_left_out():
    at = opened(2, waves=[["rat", "bat", "rat", "rat"]])
    assert (standing(at), at.game.coming) == (["rat"] * 2, ("rat",))
    at.play(do.Buy(among="towers", profile="bow")).until("combat").wound().until("end")
    assert (standing(at), at.game.coming) == (["rat"] * 2, ())


def test_no_more_are_bought_than_are_owned():
    at = opened(2).play(do.Buy(among="towers", profile="bow"))
    with pytest.raises(Refused, match="no spare miniature of Bow"):
        at.play(do.Buy(among="towers", profile="bow"))


def test_a_game_needs_a_monster_with_a_miniature():
    with pytest.raises(BadInput, match="No monster has a miniature"):
        opened(0)


def test_suggestions_are_near_the_presets_own_figures():
    for profile in VALLEY.monsters.values():
        assert abs(suggestions.suggested_power(profile) - profile.power) <= 1, profile.name
        gold = suggestions.suggested_gold(profile)
        assert gold == pytest.approx(profile.gold, rel=0.2), profile.name
    for profile in VALLEY.towers.values():
        assert abs(suggestions.suggested_price(profile) - profile.price) <= 5, profile.name


async def test_the_editor_takes_a_count_and_its_suggestions():
    ui = await at("/workshop/own-four-phase/new/monsters")
    await taps(ui, "Raise wounds|Raise wounds|Use the suggested power|Use the suggested gold")
    await taps(ui, "Raise miniatures owned|Raise miniatures owned|Save monster")
    (pack,) = ui.device.data_folder.library.packs.values()
    (saved,) = pack.monsters.values()
    assert (saved.power, saved.gold, saved.models) == (2, 3, 1)
