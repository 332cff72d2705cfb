"""The diagrams and sentences that the lessons of both tower defences share.

A figure has no letter or number, which would be taken for that of a miniature on the table.
"""

from companion.defence.maps.drawing import MARKER_LOOKS, TERRAIN_LOOKS
from companion.defence.maps.model import ROAD_WIDTH, Map, size_text
from companion.defence.terms import INCHES, MEASURING, TERRAIN
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.reference import Term
from companion.engine.table.diagram import (
    Arrow,
    Diagram,
    Figure,
    Ring,
    Road,
    Symbol,
    Tick,
    Tile,
    Words,
)
from companion.engine.table.lessons import Card
from companion.engine.words import count

CROWD = 10  # a fight with more units than this needs the whole screen, so it has no lessons

PICKING_A_TOWER = "To use another tower, first tap it at the top."

_START = MARKER_LOOKS["start"]
_EXIT = MARKER_LOOKS["end"]
_BEND = Road([(20, 26), (110, 26), (110, 76), (180, 76)])


def things_card(enemies: str, tower: Appearance, enemy: Appearance, app_dice: bool) -> Card:
    """Return the card that says what to play with. `enemies` is the game's word for them."""
    dice = "The app rolls the dice." if app_dice else "One ordinary die, called a d6, is enough."
    text = (
        f"Fetch a ruler, string, a few books, paper, and markers, such as beads. {dice}"
        f" No miniatures? Number some coins or bottle tops 1, 2, 3 and so on, as {enemies}. Letter"
        " some corks A, B, C, as towers."
    )
    diagram: Diagram = (
        Figure(enemy, (34, 30), "1"),
        Arrow((58, 30), (84, 30)),
        Tile("1", (106, 30), (32, 32), "yellow", is_round=True),
        Figure(tower, (34, 74), "A"),
        Arrow((58, 74), (84, 74)),
        Tile("A", (106, 74), (26, 34), "brown"),
        Symbol("measure-tape", (165, 30), size=38),
        Symbol("perspective-dice-six-faces-six", (165, 74), size=38),
    )
    return Card("What you need", text, diagram, (INCHES, MEASURING))


def table_card(map: Map | None, ends: str) -> Card:
    """Return the card that says how to lay out the table. `ends` says where the route runs."""
    if map is None:
        text = (
            f"Lay string across the table with a bend or two. That is the route, {ends}."
            " Put a few books beside it as woods and rocks. Such scenery is called terrain."
        )
    else:
        width = f"The route is about {distance(ROAD_WIDTH)} wide."
        terrain = " Then add the scenery, called terrain: paper for water, books for the rest."
        text = (
            f"Clear a space of {size_text(map.table)}. Lay string along the middle of this map's"
            f" route, {ends}. {width}{terrain if map.terrain else ''}"
            " Tap the map for its measurements."
        )
    diagram: Diagram = (
        _BEND,
        Figure(_START, (20, 26), size=28),
        Figure(_EXIT, (180, 76), size=28),
        Figure(TERRAIN_LOOKS["woods"], (60, 70)),
        Figure(TERRAIN_LOOKS["rocks"], (160, 28)),
    )
    return Card("Lay out the table", text, diagram, (TERRAIN, INCHES), shows_map=True)


def buying_text(money: str, is_solo: bool) -> str:
    """Return the sentences on buying. `money` is a sentence that names the game's money."""
    text = (
        f"{money} Tap a tower in the shop to buy it, and buy as many as you can pay for. Undo"
        " takes back a mistake."
    )
    if is_solo:
        text += " Playing with a friend? Choose together, and take turns to roll."
    return text


def placing_card(name: str, tower: Appearance, enemy: Appearance, reach: int, *terms: Term) -> Card:
    """Return the card that says where a tower should stand, given its range."""
    text = (
        "Stand each tower beside the route, not on it or on terrain. It never moves, so pick a spot"
        f" that sees lots of the route in range: {name} reaches {distance(reach)}. Woods, rocks"
        " and ruins block the view. Water and miniatures do not. Done shopping? Tap the big gold"
        " button."
    )
    diagram = _sight_diagram(tower, enemy, reach)
    return Card("Place your towers", text, diagram, (*terms, TERRAIN, MEASURING))


def picking_card(tower: Appearance) -> Card:
    """Return the card for a sheet that shows one tower's squares at a time."""
    text = (
        "When a phone has no room for every square, it shows only those of the tower with the gold"
        f" outline. {PICKING_A_TOWER}"
    )
    diagram: Diagram = (
        Tile("", (56, 50), (64, 64), "yellow"),
        Figure(tower, (56, 50), size=52),
        Figure(tower, (144, 50), size=52),
    )
    return Card("Pick a tower", text, diagram)


def list_card(enemy: Appearance) -> Card:
    """Return the card that explains the list of orders for the table."""
    text = (
        "The list near the gold button says what to put on the table, and what to take off. Tap"
        " the green tick when you have done that. A newcomer may get a dead one's number, but it"
        " is a new miniature."
    )
    diagram: Diagram = (
        Figure(enemy, (22, 50), size=30),
        Words("Place #1", (94, 50), size=24),
        Tile("", (172, 50), (44, 44), "green"),
        Tick((172, 50)),
    )
    return Card("The list of jobs", text, diagram)


def how_to_win(lives: int, last_wave: int | None) -> str:
    """Return the sentences that say how the game is lost and won."""
    losing = f"You start with {count(lives, 'life', 'lives')}, and at 0 you lose."
    if last_wave is None:
        return f"{losing} Hold out for as long as you can."
    return f"{losing} Last until wave {last_wave} is over, and you win."


def idea_diagram(tower: Appearance, enemy: Appearance) -> Diagram:
    return (
        _BEND,
        Figure(_EXIT, (180, 76), size=30),
        Figure(enemy, (26, 26), size=30),
        Figure(enemy, (110, 40), size=30),
        Arrow((46, 26), (84, 26), "red"),
        Figure(tower, (52, 74)),
        Arrow((72, 66), (94, 52), "yellow"),
    )


def buying_diagram(tower: Appearance, price: int) -> Diagram:
    return (
        Symbol("two-coins", (44, 38), "yellow", 44),
        Words(str(price), (44, 78), "yellow", 24),
        Arrow((78, 50), (116, 50)),
        Figure(tower, (156, 50), size=56),
    )


def abreast_diagram(enemy: Appearance) -> Diagram:
    """Return two enemies that have stopped on the same spot."""
    return (
        Road([(0, 50), (182, 50)]),
        Figure(_EXIT, (182, 50), size=28),
        Figure(enemy, (90, 31), size=34),
        Figure(enemy, (90, 69), size=34),
        Arrow((16, 50), (62, 50), "red"),
    )


def moving_diagram(enemy: Appearance, inches: int) -> Diagram:
    return (
        Road([(18, 66), (182, 66)]),
        Figure(_START, (18, 66), size=28),
        Figure(_EXIT, (182, 66), size=28),
        Figure(enemy, (116, 66)),
        Arrow((20, 38), (116, 38), "yellow"),
        Words(distance(inches), (68, 20), "yellow", 22),
    )


def _sight_diagram(tower: Appearance, enemy: Appearance, inches: int) -> Diagram:
    """Return a tower that sees one enemy, while woods hide another."""
    return (
        Arrow((48, 40), (150, 26), "green"),
        Words(distance(inches), (94, 16), "green", 20),
        Arrow((48, 60), (96, 72), "red"),
        Figure(tower, (26, 50)),
        Figure(enemy, (172, 26), size=32),
        Figure(TERRAIN_LOOKS["woods"], (116, 76)),
        Figure(enemy, (172, 78), size=32),
    )


def around_diagram(centre: Appearance, enemy: Appearance, inches: int) -> Diagram:
    """Return a ring that catches one enemy beside its centre, and misses another."""
    return (
        Ring((70, 50), 47, "orange"),
        Figure(centre, (70, 50), size=28),
        Figure(enemy, (100, 60), size=26),
        Words(distance(inches), (66, 22), "orange"),
        Figure(enemy, (166, 60), size=26),
        Words("too far", (162, 30)),
    )


def bounty_diagram(enemy: Appearance, bounty: int) -> Diagram:
    return (
        Figure(enemy, (42, 50), size=52),
        Symbol("death-skull", (68, 76), size=28),
        Arrow((88, 50), (120, 50)),
        Symbol("two-coins", (156, 38), "yellow", 44),
        Words(f"+{bounty}", (156, 78), "yellow", 24),
    )


def lives_diagram(enemy: Appearance) -> Diagram:
    return (
        Road([(0, 56), (116, 56)]),
        Figure(enemy, (34, 56)),
        Arrow((58, 56), (92, 56), "red"),
        Figure(_EXIT, (116, 56)),
        Symbol("broken-heart", (168, 38), "red", 40),
        Words("−1", (168, 76), "red", 24),
    )


def upgrade_diagram(before: Appearance, after: Appearance, price: int) -> Diagram:
    return (
        Figure(before, (38, 54), size=42),
        Symbol("two-coins", (82, 30), "yellow", 24),
        Words(str(price), (110, 30), "yellow"),
        Arrow((68, 56), (120, 56)),
        Figure(after, (158, 54), size=58),
    )


def status_diagram(
    tower: Appearance, enemy: Appearance, icon: str, colour: str = "yellow"
) -> Diagram:
    """Return a tower's hit leaving a marker beside an enemy."""
    return (
        Figure(tower, (30, 50), size=40),
        Arrow((56, 50), (92, 50)),
        Figure(enemy, (120, 50), size=40),
        Tile("", (166, 58), (38, 38), is_round=True),
        Figure(Appearance(icon, colour), (166, 58), size=26),
    )
