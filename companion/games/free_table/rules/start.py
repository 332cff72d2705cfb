"""From a template to a new game, and from a game back to a template."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from companion.engine.content.lending import PlainUnit
from companion.engine.model import checked
from companion.engine.rules.actions import Action
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from ..content.table import MOST_IN_A_WARBAND, NOBODY, Table
from .play import Play
from .state import Casualty, FreeUnit, Game, with_ids


def _owners_and_ids(table: Table, game: Game) -> Iterable[tuple[int, str]]:
    """Pair each owner's number in the template with their id in the game, or "" for nobody."""
    return zip(table.owners, (*game.players, ""), strict=True)


def new_game(table: Table, *, seed: int) -> Outcome[Game]:
    """Return a new game at this table, with its warbands placed."""
    game = Game(table=with_ids(table), dice=Dice(seed=seed, thrown={}), app_dice=True)
    play = Play(game, Action())
    if table.units:
        for owner, player in _owners_and_ids(table, game):
            play.place(table.warband(owner), player)
    return play.outcome("Start game")


def warband_in_play(game: Game, player: str) -> list[PlainUnit]:
    """Return the kinds of a player's units, whether they are on the table or were removed."""
    units: list[FreeUnit | Casualty] = [*game.units_of(player)]
    units += [casualty for casualty in game.casualties if casualty.owner == player]
    units.sort(key=attrgetter("number"))
    return [unit.kind for unit in units]


def without_units(game: Game) -> Table:
    """Return a game's table with all its players, as a template that begins with no units."""
    return checked(game.table, players=tuple(game.players.values()), warbands=())


def with_units(game: Game) -> Table:
    """Return a template that begins with each player's warband, and any ownerless units."""
    table = without_units(game)
    for owner, player in _owners_and_ids(table, game):
        table = table.with_warband(owner, warband_in_play(game, player))
    return table


def _still_ownerless(game: Game, owned_now: Iterable[PlainUnit]) -> list[PlainUnit]:
    """Return the units that a game began with and that no player had then, or has taken since."""
    # Without the newcomers, since one may sit where a warband had no player at the start.
    first_seats = len(game.table.players) - len(game.newcomers)
    at_the_start = game.table.replace(players=game.table.players[:first_seats])
    began_ownerless = Counter(at_the_start.warband(NOBODY))
    began_owned = Counter(at_the_start.starting_units) - began_ownerless
    taken_by_players = Counter(owned_now) - began_owned
    return list((began_ownerless - taken_by_players).elements())


def rematch(game: Game) -> Outcome[Game]:
    """Return a new game with the same players and their warbands. Who sits out still does.

    Of the units with no owner, it has only those that this game began with, since the rest may be
    a wave that was just passing through.
    """
    table = without_units(game)
    for number, player in enumerate(game.players, start=1):
        table = table.with_warband(number, warband_in_play(game, player)[:MOST_IN_A_WARBAND])
    ownerless = _still_ownerless(game, table.starting_units)[:MOST_IN_A_WARBAND]
    opening = new_game(table.with_warband(NOBODY, ownerless), seed=0)
    seats = zip(game.players, opening.state.players, strict=True)
    sat_out = tuple(new_id for old_id, new_id in seats if old_id in game.sitting_out)
    return opening._replace(state=opening.state.replace(sat_out=sat_out))
