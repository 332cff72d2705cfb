"""Moves, attacks, spells, breaking off and the win."""

from fractions import Fraction

import pytest

from companion.engine.errors import CannotAfford, Refused, WrongPhase
from companion.games.township.content.factions import ROLES, as_typed, from_typed
from companion.games.township.rules import actions as do
from companion.games.township.rules import calculations
from companion.games.township.rules.ruleset import next_die
from tests.support.legal import legal_actions
from tests.support.township import FIENDS, LIGHT, PACK, RULES, in_battle

ARMED = {(1, 1): 10, (2, 2): 10, (3, 3): 10, (4, 4): 10}  # row n is full of category n
SPELL = do.RollSpell(faces=(3,))  # the row in which ARMED has L3


def fight(town, unit, attack, target, defence):
    """Play an attack and its defence from ARMED's rows, with these faces on the two d6."""
    town.play(do.Attack(unit=unit, target=target, faces=(1, attack)))
    return town.play(do.Defend(faces=(2, defence)))


def dead(town, player):
    return town.game.sides[player].dead


def test_the_published_example():
    town = fight(in_battle(ARMED, ARMED), "attacker_1", 3, "defender_2", 3)
    assert "Celestial Reaver 3 × 2 = 6 beats Ironheart Bastion 3 × 1.5 = 4.5" in town.lines
    assert "Ironheart Bastion is flipped over" in town.orders
    assert (town.cells(LIGHT)[1, 1], town.cells(FIENDS)[2, 2]) == (7, 7)
    assert (dead(town, FIENDS), town.game.sides[LIGHT].kills) == (("defender_2",), 1)
    assert (town.game.battle, town.game.active, town.game.phase) == (None, FIENDS, "income")


@pytest.mark.parametrize(
    ("unit", "attack", "target", "defence", "multiplied", "tie_broken"),
    [
        ("attacker_1", 3, "defender_2", 3, True, True),  # 6 to 4.5
        ("attacker_1", 3, "defender_2", 4, False, False),  # 6 to 6
        ("attacker_1", 3, "defender_1", 3, False, False),  # 6 to 6, and a tie twice over
        ("attacker_1", 2, "attacker_1", 6, True, False),  # 4 to 3
        ("defender_1", 6, "defender_1", 2, False, True),  # 3 to 4
    ],
)
def test_only_a_strictly_greater_attack_kills(
    unit, attack, target, defence, multiplied, tie_broken
):
    for combat, dies in (("multiply", multiplied), ("tie-break", tie_broken)):
        town = fight(in_battle(ARMED, ARMED, combat=combat), unit, attack, target, defence)
        assert (target in dead(town, FIENDS), town.game.battle is None) == (dies, dies)
        assert town.game.active == FIENDS


def test_multipliers_are_exact():
    """In floats, 3 × 0.1 is greater than 0.3."""
    changes = {"attacker_1.attack": "0.1", "attacker_1.defence": "0.3"}
    factions = {
        key: from_typed(as_typed(faction) | changes) for key, faction in PACK.factions.items()
    }
    town = in_battle(ARMED, ARMED, pack=PACK.replace(factions=factions))
    fight(town, "attacker_1", 3, "attacker_1", 1)
    assert not dead(town, FIENDS)


def test_each_spends_the_lesser_of_the_die_and_the_cell():
    town = fight(in_battle({(1, 1): 2}, {(2, 2): 5}), "attacker_2", 6, "attacker_2", 4)
    assert (town.cells(LIGHT), town.cells(FIENDS)) == ({}, {(2, 2): 1})
    assert "Cosmic Raider 2 × 1.5 = 3 does not beat Doombringer 4 × 1 = 4" in town.lines


def test_with_no_l1_the_turn_is_spent_and_the_defender_pays_nothing():
    town = in_battle(ARMED, ARMED).play(
        do.Attack(unit="attacker_1", target="attacker_1", faces=(9,))
    )
    assert (town.cells(LIGHT), town.cells(FIENDS), dead(town, FIENDS)) == (ARMED, ARMED, ())
    assert (town.game.active, bool(town.game.battle)) == (FIENDS, True)


def test_with_no_l2_the_defence_is_0():
    town = in_battle(ARMED, ARMED).play(
        do.Attack(unit="defender_1", target="defender_1", faces=(1, 1))
    )
    assert next_die(town.game, do.Defend(faces=(9,))) is None
    assert dead(town.play(do.Defend(faces=(9,))), FIENDS) == ("defender_1",)


@pytest.mark.parametrize("combat", ["multiply", "tie-break"])
def test_a_spellcaster_uses_neither_l1_nor_l2(combat):
    town = in_battle(ARMED, ARMED, combat=combat)
    with pytest.raises(Refused, match="cannot attack"):
        town.play(do.Attack(unit="spellcaster", target="attacker_1"))
    town.play(do.Attack(unit="defender_1", target="spellcaster", faces=(1, 1)))
    assert (dead(town, FIENDS), town.cells(FIENDS)) == (("spellcaster",), ARMED)


def test_the_dead_do_nothing_and_cannot_be_attacked():
    town = in_battle(ARMED, ARMED).play(
        do.CorrectLife(player=LIGHT, unit="attacker_1", alive=False),
        do.CorrectLife(player=LIGHT, unit="spellcaster", alive=False),
        do.CorrectLife(player=FIENDS, unit="defender_1", alive=False),
    )
    for action in (
        do.MoveUnit(unit="attacker_1"),
        do.Attack(unit="attacker_1", target="attacker_1"),
        do.Attack(unit="attacker_2", target="defender_1"),
        SPELL,
    ):
        with pytest.raises(Refused, match="is dead"):
            town.play(action)


def test_a_unit_moves_once_a_turn_for_one_l4_of_any_row():
    move = do.MoveUnit(unit="attacker_1")
    town = in_battle({(2, 4): 3, (9, 4): 2}).play(move.replace(row=9), do.UseController(row=2))
    assert town.cells(LIGHT) == {(2, 4): 2, (9, 4): 1}
    with pytest.raises(Refused, match="already moved"):
        town.play(move)
    town.next_turn().next_turn().play(move, do.UseController(), do.UseController())
    with pytest.raises(CannotAfford):
        town.play(do.MoveUnit(unit="spellcaster"))


def test_moves_come_before_the_one_spell():
    town = in_battle(ARMED).play(do.RollSpell(faces=(9,)))
    assert (town.game.question, town.cells(LIGHT)) == (None, ARMED)
    for action in (do.MoveUnit(unit="attacker_1"), do.UseController(), SPELL):
        with pytest.raises(Refused):
            town.play(action)


def test_a_spell_may_be_forgone_at_no_cost():
    assert in_battle(ARMED).play(SPELL, do.ForgoSpell()).cells(LIGHT) == ARMED


@pytest.mark.parametrize(
    ("unit", "stat", "by_turn"),
    [
        ("defender_1", "attack", ["1/2", "1/2", "3/2", "1/2", "1/2"]),
        ("attacker_1", "attack", [2, 2, 3, 2, 2]),
        ("defender_2", "defence", ["3/2", "5/2", "3/2", "3/2", "3/2"]),
    ],
)
def test_a_boost_holds_for_one_turn(unit, stat, by_turn):
    town = in_battle(ARMED).play(SPELL, do.CastSpell(spell=stat, unit=unit))
    assert town.cells(LIGHT)[3, 3] == 9
    multipliers = []
    told_it_ended = []
    for _ in by_turn:
        multipliers.append(calculations.multiplier(town.game, LIGHT, unit, stat))
        told_it_ended.append(any("has ended" in order for order in town.next_turn().orders))
    assert multipliers == list(map(Fraction, by_turn))
    assert told_it_ended == [value == max(multipliers) for value in multipliers]


def test_a_boost_counts_in_a_fight_and_ends_with_the_battle():
    town = in_battle(ARMED, ARMED).play(SPELL, do.CastSpell(spell="defence", unit="defender_2"))
    fight(town.next_turn(), "attacker_1", 3, "defender_2", 3)  # 6 to 7.5
    assert not dead(town, LIGHT)
    town.past_income().play(SPELL, do.CastSpell(spell="attack", unit="attacker_1"))
    fight(town, "attacker_1", 6, "attacker_1", 1)
    town.past_income().play(do.StartBattle()).next_turn()
    assert calculations.multiplier(town.game, LIGHT, "attacker_1", "attack") == 2


@pytest.mark.parametrize(("revival", "kills"), [("kill-counts", 1), ("kill-taken-back", 0)])
def test_revival(revival, kills):
    town = fight(in_battle(ARMED, ARMED, revival=revival), "attacker_1", 3, "defender_2", 3)
    town.past_income().play(
        do.StartBattle(), SPELL, do.CastSpell(spell="revive", unit="defender_2")
    )
    assert (dead(town, FIENDS), town.game.sides[LIGHT].kills) == ((), kills)
    assert (town.cells(FIENDS)[3, 3], town.orders[0]) == (9, "Ironheart Bastion is face up")


@pytest.mark.parametrize(
    ("spell", "unit", "why"),
    [
        ("revive", "attacker_1", "is alive"),
        ("attack", "attacker_2", "is dead"),
        ("attack", "spellcaster", "only on an attacker or a defender"),
        ("defence", "spellcaster", "only on an attacker or a defender"),
    ],
)
def test_spells_that_cannot_be_cast(spell, unit, why):
    town = in_battle(ARMED).play(
        do.CorrectLife(player=LIGHT, unit="attacker_2", alive=False), SPELL
    )
    with pytest.raises(Refused, match=why):
        town.play(do.CastSpell(spell=spell, unit=unit))


def test_both_must_agree_to_break_off():
    town = in_battle().play(do.BreakOff(player=LIGHT))
    assert town.game.battle
    assert town.play(do.BreakOff(player=FIENDS)).game.battle is None
    assert (town.game.active, town.game.phase) == (LIGHT, "mission")


def test_an_offer_lapses_with_the_turn():
    town = in_battle().play(do.BreakOff(player=LIGHT)).next_turn()
    assert town.play(do.BreakOff(player=FIENDS)).game.battle


def test_breaking_off_after_a_move_ends_the_turn():
    town = in_battle(ARMED).play(do.UseController(), do.BreakOff())
    assert (town.game.battle, town.game.active, town.game.phase) == (None, FIENDS, "income")


@pytest.mark.parametrize(("quiet", "ends"), [(9, False), (10, True)])
def test_either_may_break_off_after_ten_turns_with_no_attack(quiet, ends):
    town = in_battle().next_turn().next_turn()
    town.play(do.Attack(unit="attacker_1", target="attacker_1", faces=(1,))).past_income()
    for _ in range(quiet):
        town.next_turn()
    assert (town.play(do.BreakOff(player=LIGHT)).game.battle is None) == ends


@pytest.mark.parametrize("kills", [4, 5])
def test_the_first_to_the_kill_count_wins(kills):
    town = in_battle(ARMED, kills=kills)
    for target in ROLES[:kills]:
        assert not town.game.winner
        if not town.game.battle:
            town.past_income().play(do.StartBattle()).next_turn()
        town.play(do.Attack(unit="attacker_1", target=target, faces=(1, 1)))
        if town.game.question:
            town.play(do.Defend(faces=(1,)))
    assert RULES.summary(town.game) == (f"Light won {kills}–0", "victory", "Light won", False)
    assert legal_actions(town.game) == []
    with pytest.raises(WrongPhase, match="over"):
        town.play(do.RollIncome())
    town.play(do.CorrectKills(player=LIGHT, value=3), do.RollIncome())
    assert (town.game.winner, town.game.active) == (None, FIENDS)


def test_a_seat_acts_only_for_its_own_faction():
    def allowed(town, action):
        return [
            player for player in (LIGHT, FIENDS) if not RULES.forbids(town.game, action, player)
        ]

    town = in_battle(ARMED, ARMED)
    assert allowed(town, do.EndTurn()) == [LIGHT]
    assert allowed(town, do.Release(player=FIENDS, row=1, category=1)) == [FIENDS]
    assert allowed(town, do.BreakOff(player=FIENDS)) == [FIENDS]
    assert allowed(town, do.BreakOff()) == []
    assert allowed(town, do.CorrectKills(player=LIGHT, value=1)) == []
    town.play(do.Attack(unit="attacker_1", target="attacker_1", faces=(1, 1)))
    assert allowed(town, do.Defend()) == [FIENDS]


def test_a_revived_unit_may_attack_at_once():
    town = in_battle(ARMED, ARMED).play(
        do.CorrectLife(player=LIGHT, unit="attacker_1", alive=False),
        SPELL,
        do.CastSpell(spell="revive", unit="attacker_1"),
    )
    assert dead(fight(town, "attacker_1", 3, "defender_2", 3), FIENDS) == ("defender_2",)
