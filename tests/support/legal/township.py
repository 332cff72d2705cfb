"""The actions that the rules accept now. The app rolls, and proposes the beads."""

from collections.abc import Iterator

from companion.engine.rules.abacus import MOVEMENT, SPELL
from companion.engine.rules.actions import Action
from companion.games.township.content.factions import FIGHTERS
from companion.games.township.rules import actions, calculations
from companion.games.township.rules.events import MANOEUVRES
from companion.games.township.rules.missions import targets_to_roll
from companion.games.township.rules.state import (
    ACTIONS_TO_POSITION,
    QUIET_TURNS,
    Battle,
    Game,
    Reward,
    Spell,
    Take,
    opponent,
)


def legal_actions(game: Game) -> Iterator[Action]:
    """Yield every legal action, except releases, notes, offers, agreements and corrections."""
    if game.winner:
        return
    if game.question:
        yield from _answers(game)
    elif game.phase == "opening":
        yield actions.RollStartingIncome()
    elif game.phase == "roll-off":
        yield actions.RollOff()
    elif game.phase == "income":
        yield actions.RollIncome()
    elif game.phase == "mission":
        yield from (actions.RollTrade(), actions.StartBattle())
        if targets_to_roll(game):
            yield actions.RollTargets()
    elif game.positioning:
        yield from (actions.ReportSuccess(), actions.ReportFailure())
        affordable = game.rules.positioning == "free" or game.side.abacus.total(MOVEMENT) > 0
        if affordable and len(game.positioning.done) < ACTIONS_TO_POSITION:
            yield from (actions.SpendAction(manoeuvre=manoeuvre) for manoeuvre in MANOEUVRES)
    elif game.battle:
        yield from _in_battle(game, game.battle)


def _answers(game: Game) -> Iterator[Action]:
    question = game.question
    match question:
        case Take():
            yield actions.TakeBeads(beads=calculations.proposal(game, question))
        case Reward():
            yield actions.PlaceReward(beads=calculations.proposal(game, question))
        case Spell():
            if game.side.abacus.at(question.row, SPELL) > 0:
                yield from _spells(game)
            yield actions.ForgoSpell()
        case _:
            yield actions.Defend()


def _spells(game: Game) -> Iterator[Action]:
    for unit in FIGHTERS:
        if unit in game.side.dead:
            yield actions.CastSpell(spell="revive", unit=unit)
        else:
            yield actions.CastSpell(spell="attack", unit=unit)
            yield actions.CastSpell(spell="defence", unit=unit)


def _in_battle(game: Game, battle: Battle) -> Iterator[Action]:
    living = game.side.living
    if not battle.spell_rolled:
        if game.side.abacus.total(MOVEMENT):
            yield from (actions.MoveUnit(unit=unit) for unit in living if unit not in battle.moved)
            yield actions.UseController()
        if "spellcaster" in living:
            yield actions.RollSpell()
    targets = game.sides[opponent(game.active)].living
    for unit in living:
        if unit != "spellcaster":
            yield from (actions.Attack(unit=unit, target=target) for target in targets)
    yield actions.EndTurn()
    if battle.quiet >= QUIET_TURNS:
        yield actions.BreakOff(player=game.active)
