"""How the table counts, for the Rules screen and for paper."""

from companion.engine.content.lending import PlainUnit
from companion.engine.printout import (
    Card,
    PrintedLine,
    PrintOrder,
    Printout,
    Token,
    portrait_tokens,
    quick_reference,
)
from companion.engine.reference import START_HERE, Chapter, Reference, Term, ours
from .table import NOBODY, Pack, Table

_NUMBERED_TOKENS = 30
_TOKENS_PER_STATUS = 6

_RULINGS = (
    "A tap on minus or plus steps by one, and a hold by ten. A counter stops at its limits.",
    "A turn ends after its last phase. Each status then does its damage, and counts down.",
    "A status that does no damage counts only whole turns. The turn in which it is given counts"
    " only if that is in the first of several phases.",
    "Raising the turn ends each turn that it passes for the first time. Lowering it changes only"
    " the number.",
    "A status that is given again starts its countdown again. None cancels another.",
    "When a turn begins, no unit is activated, and each counter that refills is at its start.",
    "A unit with no health stays on the table until you remove it, with or without its bounty.",
    "A bounty is paid as far as its counter has room.",
    "A unit's number is free again in the turn after it leaves.",
    "XP is never spent: a unit's level follows from all that it has.",
    "The game ends only when the game master ends it.",
)
_BASICS = (
    Term(
        "counter",
        "Counter",
        "A number that the app keeps for you, such as lives, gold or a score.",
        also_called="money, coins, gold, points, score, lives",
        origin="ruling",
    ),
    Term(
        "unit",
        "Unit",
        "One miniature on your table. Its card has its number, its health and any statuses.",
        also_called="enemy, monster, creep, tower, miniature, model, figure, health, hp, wounds",
        origin="ruling",
    ),
    Term(
        "warband",
        "Warband",
        "The units that one player owns. A template can keep them for the next game.",
        also_called="army, gang, crew, squad, team, owner",
        origin="ruling",
    ),
    Term(
        "activated",
        "Activated",
        "A mark for a unit that has had its go. It comes off when the turn ends.",
        also_called="activation, acted, done, spent, exhausted, ready",
        origin="ruling",
    ),
    Term(
        "status",
        "Status",
        "Something that a unit carries for some turns, such as poison. It may do damage each turn.",
        also_called="effect, condition, marker, token, stun, poison",
        origin="ruling",
    ),
    Term(
        "bounty",
        "Bounty",
        "What a unit is worth. It can be paid into a counter when you remove the unit.",
        also_called="reward, loot, kill",
        origin="ruling",
    ),
    Term(
        "own-rules",
        "Your own rules",
        "Your game's own rules say how to set up, move, measure, attack and win. The app judges"
        " none of that.",
        also_called="setup, terrain, ruler, inch, cm, range, how far, shoot, line of sight, dice,"
        " lose, how to play, how do I play",
        origin="ruling",
    ),
)
REFERENCE = Reference(
    "Free table",
    "It follows no published text and enforces no rule.",
    about="The Free table is a score pad for any game that you play with miniatures. It keeps count"
    " of turns, lives, money and each miniature's health, so that you need no pencil. You bring the"
    " rules, and you say when the game is over.",
    needs="A game that you know or have made up, and whatever that game needs.",
    chapters=(
        Chapter(START_HERE, terms=_BASICS),
        Chapter("Keeping count", tuple(ours(ruling) for ruling in _RULINGS)),
    ),
)


def _card(unit: PlainUnit, owner_name: str) -> Card:
    numbers = {"Health": unit.health, "Bounty": unit.bounty}
    figures = [(label, str(number)) for label, number in numbers.items() if number]
    lines = []
    if unit.stats:
        lines.append(PrintedLine(unit.stats))
    if unit.levels:
        lines.append(PrintedLine("XP for each level:", ", ".join(map(str, unit.levels))))
    if unit.note:
        lines.append(PrintedLine("", unit.note))
    return Card(owner_name, unit.name, unit.appearance, figures, lines, brief=lines)


def _cards(table: Table) -> list[Card]:
    """Return a card for each kind of unit in each of a table's warbands."""
    cards = []
    for owner in table.owners:
        owner_name = "Unit" if owner == NOBODY else table.players[owner - 1]
        cards += [_card(unit, owner_name) for unit in dict.fromkeys(table.warband(owner))]
    return cards


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """Return the warbands' cards, the reference, and tokens for numbers, statuses and units."""
    tables = order.scenarios_of(pack.scenarios)
    statuses = dict.fromkeys(status for table in tables for status in table.statuses)
    tokens = [Token(str(number)) for number in range(1, _NUMBERED_TOKENS + 1)]
    tokens += [
        Token(status.name, "yellow", status.icon) for status in statuses
    ] * _TOKENS_PER_STATUS
    tokens += portrait_tokens(unit.appearance for table in tables for unit in table.starting_units)
    cards = [card for table in tables for card in _cards(table)]
    page = quick_reference(REFERENCE, switches=(), rules=None)
    _no_house_rules, *topics = page.topics
    return Printout(pack.name, cards, tokens=tokens, reference=page._replace(topics=topics))
