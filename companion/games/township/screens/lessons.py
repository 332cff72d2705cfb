"""The lessons that teach Township during a first game."""

from companion.engine.content.appearance import Appearance
from companion.engine.rules.abacus import MOVEMENT, OFFENCE
from companion.engine.table.diagram import Arrow, Diagram, Figure, Part, Symbol, Tile, Words, die
from companion.engine.table.lessons import Card, Lesson
from ..content import terms
from ..content.factions import STATS, Role, figure
from ..content.reference import REFERENCE
from ..rules.state import (
    ACTIONS_TO_POSITION,
    PLAYERS,
    QUIET_TURNS,
    Defence,
    Game,
    Spell,
    Take,
    opponent,
)
from .board_diagrams import joined_spaces, path_and_bridge, platform_turning, whole_board

_SKULL = Appearance("death-skull", "grey")


def _look(game: Game, player: str, role: Role) -> Appearance:
    return game.sides[player].faction.appearance_of(role)


def _beads(how_many: int, x: float, y: float, colour: str) -> list[Part]:
    """Return beads side by side, centred on a point."""
    first = x - 6 * (how_many - 1)
    return [Tile("", (first + 12 * n, y), (10, 22), colour, is_round=True) for n in range(how_many)]


def _is_setting_up(game: Game) -> bool:
    return game.phase in ("opening", "roll-off")


def _is_first_round(game: Game) -> bool:
    """Say whether it is either player's first turn, or earlier, with no mission under way."""
    return game.turn <= len(PLAYERS) and game.phase in ("opening", "roll-off", "income", "mission")


def _is_battle_turn(game: Game) -> bool:
    return game.phase == "battle" and not game.question


def _is_time_to_place(game: Game) -> bool:
    return game.turn == 1 and _is_first_round(game)


def _can_move_in_battle(game: Game) -> bool:
    return _is_battle_turn(game) and game.side.abacus.total(MOVEMENT) > 0


def _can_turn_platforms(game: Game) -> bool:
    is_positioning = game.phase == "positioning" and not game.question
    return is_positioning or _can_move_in_battle(game)


def _is_time_to_defend(game: Game) -> bool:
    """Say whether a defence is next. The app's dice roll it in the same tap as the attack."""
    if game.app_dice:
        return _is_battle_turn(game)
    return isinstance(game.question, Defence)


def _is_time_to_roll_an_attack(game: Game) -> bool:
    return _is_battle_turn(game) and game.side.abacus.total(OFFENCE) > 0


def _can_revive(game: Game) -> bool:
    return isinstance(game.question, Spell) and bool(game.side.dead)


def _has_battle_gone_on(game: Game) -> bool:
    return game.battle is not None and game.phase == "income"


def _is_any_dead(game: Game) -> bool:
    return any(side.dead for side in game.sides.values())


def _idea(game: Game) -> Card:
    first, second = PLAYERS
    diagram: Diagram = (
        Figure(_look(game, first, "attacker_1"), (38, 38), size=50),
        Symbol("crossed-swords", (100, 38), size=44),
        Figure(_look(game, second, "attacker_1"), (162, 38), size=50),
        *_beads(4, 38, 82, "red"),
        *_beads(3, 162, 82, "blue"),
    )
    return Card("The idea", REFERENCE.about, diagram, (terms.UNIT, terms.BEAD, terms.WINNING))


def _things(game: Game) -> Card:
    if game.app_dice:
        dice = "The app rolls the dice."
    else:
        dice = "You need dice with 6, 8, 10 and 20 sides, or tap Let the app roll."
    first, second = (game.sides[player].name for player in PLAYERS)
    text = (
        f"Choose who is {first} and who is {second}. Take five coins or bottle tops each. Write a"
        " unit's name on both sides of each, and a cross on the back. The screen keeps your beads,"
        f" on an abacus each. {dice}"
    )
    diagram: Diagram = (
        Figure(_look(game, PLAYERS[0], "attacker_1"), (36, 28)),
        Arrow((62, 28), (96, 28)),
        Tile("", (124, 28), (32, 32), "yellow", is_round=True),
        Symbol("abacus", (36, 74), size=38),
        Arrow((62, 74), (96, 74)),
        *_beads(7, 146, 74, "brown"),
    )
    return Card("What you need", text, diagram, (terms.UNIT, terms.ABACUS, terms.DICE))


def _board(_game: Game) -> Card:
    text = (
        "This board is our suggestion. Copy it onto paper, with room for a coin on each space."
        " Each colour is a platform of four spaces, called leaves. Spaces 17 to 20 are the path."
        " The thick brown lines are bridges. Spaces touch only where a line joins them."
    )
    keywords = (terms.BOARD, terms.OUR_BOARD, terms.BRIDGE)
    return Card("Make the board", text, whole_board(), keywords)


def _beads_card(_game: Game) -> Card:
    text = (
        "Beads wait in the middle until you earn them. Then L1 beads attack, L2 defend, L3 cast"
        " spells and L4 move. One column of one row is a cell. In a fight a die picks which row"
        " you use, so it is good to have beads in many rows."
    )
    columns = (
        ("L1", "broadsword", 22),
        ("L2", "shield", 58),
        ("L3", "magic-swirl", 142),
        ("L4", "footprint", 178),
    )
    diagram: list[Part] = [Words("free", (100, 48), size=16), *_beads(2, 100, 78, "grey")]
    for name, icon, x in columns:
        diagram += [Symbol(icon, (x, 20), size=26), Words(name, (x, 48)), *_beads(2, x, 78, "red")]
    return Card("Beads", text, diagram, (terms.BEAD, terms.ABACUS, terms.CELL))


def _bead_orders(game: Game) -> Card:
    text = (
        "The screen slides your beads for you. The To do list names each change, in case you"
        " have a real abacus. With no abacus, skip the lines about beads, and do only those about"
        " units and platforms."
    )
    diagram: Diagram = (Symbol("abacus", (56, 50), size=56), *_beads(4, 140, 50, game.colours[0]))
    return Card("No abacus?", text, diagram, (terms.ABACUS, terms.BEAD))


def _units(game: Game) -> Card:
    text = (
        "Each unit has two numbers: its attack, then its defence. Higher is stronger. Your"
        " first two units are attackers and the next two are defenders, but all four can do both."
        " The last is your spellcaster. It cannot attack or defend, so guard it."
    )
    shown: tuple[tuple[Role, str, int], ...] = (
        ("attacker_1", "attacker", 34),
        ("defender_1", "defender", 100),
        ("spellcaster", "caster", 166),
    )
    diagram: list[Part] = []
    for role, name, x in shown:
        if role == "spellcaster":
            figures = "Spells"
        else:
            figures = " / ".join(figure(game.side.faction.multiplier(role, stat)) for stat in STATS)
        diagram += [
            Words(name, (x, 14), size=14),
            Figure(_look(game, game.active, role), (x, 48), size=42),
            Words(figures, (x, 84), size=16),
        ]
    return Card("Your units", text, diagram, (terms.ATTACKER, terms.DEFENDER, terms.SPELLCASTER))


def _placing(game: Game) -> Card:
    text = (
        "Take turns to put one unit on any empty space, until all ten are down. On our board,"
        " units face each other when a line or a bridge joins their spaces. Only then can they"
        " fight. Choose well: in a battle you can turn a platform, but you cannot step from leaf"
        " to leaf."
    )
    ours = _look(game, game.active, "attacker_1")
    theirs = _look(game, opponent(game.active), "defender_2")
    diagram = (*joined_spaces(ours, theirs, 58), Words("facing", (100, 20)))
    return Card("Place your units", text, diagram, (terms.SETTING_UP, terms.FACING))


def _income(game: Game) -> Card:
    what_to_do = "Tap the gold button to roll." if game.app_dice else "Tap each roll as it comes."
    text = (
        "Your turn starts with three rolls. A six-sided die picks the column, L1 to L4: roll"
        " again on 5 or 6. A ten-sided die picks the row. A six-sided die says how many beads"
        f" slide there. {what_to_do} Undo takes back a mistake."
    )
    diagram: Diagram = (
        die(1, (36, 34)),
        die(7, (100, 34)),
        die(3, (164, 34)),
        Words("L1", (36, 72)),
        Words("row 7", (100, 72)),
        *_beads(3, 164, 72, game.colours[6]),
    )
    return Card("Income", text, diagram, (terms.INCOME, terms.DICE))


def _missions(game: Game) -> Card:
    text = (
        "Now tap one mission. Resource gathering is a gamble for beads. Positioning is a puzzle"
        f" for beads. Only a Battle kills, and {game.kills_to_win} kills win. Save up L1 beads"
        " first: once a battle starts, neither of you picks a mission until a unit dies or you"
        " both agree to stop."
    )
    diagram: Diagram = (
        Symbol("scales", (36, 40), "yellow", 46),
        Symbol("bullseye", (100, 40), "yellow", 46),
        Symbol("crossed-swords", (164, 40), "yellow", 46),
        *_beads(2, 36, 80, "red"),
        *_beads(2, 100, 80, "blue"),
        Symbol("death-skull", (164, 80), size=24),
    )
    return Card("Missions, and how to win", text, diagram, (terms.MISSION, terms.WINNING))


def _gathering(game: Game) -> Card:
    text = (
        "The app makes one number from the four dice. If it is odd, whoever chose the mission takes"
        " beads from the other. If it is even, the other player takes beads from them! Tap the gold"
        " button to take the most that you can."
    )
    diagram: Diagram = (
        Figure(_look(game, opponent(game.waiting_for), "attacker_1"), (34, 50), size=44),
        *_beads(3, 100, 36, "red"),
        Arrow((66, 62), (134, 62)),
        Figure(_look(game, game.waiting_for, "attacker_1"), (166, 50), size=44),
    )
    return Card("Resource gathering", text, diagram, (terms.BEAD, terms.CELL))


def _positioning(game: Game) -> Card:
    cost = "for an L4 bead each" if game.rules.positioning == "paid" else "for free"
    text = (
        f"Get a living unit onto every gold space. You have {ACTIONS_TO_POSITION} actions, {cost}."
        " An action moves any unit, even an enemy, along one line or bridge to an empty space, or"
        " turns platforms. Tap each action. Win or lose, the units stay where they end up."
    )
    targets = game.positioning.targets if game.positioning else (2, 8, 15, 19)
    return Card("Positioning", text, whole_board(targets), (terms.MOVE, terms.CONTROLLER))


def _turning(game: Game) -> Card:
    text = (
        "Turning platforms is called using the controller, but you need only your hands. Pick 1,"
        " 2 or all 4 platforms. On our board, slide every unit on them one leaf clockwise, friend"
        " or enemy, alive or dead. The paper stays still. Each use costs an action, or in a battle"
        " an L4 bead."
    )
    first, second = (_look(game, player, "attacker_1") for player in PLAYERS)
    return Card("Turning platforms", text, platform_turning(first, second), (terms.CONTROLLER,))


def _moving(game: Game) -> Card:
    text = (
        "First you may tap Move. Each of your own units can take one step to an empty space, along"
        " the path or over a bridge, for one L4 bead. In a battle, nobody steps from leaf to leaf:"
        " turn the platform instead. That costs one L4 bead too."
    )
    diagram = path_and_bridge(_look(game, game.active, "attacker_1"))
    return Card("Moving in a battle", text, diagram, (terms.MOVE, terms.BRIDGE, terms.CONTROLLER))


def _spells(game: Game) -> Card:
    text = (
        "Pick one spell, for one L3 bead. A boost adds 1 to the attack or the defence number of"
        " one of your units, anywhere on the board. It lasts for one turn. It only helps if you"
        " have beads to use it with: L1 to attack, or L2 to defend."
    )
    diagram: Diagram = (
        Figure(_look(game, game.active, "spellcaster"), (36, 56), size=46),
        Symbol("magic-swirl", (100, 36), "purple"),
        Arrow((68, 64), (130, 64), "purple"),
        Figure(_look(game, game.active, "attacker_1"), (162, 62), size=46),
        Words("+1", (162, 22), "purple", 22),
    )
    return Card("Spells", text, diagram, (terms.SPELLCASTER, terms.BOOST))


def _reviving(game: Game) -> Card:
    if game.rules.revival == "kill-counts":
        kill = "The enemy still keeps the kill."
    else:
        kill = "The enemy loses that kill."
    text = (
        "A spell can also bring back one of your dead. It must lie one step from your"
        f" spellcaster, with nobody standing on it. Tap Revive, and flip it face up. {kill}"
    )
    diagram = joined_spaces(_look(game, game.active, "spellcaster"), _SKULL)
    return Card("Reviving", text, diagram, (terms.REVIVE, terms.DEAD_UNIT))


def _attack(game: Game) -> Card:
    text = (
        "Last in your turn, you may attack once. Your unit must face the enemy, one step away."
        " Tap your unit. Tap the enemy. Then tap the gold button."
    )
    ours = _look(game, game.active, "attacker_1")
    theirs = _look(game, opponent(game.active), "defender_2")
    diagram = (*joined_spaces(ours, theirs), Arrow((78, 34), (122, 34), "red"))
    return Card("Attack", text, diagram, (terms.FACING, terms.ATTACK))


def _attack_roll(game: Game) -> Card:
    text = (
        "A ten-sided die picks a row. If that row has no L1 beads, you miss. A six-sided die"
        " says how many of them you spend. If you have fewer, you spend them all."
    )
    diagram: Diagram = (
        die(7, (56, 34)),
        die(3, (144, 34)),
        Words("row 7", (56, 72)),
        *_beads(3, 144, 72, game.colours[6]),
    )
    return Card("The attack roll", text, diagram, (terms.ATTACK, terms.DICE))


def _defence(game: Game) -> Card:
    if game.rules.combat == "multiply":
        comparison = "Each side's beads are multiplied by its unit's number."
        sums = ("3 × 2 = 6", "3 × 1 = 3")
    else:
        comparison = "More beads win, and the units' numbers break a tie."
        sums = ("3 beads", "2 beads")
    text = (
        f"The defender rolls the same way, and spends L2 beads. {comparison} If the attack is"
        " higher, the defender dies: one kill, and the battle ends. If not, nobody is hurt."
    )
    diagram: Diagram = (
        Symbol("broadsword", (28, 28), "red"),
        Words(sums[0], (104, 28), size=22),
        Symbol("shield", (28, 72), "blue"),
        Words(sums[1], (104, 72), size=22),
        Symbol("death-skull", (176, 72), size=28),
    )
    return Card("Defence", text, diagram, (terms.DEFENCE, terms.ATTACK, terms.WINNING))


def _battle_goes_on(_game: Game) -> Card:
    text = (
        "The battle goes on until a unit dies. Each turn you still roll income, but you pick no"
        " mission: you may move, try a spell and attack. To stop early you must both agree to"
        f" Break off. After {QUIET_TURNS} turns with no attack, either of you may."
    )
    diagram: Diagram = (
        die(3, (26, 50)),
        Symbol("footprint", (76, 50), size=36),
        Symbol("magic-swirl", (124, 50), "purple", 36),
        Symbol("broadsword", (172, 50), "red", 36),
    )
    return Card("The battle goes on", text, diagram, (terms.INCOME, terms.MISSION))


def _dead(game: Game) -> Card:
    text = (
        "Flip a dead unit over, and leave it on its space: a spell may bring it back. On our board"
        " it blocks nobody, so that space counts as empty and a living unit may stand on top of it."
    )
    diagram: Diagram = (
        Figure(_look(game, game.active, "attacker_1"), (44, 50), size=48),
        Arrow((76, 50), (124, 50)),
        Figure(_SKULL, (156, 50), size=48),
    )
    return Card("A dead unit", text, diagram, (terms.DEAD_UNIT, terms.REVIVE, terms.WINNING))


LESSONS: tuple[Lesson[Game], ...] = (
    Lesson("idea", _is_setting_up, _idea),
    Lesson("things", _is_first_round, _things),
    Lesson("board", _is_first_round, _board),
    Lesson("units", _is_time_to_place, _units),
    Lesson("placing", _is_time_to_place, _placing),
    Lesson("income", lambda game: game.phase in ("opening", "income"), _income),
    Lesson("beads", lambda game: game.phase == "mission", _beads_card),
    Lesson("bead-orders", lambda game: game.phase == "mission", _bead_orders),
    Lesson("missions", lambda game: game.phase == "mission", _missions),
    Lesson("gathering", lambda game: isinstance(game.question, Take), _gathering),
    Lesson("positioning", lambda game: game.phase == "positioning", _positioning),
    Lesson("moving", _can_move_in_battle, _moving),
    Lesson("turning", _can_turn_platforms, _turning),
    Lesson("spells", lambda game: isinstance(game.question, Spell), _spells),
    Lesson("reviving", _can_revive, _reviving),
    Lesson("attack", _is_battle_turn, _attack),
    Lesson("attack-roll", _is_time_to_roll_an_attack, _attack_roll),
    Lesson("defence", _is_time_to_defend, _defence),
    Lesson("battle-goes-on", _has_battle_gone_on, _battle_goes_on),
    Lesson("dead", _is_any_dead, _dead),
)
