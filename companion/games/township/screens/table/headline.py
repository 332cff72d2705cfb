"""What the banner says: who acts, what to tap, and the dice."""

from typing import NamedTuple

from companion.engine.rules.abacus import MOVEMENT
from companion.engine.words import count, listed
from companion.ui.table.banner import Banner, Side
from ...rules import actions, events
from ...rules.play import Die
from ...rules.state import (
    ACTIONS_TO_POSITION,
    PLAYERS,
    Defence,
    Game,
    Reward,
    Spell,
    Take,
    opponent,
)
from . import battle, positions
from .selection import Selection

# Each player's turn has its own colour, which their half of the screen shares.
# The banner's colours are named after the sides of a tower defence. Here they are only colours.
PLAYER_COLOURS: dict[str, Side] = {PLAYERS[0]: "defender", PLAYERS[1]: "enemy"}

_HOW_INCOME_IS_ROLLED = "A d6 picks L1 to L4, a d10 the row, and a d6 how many beads."
# What the other player is doing, by the kind of the open question or else by the phase.
_DOING = {
    "take": "They are picking beads to take.",
    "reward": "They are placing their reward.",
    "spell": "They are choosing a spell.",
    "defence": "They are rolling their defence.",
    "mission": "They are choosing a mission.",
    "positioning": "They are positioning.",
    "battle": "They are taking their turn in the battle.",
}


class _AboutRoll(NamedTuple):
    title: str
    explanation: str  # what the app would roll; a real die's prompt takes its place
    fact: str = ""  # said first, whether the app or a player rolls; "" if there is none


def _about_roll(game: Game, roll: actions.Rolling) -> _AboutRoll:
    name = game.side.name
    match roll:
        case actions.RollStartingIncome():
            title = "Starting income" if game.app_dice else f"Starting income: {name}"
            rolls_left = f"{count(game.opening_rolls, 'roll')} to go."
            return _AboutRoll(title, _HOW_INCOME_IS_ROLLED, fact=rolls_left)
        case actions.RollOff():
            return _AboutRoll("Who goes first?", "Each rolls a d6, and the higher starts.")
        case actions.RollTrade():
            gamble = "Either of you may win beads."
            return _AboutRoll("Resource gathering", "Four d8 decide who.", fact=gamble)
        case actions.RollTargets():
            goal = f"You get {ACTIONS_TO_POSITION} actions to put units on the spaces rolled."
            return _AboutRoll("Target positions", "A d20 picks each.", fact=goal)
        case actions.RollSpell():
            need = "You cast only if the row has an L3 bead."
            return _AboutRoll("Roll for a spell", "A d10 picks the row.", fact=need)
        case actions.RollIncome():
            return _AboutRoll(f"Income: {name}", _HOW_INCOME_IS_ROLLED)
        case actions.Attack(unit=unit):
            title = f"Attack: {game.side.faction.unit(unit).name}"
            return _AboutRoll(title, "A d10 picks the row, and a d6 how much of its L1 is spent.")
    question = game.question
    if isinstance(question, Defence):
        title = f"Defence: {game.sides[question.player].faction.unit(question.unit).name}"
        attack = f"The attack is {events.working(question.attack, game.rules.combat)}."
        return _AboutRoll(title, "A d10 picks the row, and a d6 its L2.", fact=attack)
    return _AboutRoll("The reward", "A d6 says how many beads you win.")


def _die_prompt(roll: actions.Rolling, die: Die, dice_entered: int) -> str:
    if isinstance(roll, actions.RollOff):  # on two phones, "your" would be either's
        if dice_entered >= len(PLAYERS):
            return f"A tie, so both roll again. Tap what {die.purpose} rolled."
        rule = "Each roll a d6, and the higher starts."
        return f"{rule} Enter both dice here. Tap what {die.purpose} rolled."
    if isinstance(roll, actions.Attack) and die.sides == 6:
        return f"Tap your d6 for {die.purpose}. If the row has fewer, you spend them all."
    if die.sides == 10:
        return f"Tap your d10 (0 is 10) for {die.purpose}."
    return f"Tap your d{die.sides} for {die.purpose}."


def _battle_prompt(selection: Selection) -> str:
    game = selection.game
    attacker = ""
    if selection.unit:
        attacker = game.side.faction.unit(selection.unit).name
    target = ""
    if selection.target:
        target = game.sides[opponent(game.active)].faction.unit(selection.target).name
    if attacker and target:
        return f"{attacker} attacks {target}."
    if attacker:
        return f"Tap the unit that {attacker} faces."
    if target:
        return f"Tap your unit that faces {target}."
    return battle.truce_rule(game) or battle.steps_left(selection)


def _taking_prompt(game: Game, take: Take) -> str:
    if take.player == game.active:
        why = f"The number is odd: {game.side.name} won the gamble."
    else:
        why = f"The number is even: {game.side.name} lost the gamble."
    return f"{why} Take up to {events.allowance(take.beads, take.cells)}."


def _moving_prompt(game: Game) -> str:
    beads = game.side.abacus.total(MOVEMENT)
    if not beads:
        return "Your L4 is all spent. Tap Done moving to go on with your turn."
    return f"A unit takes one step, by path or bridge, for one L4. You have {beads}."


def _title_and_prompt(selection: Selection) -> tuple[str, str]:
    """Return what the banner says while no roll is asked for."""
    game = selection.game
    name = game.sides[game.waiting_for].name
    question = game.question
    if not selection.my_move:
        activity = question.kind if question else game.phase
        return f"Waiting for {name}", _DOING.get(activity, "They are rolling income.")
    match question:
        case Take():
            return f"Taking: {name}", _taking_prompt(game, question)
        case Reward(beads=beads):
            return f"Reward: {name}", f"Place {count(beads, 'bead')} in any cells."
        case Spell():
            lasts = "Attack +1 is for your next turn, and Defence +1 for the enemy's."
            return f"Spell: {game.side.faction.spellcaster.name}", f"Spend one L3. {lasts}"
    if game.phase == "mission":
        lasts = "A Battle goes on until a unit dies, or you both agree to stop."
        return f"Mission: {name}", f"Choose one. {lasts}"
    if game.positioning:
        return f"Fill {listed(map(str, game.positioning.targets))}", positions.tally(game)
    if selection.moving:
        return f"Moves: {name}", _moving_prompt(game)
    return f"Battle: {name}", _battle_prompt(selection)


def headline(selection: Selection) -> Banner:
    """Return the banner for what this seat is asked now."""
    game = selection.game
    colour: Side = "between" if game.phase == "roll-off" else PLAYER_COLOURS[game.waiting_for]
    roll = selection.roll
    if not roll:
        title, prompt = _title_and_prompt(selection)
        return Banner(title, colour, prompt, dice="")
    about = _about_roll(game, roll)
    if die := selection.die:
        prompt = _die_prompt(roll, die, len(selection.faces))
        dice = f"d{die.sides}"
    else:
        prompt = about.explanation
        dice = ""
    if about.fact:
        prompt = f"{about.fact} {prompt}"
    return Banner(about.title, colour, prompt, dice=dice)
