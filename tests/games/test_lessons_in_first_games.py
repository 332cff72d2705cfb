"""Each game's lessons come in time, and are fit to read, in simulated and random games."""

import random

import pytest

from companion.engine.distances import distances_in
from companion.engine.table.lessons import all_cards, first_due
from companion.games import GAMES
from companion.games.four_phase.foresight.player import Player as FourPhasePlayer
from companion.games.four_phase.rules.actions import Buy
from companion.games.point_buy.content.scenario import HouseRules
from companion.games.point_buy.foresight.player import Player as PointBuyPlayer
from companion.games.point_buy.rules.actions import BuyTower
from companion.ui.game_screens import screens_of
from tests.support import four_phase, point_buy, point_buy_random, township
from tests.support.foresight import SCENARIOS, play_out

LONGEST_TEXT = 310  # letters, which is about twenty seconds aloud

# For each type of action, the lessons without which a newcomer could not take it.
POINT_BUY_NEEDS = {
    "BuyTower": {"idea", "things", "table", "buying"},
    "StartWave": {"placing"},
    "EndEnemyTurn": {"moving"},
    "RollAttack": {"roll"},
    "ReportLeaks": {"lives"},
}
FOUR_PHASE_NEEDS = {
    "Buy": {"idea", "things", "table", "buying"},
    "RollAttack": {"placing", "moving"},
    "ReportLeaks": {"lives"},
    "BuyLevel": {"levels"},
}
TOWNSHIP_NEEDS = {
    "RollOff": {"idea", "things", "board"},
    "RollIncome": {"placing", "income"},
    "RollTrade": {"beads", "missions"},
    "TakeBeads": {"gathering"},
    "ReportSuccess": {"positioning"},
    "MoveUnit": {"moving"},
    "CastSpell": {"spells"},
    "Attack": {"attack", "defence"},
}


def lessons_of(game_id):
    return screens_of(GAMES[game_id]).lessons


class Reader:
    """Someone who reads every card that comes, and must have read those that an action needs."""

    def __init__(self, game_id, needs):
        self.lessons = lessons_of(game_id)
        self.needs = needs
        self.read = []
        self.kinds_of_action = set()

    def takes(self, game, action):
        while due := first_due(self.lessons, game, self.read):
            self.read.append(due.id)
        kind = type(action).__name__
        self.kinds_of_action.add(kind)
        assert self.needs.get(kind, set()) <= set(self.read), kind


def simulated(monkeypatch, player_type, scenario_id, needs, seed):
    """Have the automatic player play a scenario on its map, and return its reader."""
    pack, scenario = SCENARIOS[scenario_id]
    definition = GAMES[pack.game]
    reader = Reader(pack.game, needs)
    apply = player_type.apply

    def read_and_apply(player, action):
        reader.takes(player.game, action)
        apply(player, action)

    simulation = definition.simulation(pack, scenario, definition.course(scenario))
    with monkeypatch.context() as patched:
        patched.setattr(player_type, "apply", read_and_apply)
        play_out(simulation.play_on(simulation.begin(seed), simulation.waves))
    return reader


def in_order(read, expected):
    """Return those that were read, of the expected ones."""
    return [lesson for lesson in read if lesson in expected]


@pytest.mark.parametrize("seed", range(4))
def test_first_watch_meets_every_idea_in_time(monkeypatch, seed):
    reader = simulated(monkeypatch, PointBuyPlayer, "first-watch", POINT_BUY_NEEDS, seed)
    opening = ["idea", "things", "table", "buying", "list", "placing", "moving", "roll"]
    assert [lesson for lesson in reader.read if lesson != "melee"][:8] == opening
    assert {"bounty", "lives", "upgrade", "status", "list", "splitting"} <= set(reader.read)
    assert {"BuyTower", "StartWave", "EndEnemyTurn", "RollAttack"} <= reader.kinds_of_action


@pytest.mark.parametrize("seed", range(4))
def test_first_raid_meets_every_idea_in_time(monkeypatch, seed):
    reader = simulated(monkeypatch, FourPhasePlayer, "first-raid", FOUR_PHASE_NEEDS, seed)
    opening = ["idea", "things", "table", "buying", "placing", "moving", "roll"]
    assert in_order(reader.read, opening) == opening
    assert {"bounty", "turns", "lives", "levels", "slow", "list"} <= set(reader.read)
    assert {"Buy", "RollAttack"} <= reader.kinds_of_action


def test_a_random_game_of_township_meets_every_idea_in_time():
    chance = random.Random(1)
    town = township.Town(app_dice=True)
    reader = Reader("township", TOWNSHIP_NEEDS)
    while not town.game.winner:
        action = township.random_move(chance, town.game)
        reader.takes(town.game, action)
        town.play(action)
    assert set(reader.read) == {lesson.id for lesson in reader.lessons}
    assert {"TakeBeads", "MoveUnit", "CastSpell", "Attack"} <= reader.kinds_of_action


def test_first_watch_sells_a_status_and_first_raid_an_effect_from_the_start():
    watch = point_buy.preset("greenskin-tide", "first-watch").game
    on_sale = [watch.roster.towers[key] for key in watch.plan.towers]
    assert any(tower.inflicts and tower.cost <= 20 for tower in on_sale)
    raid = four_phase.preset("first-raid").game
    on_sale = [raid.roster.towers[key] for key in raid.plan.profiles["towers"]]
    assert any(tower.effect and tower.price <= 50 for tower in on_sale)


@pytest.mark.parametrize(
    ("game_id", "start", "move"),
    [
        ("point-buy", point_buy_random.random_start, point_buy_random.legal_move),
        ("four-phase", four_phase.random_start, four_phase.legal_move),
        ("township", township.random_town, township.random_move),
    ],
)
def test_every_card_is_short_and_in_the_chosen_unit_under_any_rules(game_id, start, move):
    lessons = lessons_of(game_id)
    for seed in range(12):
        chance, position = start(seed)
        for _ in range(25):
            with distances_in("cm"):
                for card in all_cards(lessons, position.game):
                    assert len(card.text) <= LONGEST_TEXT, card.text
                    assert '"' not in card.text
            position.play(move(chance, position.game))


def text_of(game_id, lesson_id, game):
    lesson = next(lesson for lesson in lessons_of(game_id) if lesson.id == lesson_id)
    return lesson.card(game).text


def test_a_card_is_true_to_the_dice_and_the_house_rules():
    def watch(**changes):
        return point_buy.preset("greenskin-tide", "first-watch", **changes).game

    assert "Roll a die" in text_of("point-buy", "roll", watch())
    assert "the app rolls" in text_of("point-buy", "roll", watch(app_dice=True))
    assert 'Goblin moves 6"' in text_of("point-buy", "moving", watch())
    assert "along the route" not in text_of(
        "point-buy", "moving", watch(rules=HouseRules(heading="random"))
    )
    assert '3" less' in text_of("point-buy", "status", watch())
    assert "3 lives" in text_of("point-buy", "lives", watch(lives=3))
    assert "break a tie" in text_of("township", "defence", township.Town(combat="tie-break").game)
    assert "5 kills" in text_of("township", "missions", township.Town(kills=5).game)


def due_now(game_id, game):
    return {lesson.id for lesson in lessons_of(game_id) if lesson.is_due(game)}


def first_watch_with(tower):
    watch = point_buy.preset("greenskin-tide", "first-watch")
    watch.play(BuyTower(profile=tower))
    return watch.game


def first_raid_with(kind, building):
    raid = four_phase.preset("first-raid")
    raid.play(Buy(among=kind, profile=building))
    return raid.game


def test_range_sight_and_melee_are_taught_as_a_tower_is_bought():
    game = first_watch_with("militia")
    assert {"placing", "melee"} <= due_now("point-buy", game)
    assert 'Militia reaches 12"' in text_of("point-buy", "placing", game)
    assert "block the view" in text_of("point-buy", "placing", game)


def test_the_example_of_an_upgrade_loses_no_range():
    text = text_of("point-buy", "upgrade", first_watch_with("militia"))
    assert "Archer becomes Ballista for 20 points" in text


@pytest.mark.parametrize(
    ("kind", "building", "lesson"),
    [
        ("traps", "log-trap", "one-use-trap"),
        ("traps", "fire-trap", "lasting-trap"),
        ("gates", "gate", "placing-gate"),
        ("towers", "ice-tower", "area"),
    ],
)
def test_a_building_s_place_is_taught_as_it_is_bought(kind, building, lesson):
    particular = {"one-use-trap", "lasting-trap", "placing-gate", "area"}
    assert due_now("four-phase", first_raid_with(kind, building)) & particular == {lesson}


@pytest.mark.parametrize("step", ["poison", "resistance", "movement"])
def test_firing_a_trap_is_taught_in_every_step_of_the_monsters_phase(step):
    game = first_raid_with("traps", "log-trap")
    assert "firing" not in due_now("four-phase", game)
    assert {"firing", "trap-rolls"} <= due_now("four-phase", game.replace(step=step))


def test_a_card_s_figures_are_those_on_the_screen():
    game = first_raid_with("towers", "ice-tower")
    (tower,) = game.buildings.values()
    game = game.replace(buildings={tower.id: tower.replace(xp=3)})
    assert "costs 35 gold" in text_of("four-phase", "levels", game)  # 7 XP short, at 5 each
    assert '3" less' in text_of("four-phase", "slow", game)
    assert "Goblin needs 1:" in text_of("four-phase", "shaking-off", game)
