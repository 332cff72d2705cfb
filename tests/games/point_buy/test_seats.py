"""What each kind of seat may do from its own device."""

import pytest

from companion.defence.campaign.hero_events import KeepHero
from companion.defence.markers import SetMarker
from companion.defence.next_wave import ChangeWave, Matchup
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.player_changes import ChangeOfPlayers
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import RULES
from tests.support.point_buy_variants import (
    BLUE,
    CO_OP,
    COMMAND,
    ENDS,
    RED,
    SCORE,
    TWIN,
    duel,
    game_of,
)


def every_action(at):
    """Return one of each, about Red's purse, Red's tower and a creep in Red's lane."""
    tower = at.tower(1).id
    creep = at.creep(1).id
    shot = {"tower": tower, "weapon": "pistol", "target": creep}
    return {
        "red's": [
            do.BuyTower(profile="t1", player=RED),
            do.SendCreep(profile="c1", player=RED, rival=BLUE),
            do.UpgradeTower(tower=tower, profile="t1"),
            do.SellTower(tower=tower),
            do.ReportHit(**shot),
            do.RollAttack(**shot),
            do.Shoot(**shot, roll=False),
            do.MarkBuffed(tower=tower, inside=True),
            do.RenameTower(tower=tower, name="Mine"),
            do.NotePriority(tower=tower, priority="the fastest"),
            KeepHero(player=RED, tower=tower),
        ],
        "creep's move": [
            do.ReportLeaks(creeps=(creep,)),
            do.HoldBack(creep=creep, hold=True),
            do.TakePath(creep=creep),
        ],
        "enemy's": [do.EndEnemyTurn(), do.ReportCreepStun(tower=tower)],
        "aura": [do.MarkAura(creep=creep, aura="speed", inside=True)],
        "explosion": [do.ReportExplosion(caught=())],
        "defenders'": [
            do.RevealWave(),
            do.StartWave(),
            do.EndTurn(),
            do.FinishTurn(),
            do.ReportStartingRoll(faces=(1,)),
        ],
        "wave": [do.PickWave(queue=("c1",))],
        "game master's": [
            do.RollWaveAgain(),
            ChangeWave(
                matchup=Matchup(number=1, creeps=(), towers=()), direction="gentler", creeps=()
            ),
            do.PlayOn(),
            SwitchDice(app_dice=True),
            do.CorrectCounter(counter="points", value=99, player=RED),
            do.CorrectHealth(creep=creep, health=2),
            do.CorrectStatus(creep=creep, status="stunned", turns=1),
            do.CorrectStock(creep=creep, brood="transport", units=1),
            do.CorrectNumber(creep=creep, number=9),
            do.CorrectFlag(creep=creep, carrying=False),
            do.CorrectPath(creep=creep, path=None),
            do.CorrectTower(tower=tower, stunned=False),
            do.EditQueue(queue=()),
            do.AddCreep(profile="c1"),
            do.RemoveCreep(creep=creep),
            do.BringProfile(roster=Roster(), among="towers", profile="t1"),
            do.AddTower(profile="t1"),
            do.RemoveTower(tower=tower),
            SetMarker(on=tower, name="Hexed"),
        ],
    }


def allowed(at, action):
    """Return the names of the seats that may send an action."""
    seats = RULES.players(at.game)
    return " ".join(name for key, name in seats.items() if not RULES.forbids(at.game, action, key))


BOTH = "Red Blue"
#        red's, creep's move, enemy's, aura, explosion, defenders', wave, game master's
WHO_MAY = [
    (CO_OP, ["Red", BOTH, BOTH, BOTH, BOTH, BOTH, "", ""]),
    (SCORE, ["Red", BOTH, BOTH, BOTH, BOTH, BOTH, "", ""]),
    (TWIN, ["Red", "Red", BOTH, "Red", BOTH, BOTH, "", ""]),
    (ENDS, ["Red", "Red", BOTH, BOTH, BOTH, BOTH, "", ""]),
    (COMMAND, ["Red", "Black", "Black", f"{BOTH} Black", f"{BOTH} Black", BOTH, "Black", ""]),
]


@pytest.mark.parametrize(("variant", "who"), WHO_MAY)
def test_each_action_from_each_seat(variant, who):
    at = duel(variant)
    groups = every_action(at)
    # Who may change the players is the same in every game: see test_players_dialog.py.
    own_types = {kind for kind in RULES.action_types if not issubclass(kind, ChangeOfPlayers)}
    assert {type(action) for group in groups.values() for action in group} == own_types
    for group, expected in zip(groups.values(), who, strict=True):
        for action in group:
            assert allowed(at, action) == expected, action
            assert RULES.forbids(at.game, action, "player-3") == "You have no seat in this game."


@pytest.mark.parametrize(("variant", "who"), WHO_MAY)
def test_a_late_report_is_for_whoever_could_have_made_it_in_time(variant, who):
    at = duel(variant)
    for report in every_action(at)["creep's move"]:
        assert allowed(at, do.RememberLate(wave=1, turn=1, report=report)) == who[1]


def test_no_defender_closes_a_commanders_half_by_shooting_or_ending_the_turn():
    at = duel(COMMAND, phase="enemy")
    shot = do.Shoot(tower=at.tower(1).id, weapon="pistol", target=at.creep(1).id, roll=False)
    assert allowed(at, shot) == allowed(at, do.FinishTurn()) == ""


def test_the_seats_come_in_order_with_the_commander_last():
    seats = RULES.players(duel(COMMAND).game)
    assert list(seats.items()) == [(RED, "Red"), (BLUE, "Blue"), ("commander", "Black")]
    assert RULES.players(game_of({}).game) == {RED: "Defender"}
    assert RULES.forbids(duel(CO_OP).game, do.EndEnemyTurn(), "commander")


def test_a_refusal_says_whose_it_is():
    at = duel(TWIN)
    assert RULES.forbids(at.game, do.SellTower(tower=at.tower(1).id), BLUE) == (
        "Tower belongs to Red."
    )
    assert RULES.forbids(at.game, do.ReportLeaks(creeps=at.ids(2, 1)), BLUE) == (
        "Creep #1 is for Red to deal with."
    )


def test_only_the_commander_has_the_wave_rolled_and_only_before_it_is_picked():
    at = game_of(COMMAND)
    assert allowed(at, do.RollWaveAgain()) == "Black"
    assert allowed(at.play(do.RollWaveAgain()), do.RollWaveAgain()) == ""


@pytest.mark.parametrize(("variant", "who"), [(CO_OP, BOTH), (SCORE, "Red"), (TWIN, "Red")])
def test_a_rival_cannot_answer_for_an_explosion(variant, who):
    at = duel(variant, "explode").play(do.AddCreep(profile="c1")).hit(1, 1)
    assert allowed(at, do.ReportExplosion(caught=())) == who


def test_a_stun_on_a_twin_map_is_answered_by_its_player():
    at = duel(TWIN, "stun-ranged", phase="enemy", app_dice=True)
    asked = set()
    for seed in range(12):
        seeded = at.game.replace(dice=at.game.dice.replace(seed=seed))
        game = RULES.apply(seeded, do.EndEnemyTurn()).state
        for player in (RED, BLUE):
            if game.question and not RULES.forbids(game, do.ReportCreepStun(tower=None), player):
                asked.add((game.question.creep, player))
    assert asked == {("Creep #1", RED), ("Creep #2", BLUE)}


def test_a_player_who_is_out_cannot_move_the_game_on():
    at = duel({**TWIN, "contest": "score"}, phase="enemy", lives=1)
    assert allowed(at.play(do.ReportLeaks(creeps=at.ids(1))), do.EndEnemyTurn()) == "Blue"
