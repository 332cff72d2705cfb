"""Seeded random Point-Buy: mostly legal moves, with corrections and nonsense mixed in."""

import random

from companion.defence.markers import SetMarker
from companion.defence.next_wave import ChangeWave
from companion.engine.rules.actions import SwitchDice
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.catalogue import AURAS
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.content.scenario import SWITCHES, HouseRules, Scenario
from companion.games.point_buy.content.statuses import STATUSES
from companion.games.point_buy.content.variant import Path, Variant
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import hindsight
from companion.games.point_buy.rules.start import new_game
from tests.support.legal import legal_actions
from tests.support.legal.player_changes import change_of_players
from tests.support.point_buy import Position

GUESTS = Roster(
    towers=presets(GAMES)["commissar"].towers, creeps=presets(GAMES)["commissar"].creeps
)


TWO = ("Red", "Blue")
THREE = ("Red", "Blue", "Green")
FORMS = [
    {},
    {"players": TWO},
    {"players": THREE, "bounty": "even"},
    {"players": TWO, "bounty": "double"},
    {"players": TWO, "bounty": "even", "commander": "Black"},
    {"commander": "Black"},
    {"players": THREE, "contest": "score"},
    {"players": TWO, "contest": "score", "lanes": "twin", "sending": True},
    {"players": THREE, "contest": "survival", "lanes": "twin"},
    {"players": TWO, "contest": "survival", "lanes": "ends", "sending": True},
]
# Seeds below 100 are solo games. Those from 100 go through the variants.
VARIED = range(100, 100 + 2 * len(FORMS))


def _variant(seed, chance, creeps):
    form = FORMS[seed % len(FORMS)]
    with_flags = seed // len(FORMS) % 2 == 1  # on every second pass through the forms
    if with_flags and "contest" not in form:
        form = {**form, "goal": "flags", "escape": chance.choice(["back", "route"])}
    fixed = Path(name="Ford", creeps=chance.sample(sorted(creeps), 3))
    others = [Path(name=f"Road {n}") for n in range(chance.randint(1, 5))]
    if not form or chance.random() < 0.4:
        return Variant(**form, paths=(fixed, *others))
    return Variant(**form, paths=())


def random_start(seed):
    """Return a seeded source of chance, and the new game that it has set up."""
    chance = random.Random(seed)
    pack = presets(GAMES)[chance.choice(["greenskin-tide", "hive-breach"])]
    creeps = {
        k: c.replace(models=chance.choice([None, None, 1, 2, 0])) for k, c in pack.creeps.items()
    }
    scenario = Scenario(
        name="Random",
        lives=chance.choice([2, 6, 30]),
        points=chance.choice([60, 400]),
        points_dice=chance.choice([0, 0, 15]),
        scale=chance.choice([2, 9, 20]),
        wave_limit=chance.choice([1, 2, None]),
        waves=chance.choice([(), (), (chance.choices(sorted(creeps), k=6),)]),
        rules=HouseRules(**{s.field: chance.choice(list(s.choices)) for s in SWITCHES}),
    )
    if seed >= VARIED.start:
        scenario = scenario.replace(variant=_variant(seed, chance, creeps))
    opening = new_game(
        pack.replace(creeps=creeps), scenario, seed=seed, app_dice=chance.random() < 0.5
    )
    return chance, Position(opening)


def legal_move(chance, game):
    by_kind = {}
    for action in legal_actions(game):
        by_kind.setdefault(type(action), []).append(action)
    weights = [_weight(game, kind) for kind in by_kind]
    (kind,) = chance.choices(list(by_kind), weights)
    return chance.choice(by_kind[kind])


def _weight(game, kind):
    """Return how often a kind of action is picked, so that games fill up and last a while."""
    if kind is do.BuyTower:
        return 12
    if kind is do.ReportLeaks:
        return 6 if game.variant.goal == "flags" or game.variant.rivals else 1
    if kind is do.FinishTurn:
        return 2
    rare = (SwitchDice, do.SellTower, do.RollWaveAgain, do.MarkAura, do.MarkBuffed, do.SendCreep)
    return 1 if kind in rare or kind is ChangeWave else 6


def wild_move(chance, game):
    """Return an action that is well formed, but often not allowed."""
    pick = chance.choice
    number = chance.randint(-1, 4)
    flag = chance.random() < 0.5
    creep = pick([*sorted(game.creeps), "gone"])
    tower = pick([*sorted(game.towers), "gone"])
    creep_profile = pick([*sorted(game.roster.creeps), "?"])
    tower_profile = pick([*sorted(game.roster.towers), "?"])
    stocked = [(c.id, brood) for c in game.units_in_order() for brood in sorted(c.stock)]
    if stocked and chance.random() < 0.2:
        creep, brood = pick(stocked)
        return do.CorrectStock(creep=creep, brood=brood, units=number)
    player = pick([*sorted(game.players) * 5, "?"])
    rival = pick([*sorted(game.players) * 5, "?"])
    lane = pick([*sorted(game.lanes) * 5, "?"])
    path = pick([None, "Ford", "?"])
    counter = pick(["lives", "points", "wave", "turn", "score", "dropped"])
    return pick(
        [
            do.CorrectCounter(counter=counter, value=number, player=player),
            do.CorrectFlag(creep=creep, carrying=flag),
            do.CorrectPath(creep=creep, path=path),
            do.TakePath(creep=creep, path=path),
            do.PickWave(queue=(creep_profile,) * number),
            do.SendCreep(profile=creep_profile, player=player, rival=rival),
            do.EndEnemyTurn(stunned=(tower,)),
            do.CorrectHealth(creep=creep, health=number),
            do.CorrectStatus(creep=creep, status=pick(list(STATUSES)), turns=number),
            do.CorrectStock(creep=creep, brood=pick(["summoning", "transport"]), units=number),
            do.CorrectNumber(creep=creep, number=number),
            do.CorrectTower(tower=tower, stunned=flag, reload=True),
            do.EditQueue(queue=(creep_profile,) * number, lane=lane),
            do.AddCreep(profile=creep_profile, lane=lane),
            do.RemoveCreep(creep=creep, killed=flag, player=player),
            do.AddTower(profile=tower_profile, player=player),
            do.BringProfile(
                roster=GUESTS,
                among=pick(["towers", "creeps"]),
                profile=pick(["commissar", "baron"]),
            ),
            do.RemoveTower(tower=tower),
            SetMarker(on=pick([creep, tower]), name="Hexed", turns=pick([number, None])),
            do.RenameTower(tower=tower, name=pick([f"Zoë <b> {tower}", " "])),
            do.NotePriority(tower=tower, priority="the fastest"),
            do.BuyTower(profile=tower_profile, player=player),
            do.UpgradeTower(tower=tower, profile=tower_profile),
            do.ReportHit(tower=tower, weapon=pick(["rifle", "?"]), target=creep, close=flag),
            do.ReportLeaks(creeps=(creep,) * number, dropped=(creep,) if flag else ()),
            do.ReportExplosion(caught=(creep,)),
            do.HoldBack(creep=creep, hold=flag),
            do.MarkAura(creep=creep, aura=pick(AURAS), inside=flag),
            pick([do.EndTurn, do.EndEnemyTurn, do.StartWave, do.RevealWave, do.PlayOn])(),
        ]
    )


def late_report(chance, open_game):
    """Return a leak that is remembered after one of the latest turns, or None if none can be."""
    halves = [then for then in hindsight.closed_halves(open_game.past()) if then.creeps]
    if not halves:
        return None
    then = chance.choice(halves)
    leak = do.ReportLeaks(creeps=(chance.choice(sorted(then.creeps)),))
    return do.RememberLate(wave=then.wave, turn=then.turn, report=leak)


def any_move(chance, game):
    if chance.random() < 0.06:
        return change_of_players(chance, game)
    if chance.random() < 0.3:
        return wild_move(chance, game)
    return legal_move(chance, game)
