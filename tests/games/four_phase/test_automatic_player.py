"""Four-Phase's automatic player: on a map, going on from a position, and what it buys."""

from fractions import Fraction
from itertools import pairwise
from math import sqrt

import pytest

from companion.defence.forecasting import Course
from companion.defence.maps.model import Map
from companion.games.four_phase.content.scenario import HouseRules, Pack, Scenario
from companion.games.four_phase.foresight.buyer import Buyer
from companion.games.four_phase.foresight.player import Player
from companion.games.four_phase.foresight.simulation import simulation
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules.start import new_game
from tests.support.foresight import job, play_out, trials
from tests.support.four_phase import KINDS, VALLEY, Position, gate, monster, tower, trap

STRAIGHT = [(0, 12), (24, 12)]
HAIRPIN = [(0, 4), (20, 4), (20, 10), (0, 10)]  # with corners at 20" and 26", and 46" in all
WAVES = [
    ["goblin"] * 4,
    ["wolf", "wolf", "skeleton", "skeleton", "goblin"],
    ["orc", "orc", "orc", "fire-imp", "harpy", "wolf"],
    ["treant", "black-knight", "harpy", "harpy", "orc", "orc"],
]
RAID = Scenario(name="Raid", waves=WAVES, gold=50, income=6, lives=99)


def table(points, terrain=()):
    return Map(name="Table", table=(24, 24), routes=[{"points": points}], terrain=terrain)


class OneOfEach:
    """A shopper that buys one of each building in the first turn."""

    def prepare(self):
        return iter(())

    def choose(self, game, player):
        standing = {building.profile for building in game.buildings.values()}
        for kind in KINDS.values():
            for key in game.plan.profiles[kind]:
                if game.turn == 1 and key not in standing:
                    return do.Buy(among=kind, profile=key)
        return None


def one_wave(map, buildings, monsters):
    """Return a simulation of one wave of these monsters, against one of each of these buildings."""
    on_sale = {kind: {} for kind in KINDS.values()}
    for number, building in enumerate(buildings):
        on_sale[KINDS[type(building)]][f"b{number}"] = building
    breeds = {f"m{number}": breed for number, breed in enumerate(monsters)}
    pack = Pack(name="P", monsters=breeds, **on_sale)
    scenario = Scenario(name="S", waves=[list(breeds)], gold=999, lives=len(monsters))
    return simulation(pack, scenario, Course(map=map), OneOfEach())


def watched(position, shopper):
    """Play a game out. Return its player, and each action with the spots at the time."""
    player = Player(position, shopper)
    seen = []
    apply = player.apply

    def note_and_apply(action):
        seen.append((action, dict(player.spots)))
        apply(action)

    player.apply = note_and_apply
    play_out(player.play())
    return player, seen


def raid(**changes):
    return job(VALLEY, RAID.replace(**changes)).simulation()


def whole_game(played, seed):
    return play_out(played.play(seed))


@pytest.mark.parametrize(("kind", "shots"), [("water", 3), ("woods", 0)])
def test_a_tower_fires_across_water_but_not_through_woods(kind, shots):
    """The road is hedged in from edge to edge. A monster stops at 6, 12 and 18 inches."""
    hedges = [{"kind": kind, "at": (0, top), "size": (24, 4)} for top in (7, 13)]
    played = one_wave(table(STRAIGHT, hedges), [tower(range=48)], [monster()])
    games = 150
    chance = 1 - Fraction(5, 9) ** shots  # a shot hits on 3+ and wounds on 3+
    rate = sum(whole_game(played, seed).won for seed in range(games)) / games
    assert abs(rate - chance) <= 3.3 * sqrt(chance * (1 - chance) / games)


def test_a_short_range_stands_between_the_legs_of_a_hairpin():
    played = one_wave(table(HAIRPIN), [tower(range=3)], [monster(wounds=99)])
    for seed in range(4):
        player, _ = watched(played.begin(seed), OneOfEach())
        (site,) = player.board.sites.values()
        assert 4 < site.point[1] < 10


def test_a_gate_holds_a_monster_where_the_tower_can_shoot_it():
    buildings = [tower(range=3), gate(wounds=4)]
    played = one_wave(table(HAIRPIN), buildings, [monster(wounds=99, move=14)])
    for seed in range(4):
        _, seen = watched(played.begin(seed), OneOfEach())
        blows = [place for place, (action, _) in enumerate(seen) if type(action) is do.AttackGate]
        assert len(blows) >= 4
        for place in blows:
            blow, spots = seen[place]
            assert 0 < spots[blow.gate] - spots[blow.monster] <= 1
            assert [type(action) for action, _ in seen[place + 1 : place + 3]] == [
                do.MoveOn,
                do.RollAttack,
            ]


def test_a_one_use_trap_takes_all_on_one_straight_stretch_and_none_round_the_corner():
    """After a turn, the three slow ones are on the first leg, and the quick one on the last."""
    monsters = [monster(move=6)] * 3 + [monster(move=35)]
    played = one_wave(table(HAIRPIN), [trap(once=True)], monsters)
    _, seen = watched(played.begin(1), OneOfEach())
    ((attack, spots),) = [
        (action, spots) for action, spots in seen if type(action) is do.RollAttack
    ]
    assert len(attack.targets) == 3
    assert all(0 <= spots[key] < 20 for key in attack.targets)


def test_lone_turns_are_those_in_which_at_most_one_monster_moves():
    """One is out after 2 moves of 13" from 1" behind the start, and the other after 4 of 6"."""
    monsters = [monster(wounds=99, move=6), monster(wounds=99, move=13)]
    trial = whole_game(one_wave(table(STRAIGHT), [tower()], monsters), 1)
    assert (trial.turns, trial.lone_turns) == (4, 2)


@pytest.mark.parametrize("interval", [1, 2, 3])
def test_a_game_played_wave_by_wave_is_the_same_game(interval):
    played = raid(rules=HouseRules(interval=interval))
    position = played.begin(5)
    for wave in (1, 2, 3, 4):
        position = play_out(played.play_on(position, wave))
        assert (position.game.wave, len(position.trial.lives)) == (wave, wave + 1)
    assert position.trial == whole_game(played, 5)


@pytest.mark.parametrize("shared", [0, 1, 3])
def test_a_position_goes_on_as_if_the_other_waves_had_been_planned_all_along(shared):
    other = raid(waves=WAVES[:shared] + [["dragon"]] * (4 - shared))
    position = other.begin(2)
    if shared:
        position = play_out(other.play_on(position, shared))
    played = raid()
    for _ in range(2):  # playing on leaves the position as it was
        assert play_out(played.play_on(position, 4)).trial == whole_game(played, 2)


def test_a_waves_leaks_are_counted_though_the_next_wave_is_due_before_them():
    pack = Pack(name="P", monsters={"m": monster(wounds=99)}, towers={"t": tower()})
    scenario = Scenario(name="S", waves=[["m", "m"], ["m"]], lives=5)
    played = simulation(pack, scenario, Course(map=table(HAIRPIN)))
    position = play_out(played.play_on(played.begin(1), 1))
    assert (position.game.lives, position.trial.lives) == (5, (5, 3))


@pytest.mark.parametrize("step", ["building", "movement", "combat"])
def test_a_real_game_is_taken_over_at_any_step(step):
    at = Position(new_game(VALLEY, RAID.replace(gold=200), seed=1, app_dice=False))
    for kind, key in [("gates", "gate"), ("towers", "cannon"), ("traps", "log-trap")] * 2:
        at.play(do.Buy(among=kind, profile=key))
    at.until("combat").wound(by=2)
    if step != "combat":
        at.until(step)
    played = raid()
    position = played.adopt(at.game, 7)
    assert all(key in position.board for key in [*at.game.buildings, *at.game.monsters])
    end = play_out(played.play_on(position, 4))
    assert end.trial.won and "Cannon" in end.trial.bought
    assert end.trial.lives[-1] == end.game.lives


def test_its_wins_use_every_building_of_the_valley_road():
    six_waves = RAID.replace(waves=WAVES + WAVES[2:], lives=5)
    won = [trial for trial in trials(job(VALLEY, six_waves, 48)) if trial.won]
    buildings = [*VALLEY.towers.values(), *VALLEY.traps.values(), *VALLEY.gates.values()]
    assert {name for trial in won for name in trial.bought} == {each.name for each in buildings}


@pytest.mark.parametrize(("xp", "action"), [(0, do.Buy), (9, do.BuyLevel)])
def test_a_level_is_bought_when_it_is_cheaper_than_a_tower_that_does_as_much(xp, action):
    """A second attack costs 50 gold with no XP and 5 with 9 XP. A second tower costs 20."""
    bow = tower(levels=[{"xp": 10, "attacks": 1}])
    pack = Pack(name="P", monsters={"m": monster(wounds=3)}, towers={"bow": bow})
    at = Position(new_game(pack, Scenario(name="S", gold=99), seed=1, app_dice=True))
    at.play(do.Buy(among="towers", profile="bow"))
    at.game = at.game.replace(buildings={at.building().id: at.building().replace(xp=xp)})
    assert type(Buyer(at.game, Course().ground(), 5).choose(at.game, "player-1")) is action


class GateEveryTurn(OneOfEach):
    """A shopper that also replaces a broken gate at once."""

    def choose(self, game, player):
        return super().choose(game.replace(turn=1), player)


def test_a_monster_that_breaks_a_gate_gets_a_clear_move():
    played = one_wave(table(HAIRPIN), [tower(), gate(wounds=1, price=1)], [monster(wounds=99)])
    _, seen = watched(played.begin(1), GateEveryTurn())
    gate_spots = {
        action.gate: spots[action.gate] for action, spots in seen if type(action) is do.AttackGate
    }
    assert len(gate_spots) > 1
    # It stood half an inch before the broken one, and moves 6".
    assert all(later - earlier > 5.5 for earlier, later in pairwise(gate_spots.values()))


@pytest.mark.slow
def test_having_gates_on_sale_does_no_harm_in_a_hopeless_game():
    def lives_lost(gates):
        scenario = Scenario(name="S", scale=12, wave_limit=5, income=6, lives=99, gates=gates)
        games = trials(job(VALLEY, scenario, 16, length=36))
        return sum(99 - trial.lives[-1] for trial in games)

    assert 16 * 10 < lives_lost(("gate",)) < 1.1 * lives_lost(())


@pytest.mark.slow
def test_lives_lost_rise_by_degrees_with_the_last_waves_strength():
    def lives_lost(knights):
        scenario = RAID.replace(waves=[*WAVES[:2], ["black-knight"] * knights])
        return [99 - trial.lives[-1] for trial in trials(job(VALLEY, scenario, 16))]

    lost = [lives_lost(knights) for knights in (4, 6, 8, 10)]
    means = [sum(games) / len(games) for games in lost]
    # Two more knights cannot cost much more than two lives, unless the defence collapses.
    assert all(0 < more - fewer < 4 for fewer, more in pairwise(means))
    assert len(set(lost[2])) >= 4, "each further life wins some more games"
