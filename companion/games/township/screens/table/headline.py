"""What the banner says: who acts, what to tap, and the dice."""

from typing import NamedTuple

from companion.engine.rules.abacus import MOVEMENT
from companion.engine.words import count, listed
from companion.ui.table.banner import Banner, Side
from ...rules import actions, events
from ...rules.play import Die
from ...rules.state import PLAYERS, Defence, Game, Reward, Spell, Take, opponent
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
_ROLL_TITLES: dict[type[actions.Rolling], str] = {
    actions.RollTrade: "Resource gathering",
    actions.RollTargets: "Target positions",
    actions.ReportSuccess: "The reward",
    actions.RollSpell: "Roll for a spell",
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
    return _AboutRoll(_ROLL_TITLES[type(roll)], f"{name} rolls.")


def _die_prompt(roll: actions.Rolling, die: Die) -> str:
    if isinstance(roll, actions.RollOff):  # on two phones, "your" would be either's
        return f"Enter both dice here. Tap what {die.purpose} rolled."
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
    steps = "You may move, then try a spell. To attack, tap your unit and its target."
    return battle.truce_rule(game) or steps


def _title_and_prompt(selection: Selection) -> tuple[str, str]:
    """Return what the banner says while no roll is asked for."""
    game = selection.game
    name = game.sides[game.waiting_for].name
    question = game.question
    if not selection.my_move:
        activity = question.kind if question else game.phase
        return f"Waiting for {name}", _DOING.get(activity, "They are rolling income.")
    match question:
        case Take(beads=beads, cells=cells):
            giver = game.sides[opponent(question.player)].name
            most = f"Up to {count(beads, 'bead')}, from at most {count(cells, 'cell')} of {giver}."
            return f"Taking: {name}", most
        case Reward(beads=beads):
            return f"Reward: {name}", f"Place {count(beads, 'bead')} in any cells."
        case Spell():
            holds = f"An attack boost holds in turn {game.turn + 2}, a defence in {game.turn + 1}."
            return f"Spell: {game.side.faction.spellcaster.name}", f"It costs one L3. {holds}"
    if game.phase == "mission":
        return f"Mission: {name}", "Choose one of the three."
    if game.positioning:
        return f"Fill {listed(map(str, game.positioning.targets))}", positions.tally(game)
    if selection.moving:
        left = count(game.side.abacus.total(MOVEMENT), "bead")
        return f"Moves: {name}", f"Each costs one L4, and a unit moves once. L4 holds {left}."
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
        prompt = _die_prompt(roll, die)
        dice = f"d{die.sides}"
    else:
        prompt = about.explanation
        dice = ""
    if about.fact:
        prompt = f"{about.fact} {prompt}"
    return Banner(about.title, colour, prompt, dice=dice)
