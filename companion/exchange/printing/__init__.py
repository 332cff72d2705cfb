"""PDFs of a pack. Each game says what is on the sheets, and this lays them out."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from companion.defence.definition import DefenceDefinition
from companion.defence.maps.geometry import Size
from companion.defence.maps.model import USUAL_TABLE
from companion.defence.scenario import WaveScenario
from companion.defence.waves import Wave
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.distances import Distances, distances_in
from companion.engine.errors import BadInput
from companion.engine.model import Frozen
from companion.engine.printout import PrintOrder, Printout
from companion.engine.words import listed, unknown

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in mm
SHEETS = {
    "cards": "Profile cards",
    "trees": "Upgrade trees",
    "map": "Map",
    "waves": "Wave sheet",
    "tokens": "Tokens for bases",
    "reference": "One-page reference",
}


class Printed(NamedTuple):
    """A finished PDF, and what the player should know of it."""

    pdf: bytes
    pages: int
    warnings: tuple[str, ...]


class MapOrder(NamedTuple):
    """A map to print. It is found only when it is drawn, so no other sheet depends on the table."""

    scenario: WaveScenario
    table: Size  # for a scenario that has no map of its own
    distances: Distances


def contents(
    games: Games,
    pack: BasePack,
    rules: Frozen | None = None,
    wave: Wave | None = None,
    scenario: str = "",
    distances: Distances = "inches",
    table: Size | None = USUAL_TABLE,
) -> Printout:
    """Return all that a pack's game can print of it. A rolled `wave` replaces the set waves.

    A scenario with no map of its own has the usual layout for `table`, or none if that is None.
    """
    game = games[pack.game]
    order = PrintOrder(scenario, rules)
    if wave:
        order = order._replace(wave=tuple(creep.id for creep in wave.creeps), power=wave.power)
    with distances_in(distances):
        printout = game.printout(pack, order)
    if not isinstance(game, DefenceDefinition):
        return printout
    scenarios: list[Any] = order.scenarios_of(pack.scenarios)
    maps = [
        MapOrder(each, table or USUAL_TABLE, distances)
        for each in scenarios or [game.scenario_type(name=pack.name)]
        if each.map or table
    ]
    return printout._replace(maps=maps)


def sheets_in(printout: Printout) -> list[str]:
    """Return the sheets that a printout has anything for, in the order of `SHEETS`."""
    contents_by_sheet = {
        "cards": printout.cards,
        "trees": printout.trees,
        "map": printout.maps,
        "waves": printout.waves,
        "tokens": printout.tokens,
        "reference": printout.reference,
    }
    return [sheet for sheet in SHEETS if contents_by_sheet[sheet]]


def make_pdf(
    printout: Printout,
    sheets: Collection[str],
    paper: str = "a4",
    photos: Mapping[str, bytes] | None = None,
) -> Printed:
    """Return a PDF of the chosen sheets, in the order of `SHEETS`. Empty ones are left out."""
    if paper not in PAPERS:
        raise BadInput(unknown("paper", paper, PAPERS))
    for sheet in sheets:
        if sheet not in SHEETS:
            raise BadInput(unknown("sheet", sheet, SHEETS))
    if not sheets:
        raise BadInput("Choose at least one sheet to print.")
    chosen = [sheet for sheet in SHEETS if sheet in sheets]
    filled = [sheet for sheet in sheets_in(printout) if sheet in chosen]
    empty = [SHEETS[sheet].lower() for sheet in chosen if sheet not in filled]
    lacking = f"{printout.title} has no {listed(empty, 'or')} to print."
    if not filled:
        raise BadInput(lacking)

    # fpdf2 is slow to import, and most evenings print nothing.
    from companion.exchange.printing import cards, listings, maps, reference, tokens, trees
    from companion.exchange.printing.paper import blank_paper

    layouts = {
        "cards": cards.draw,
        "trees": trees.draw,
        "map": maps.draw,
        "waves": listings.draw,
        "tokens": tokens.draw,
        "reference": reference.draw,
    }
    with blank_paper(printout.title, PAPERS[paper]) as pages:
        pages.photos = photos or {}
        for sheet in filled:
            layouts[sheet](pages, printout)
        warnings = []
        if empty:
            warnings.append(lacking)
        if pages.warning:
            warnings.append(pages.warning)
        return Printed(bytes(pages.pdf.output()), pages.pdf.pages_count, tuple(warnings))
