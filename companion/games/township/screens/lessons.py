"""The lessons that teach Township during a first game."""

from companion.engine.content.appearance import Appearance
from companion.engine.rules.abacus import SPELL
from companion.engine.table.diagram import Arrow, Diagram, Figure, Part, Symbol, Tile, Words, die
from companion.engine.table.lessons import Card, Lesson
from ..content import terms
from ..content.factions import Role
from ..content.reference import REFERENCE
from ..rules.state import ACTIONS_TO_POSITION, PLAYERS, Game, Take, opponent

# The board's positions as the screen shows them, line by line. The path runs down the middle.
_BOARD = (
    (1, 2, 17, 5, 6),
    (4, 3, 18, 8, 7),
    (13, 14, 19, 9, 10),
    (16, 15, 20, 12, 11),
)
_PATH = range(17, 21)
_PLATFORM_COLOURS = ("green", "blue", "pink", "orange")


def _look(game: Game, player: str, role: Role) -> Appearance:
    return game.sides[player].faction.appearance_of(role)


def _board_diagram(targets: tuple[int, ...] = ()) -> Diagram:
    """Return the board with a colour for each platform, or else with only its targets coloured."""
    tiles = []
    for line, positions in enumerate(_BOARD):
        for place, position in enumerate(positions):
            if targets:
                colour = "yellow" if position in targets else "grey"
            else:
                colour = "" if position in _PATH else _PLATFORM_COLOURS[(position - 1) // 4]
            at = (24 + 38 * place, 14 + 24 * line)
            tiles.append(Tile(str(position), at, (34, 22), colour, is_round=True))
    return tiles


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
    text = (
        "Take five coins or bottle tops each, and label them with your units' names. For an"
        " abacus, lay out ten rows of beans or buttons each, or just use those on the screen."
        f" {dice}"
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
        "Draw this board on paper, with room for a coin on each space. 17 to 20 are the path. Each"
        " colour is a platform with four spaces, called leaves: cut these out, so that they turn."
        " Agree which spaces touch. Side by side is simplest. Tap the picture to enlarge it."
    )
    return Card("Make the board", text, _board_diagram(), (terms.BOARD, terms.CONTROLLER))


def _beads_card(game: Game) -> Card:
    size = game.side.abacus.size
    rows = f"Each row has {size} beads, which wait" if size else "Beads wait"
    text = (
        f"{rows} in the middle, free. Beads that you earn slide into one of four columns: L1 to"
        " attack, L2 to defend, L3 to cast spells and L4 to move. Spent beads slide back to the"
        " middle. The app says which to slide."
    )
    columns = (("L1", "broadsword", 22), ("L2", "shield", 58))
    columns_right = (("L3", "magic-swirl", 142), ("L4", "footprint", 178))
    diagram: list[Part] = [Words("free", (100, 48), size=16), *_beads(3, 100, 78, "grey")]
    for name, icon, x in (*columns, *columns_right):
        diagram += [Symbol(icon, (x, 20), size=26), Words(name, (x, 48)), *_beads(2, x, 78, "red")]
    return Card("Beads", text, diagram, (terms.BEAD, terms.ABACUS))


def _first_turn(game: Game) -> Card:
    if game.app_dice:
        roll = "Tap the big gold button, and the app rolls for who starts."
    else:
        roll = "Each roll a six-sided die, a d6, and tap what it shows. The higher starts."
    text = (
        f"Choose who is {game.sides[PLAYERS[0]].name} and who is {game.sides[PLAYERS[1]].name}."
        f" {roll} The banner always says what comes next, and Undo takes back a mistake."
    )
    diagram: Diagram = (
        Figure(_look(game, PLAYERS[0], "attacker_1"), (50, 32), size=44),
        Figure(_look(game, PLAYERS[1], "attacker_1"), (150, 32), size=44),
        die(5, (50, 78), "green"),
        die(2, (150, 78), "grey"),
    )
    return Card("Who starts?", text, diagram, (terms.SETTING_UP, terms.DICE))


def _placing(_game: Game) -> Card:
    text = (
        "Whoever starts puts one unit on any empty space. Then the other player does, and so on,"
        " until all ten are on the board. Attackers hit hard, defenders are hard to kill, and your"
        " spellcaster needs guarding."
    )
    keywords = (terms.ATTACKER, terms.DEFENDER, terms.SPELLCASTER)
    return Card("Place your units", text, _board_diagram(), keywords)


def _income(game: Game) -> Card:
    what_to_do = "Tap the gold button to roll." if game.app_dice else "Tap each roll as it comes."
    text = (
        "Your turn starts with three rolls. A six-sided die picks the category, L1 to L4: roll"
        " again on 5 or 6. A ten-sided die picks the row. A six-sided die says how many beads"
        f" slide there. {what_to_do}"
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
        "Now tap one mission. Resource gathering is a gamble for each other's beads. Positioning"
        f" is a puzzle that pays beads. Only a Battle kills, and {game.kills_to_win} kills win the"
        " game. Save up L1 beads in a few rows before you start one."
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
        "Four eight-sided dice decide which of you takes beads from the other, and how many. The"
        " app does the sum, and picks the most that can be taken. Tap the gold button to take"
        " them. They keep their row and column. A cell is one column of one row."
    )
    diagram: Diagram = (
        Figure(_look(game, opponent(game.waiting_for), "attacker_1"), (34, 50), size=44),
        *_beads(3, 100, 36, "red"),
        Arrow((66, 62), (134, 62)),
        Figure(_look(game, game.waiting_for, "attacker_1"), (166, 50), size=44),
    )
    return Card("Resource gathering", text, diagram, (terms.BEAD,))


def _positioning(game: Game) -> Card:
    cost = ", for an L4 bead each" if game.rules.positioning == "paid" else ""
    text = (
        f"Get a unit of either side onto every gold space, in {ACTIONS_TO_POSITION} actions{cost}."
        " One action moves a unit one space, or uses the controller to turn 1, 2 or 4 platforms."
        " Tap each action. If you manage it, tap Targets filled to win beads."
    )
    targets = game.positioning.targets if game.positioning else (2, 8, 15, 19)
    return Card("Positioning", text, _board_diagram(targets), (terms.MOVE, terms.CONTROLLER))


def _moving(game: Game) -> Card:
    text = (
        "A battle goes on, turn by turn, until a unit dies. First you may move. Each unit can go"
        " one space, for one L4 bead. Turning platforms with the controller costs one too. Tap"
        " Move, and then each unit that you move. With no L4, nobody moves."
    )
    diagram: Diagram = (
        Figure(_look(game, game.active, "attacker_1"), (44, 62), size=46),
        Arrow((74, 62), (124, 62)),
        Tile("", (156, 62), (46, 46), "grey", is_round=True),
        Words("L4", (90, 28)),
        *_beads(1, 112, 28, "red"),
    )
    return Card("Moving in a battle", text, diagram, (terms.MOVE, terms.CONTROLLER))


def _spells(game: Game) -> Card:
    text = (
        "After moving, you may tap Spell and roll for a row. If that row has an L3 bead, spend it."
        " Give one of your units +1 attack for your next turn, or +1 defence for the enemy's. Or"
        " bring back a dead unit that your spellcaster touches."
    )
    diagram: Diagram = (
        Figure(_look(game, game.active, "spellcaster"), (36, 56), size=46),
        Symbol("magic-swirl", (100, 36), "purple"),
        Arrow((68, 64), (130, 64), "purple"),
        Figure(_look(game, game.active, "attacker_1"), (162, 62), size=46),
        Words("+1", (162, 22), "purple", 22),
    )
    return Card("Spells", text, diagram, (terms.SPELLCASTER, terms.BOOST, terms.REVIVE))


def _attack(game: Game) -> Card:
    text = (
        "You may attack once a turn, if your unit faces an enemy on the next space. Tap yours, the"
        " enemy, then the gold button. One die picks a row, and another how many of its L1 beads"
        " you spend. With none there, the attack fails and your turn ends."
    )
    diagram: Diagram = (
        Figure(_look(game, game.active, "attacker_1"), (44, 38), size=48),
        Arrow((76, 38), (124, 38), "red"),
        Figure(_look(game, opponent(game.active), "defender_2"), (156, 38), size=48),
        Words("L1", (22, 82)),
        *_beads(3, 58, 82, "red"),
    )
    return Card("Attack", text, diagram, (terms.FACING, terms.ATTACK))


def _defence(game: Game) -> Card:
    if game.rules.combat == "multiply":
        comparison = "Each side's beads are multiplied by its unit's × number."
        sums = ("3 × 2 = 6", "3 × 1 = 3")
    else:
        comparison = "More beads win, and the units' × numbers break a tie."
        sums = ("3 beads", "2 beads")
    text = (
        f"The defender rolls the same way, and spends L2 beads. {comparison} If the attack is"
        " higher, the defender dies: flip it over. That is one kill, and the battle ends. If not,"
        " it is the other player's turn."
    )
    diagram: Diagram = (
        Symbol("broadsword", (28, 28), "red"),
        Words(sums[0], (104, 28), size=22),
        Symbol("shield", (28, 72), "blue"),
        Words(sums[1], (104, 72), size=22),
        Symbol("death-skull", (176, 72), size=28),
    )
    return Card("Defence", text, diagram, (terms.DEFENCE, terms.ATTACK, terms.WINNING))


def _spells_are_due(game: Game) -> bool:
    return game.phase == "battle" and game.side.abacus.total(SPELL) > 0


LESSONS: tuple[Lesson[Game], ...] = (
    Lesson("idea", _is_setting_up, _idea),
    Lesson("things", _is_first_round, _things),
    Lesson("board", _is_first_round, _board),
    Lesson("beads", _is_first_round, _beads_card),
    Lesson("first-turn", lambda game: game.phase == "roll-off", _first_turn),
    Lesson("placing", lambda game: game.turn == 1 and _is_first_round(game), _placing),
    Lesson("income", lambda game: game.phase in ("opening", "income"), _income),
    Lesson("missions", lambda game: game.phase == "mission", _missions),
    Lesson("gathering", lambda game: isinstance(game.question, Take), _gathering),
    Lesson("positioning", lambda game: game.phase == "positioning", _positioning),
    Lesson("moving", _is_battle_turn, _moving),
    Lesson("spells", _spells_are_due, _spells),
    Lesson("attack", _is_battle_turn, _attack),
    Lesson("defence", lambda game: game.phase == "battle", _defence),
)
