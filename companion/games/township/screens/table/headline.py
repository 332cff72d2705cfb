"""What the banner says: who acts, what to tap, and the dice."""

from companion.engine.rules.abacus import MOVEMENT
from companion.engine.words import count, listed
from companion.ui.table.banner import Banner, Side
from ...rules import actions, events
from ...rules.state import PLAYERS, Defence, Game, Reward, Spell, Take, opponent
from . import battle, positions
from .selection import Selection

# Each player's turn has its own colour, which their half of the screen shares.
COLOURS: dict[str, Side] = {PLAYERS[0]: "defender", PLAYERS[1]: "enemy"}

_INCOME = "A d6 picks L1 to L4, a d10 the row, and a d6 how many beads."
_DOING = {
    "take": "picking beads to take",
    "reward": "placing their reward",
    "spell": "choosing a spell",
    "defence": "rolling their defence",
    "mission": "choosing a mission",
    "positioning": "positioning",
    "battle": "taking their turn in the battle",
}


def _about_roll(game: Game, roll: actions.Rolling) -> tuple[str, str, str]:
    """Its title, what is worth knowing while real dice are tapped, and what the app would roll."""
    name = game.side.name
    match roll, game.question:
        case actions.RollStartingIncome(), _:
            left = f"{count(game.opening_rolls, 'roll')} to go."
            return "Starting income" + f": {name}" * (not game.app_dice), left, _INCOME
        case actions.RollOff(), _:
            return "Who goes first?", "", "Each rolls a d6, and the higher starts."
        case actions.RollIncome(), _:
            return f"Income: {name}", "", _INCOME
        case actions.Attack(unit=unit), _:
            title = f"Attack: {game.side.faction.unit(unit).name}"
            return title, "", "A d10 picks the row, and a d6 how much of its L1 is spent."
        case _, Defence(player=player, unit=unit, attack=blow):
            title = f"Defence: {game.sides[player].faction.unit(unit).name}"
            against = f"The attack is {events.working(blow, game.rules.combat)}."
            return title, against, "A d10 picks the row, and a d6 its L2."
    titles: dict[type[actions.Rolling], str] = {
        actions.RollTrade: "Resource gathering",
        actions.RollTargets: "Target positions",
        actions.ReportSuccess: "The reward",
        actions.RollSpell: "Roll for a spell",
    }
    return titles[type(roll)], "", f"{name} rolls."


def _fight(selection: Selection) -> str:
    game, unit, target = selection.game, selection.unit, selection.target
    ours = unit and game.side.faction.unit(unit).name
    theirs = target and game.sides[opponent(game.active)].faction.unit(target).name
    if ours and theirs:
        return f"{ours} attacks {theirs}."
    if ours or theirs:
        return f"Tap the unit that {ours} faces." if ours else f"Tap your unit that faces {theirs}."
    return battle.truce_rule(game) or "Move, cast a spell, then tap your unit and its target."


def _words(selection: Selection) -> tuple[str, str]:
    game = selection.game
    name, question = game.sides[game.waiting_for].name, game.question
    if not selection.my_move:
        doing = _DOING.get(question.kind if question else game.phase, "rolling income")
        return f"Waiting for {name}", f"They are {doing}."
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
    return f"Battle: {name}", _fight(selection)


def headline(selection: Selection) -> Banner:
    game, dice = selection.game, ""
    if roll := selection.roll:
        title, fact, prompt = _about_roll(game, roll)
        if die := selection.die:
            zero = " (0 is 10)" * (die.sides == 10)
            prompt, dice = f"Tap your d{die.sides}{zero} for {die.purpose}.", f"d{die.sides}"
            if isinstance(roll, actions.RollOff):  # on two phones, "your" would be either's
                prompt = f"Enter both dice here. Tap what {die.purpose} rolled."
        prompt = f"{fact} {prompt}".strip()
    else:
        title, prompt = _words(selection)
    nobody = game.phase == "roll-off"
    return Banner(title, "between" if nobody else COLOURS[game.waiting_for], prompt, dice=dice)
