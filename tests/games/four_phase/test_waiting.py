"""Waves that are rolled from the free miniatures, and what set-up says of monsters that wait."""

from collections import Counter

import pytest

from companion.defence.forecasting import Course
from companion.games.four_phase.content.needs import needs
from companion.games.four_phase.content.scenario import HouseRules, Pack, Scenario
from companion.games.four_phase.foresight.buyer import Buyer
from companion.games.four_phase.foresight.player import Player, opening
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules.start import new_game
from tests.support.collections import collection
from tests.support.foresight import play_out
from tests.support.four_phase import Position, monster, tower


class Watched(Player):
    """The automatic player, which notes the game after each wave is placed."""

    def play(self):
        self.placings = [self.game]
        return super().play()

    def apply(self, action):
        super().apply(action)
        if self.game.wave != self.placings[-1].wave:
            self.placings.append(self.game)


@pytest.mark.parametrize("size", ["roles", "small"])
@pytest.mark.parametrize("seed", range(8))
def test_a_rolled_wave_asks_only_for_miniatures_that_will_be_free(size, seed):
    pack = collection("four-phase", size, seed)
    made = Scenario(name="Raid", wave_limit=6, rules=HouseRules(miniatures="fit"))
    owned = Counter({key: profile.models for key, profile in pack.monsters.items()})
    for length in (24, 72):
        ground = Course(length=length).ground()
        game = new_game(pack, made.replace(lives=99), seed=seed, app_dice=True).state
        player = Watched(opening(game, ground), Buyer(game, ground, made.last_wave))
        play_out(player.play())
        assert [placed.wave for placed in player.placings] == [1, 2, 3, 4, 5, 6]
        for placed in player.placings:
            free = owned - Counter(unit.profile for unit in placed.monsters.values())
            if free:
                assert Counter(placed.coming) <= free
            else:
                assert len(placed.coming) <= placed.wave


def box(wolves):
    return Pack(
        name="Box", monsters={"wolf": monster("Wolf", models=wolves)}, towers={"bow": tower()}
    )


def from_free(wolves, **scenario):
    """Start a game with this many Wolves owned, whose waves are rolled from the free ones."""
    plan = Scenario(name="Hunt", rules=HouseRules(miniatures="fit"), **scenario)
    return Position(new_game(box(wolves), plan, seed=1, app_dice=False))


def sizes(at):
    """Return how many monsters are on the table, and how many are coming."""
    return len(at.game.monsters), len(at.game.coming)


def test_a_wave_takes_half_of_what_is_free_and_the_last_takes_all():
    at = from_free(12, scale=50, wave_limit=3)
    assert sizes(at) == (6, 3)
    assert sizes(at.play(do.RollWaveAgain())) == (6, 3)
    assert sizes(at.until("end")) == (9, 3)
    assert sizes(at.until("end")) == (12, 0)


@pytest.mark.parametrize("wolves", [None, 40])
def test_with_miniatures_to_spare_a_wave_has_its_full_power(wolves):
    assert sizes(from_free(wolves, scale=3)) == (3, 6)


def test_with_no_miniature_free_a_wave_is_one_monster():
    assert sizes(from_free(1, scale=5)) == (1, 1)


@pytest.mark.parametrize(
    ("wolves", "waves", "many", "remark"),
    [
        (3, [["wolf"] * 8], 3, "A wave has more of Wolf than you own, so some may wait"),
        (3, [["wolf"] * 2] * 2, 3, "A monster with no free miniature waits"),
        (9, [["wolf"] * 2] * 2, 4, "Waves may overlap"),
        (None, [["wolf"] * 2] * 2, 2, "Enough for any one wave. Bring spares"),
    ],
)
def test_what_you_need_covers_what_the_game_can_ask_for(wolves, waves, many, remark):
    monsters, _ = needs(box(wolves), Scenario(name="Hunt", waves=waves)).groups
    assert [each.many for each in monsters.miniatures] == [many]
    assert remark in monsters.remark


@pytest.mark.parametrize(
    "redraw", [do.RollWaveAgain(), do.CorrectCounter(counter="wave", value=2, player="player-1")]
)
def test_drawing_the_next_wave_anew_keeps_the_monsters_that_wait(redraw):
    """One Wolf is owned and three are due, so two wait. Only Rats are ever rolled."""
    monsters = {"wolf": monster("Wolf", models=1), "rat": monster("Rat")}
    pack = Pack(name="Box", towers={"bow": tower()}, monsters=monsters)
    waves = ("wolf",) * 3, ("rat",), ("rat",)
    scenario = Scenario(name="Raid", monsters=("rat",), waves=waves)
    at = Position(new_game(pack, scenario, seed=1, app_dice=False)).play(redraw)
    assert at.game.coming[:2] == ("wolf", "wolf") and set(at.game.coming[2:]) == {"rat"}
