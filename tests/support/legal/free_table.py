"""Some of the actions that a free table accepts now. It would accept nearly any."""

from companion.engine.rules import player_changes
from companion.games.free_table.rules import actions as do
from tests.support.free_table import GOBLIN, HEX, OGRE, POISON, TOWER


def legal_actions(game):
    if game.ending:
        return
    yield from (do.NextPhase(), do.Roll(many=2, sides=6))
    for count in game.counts:
        ways = (
            by
            for by in (1, -1, 10)
            if count.counter.within_limits(game.value(count) + by) != game.value(count)
        )
        yield from (do.StepCounter(key=count.key, by=by) for by in ways)
    for player in game.present if game.table.abacus else ():
        for row in (1, 10):
            slides = {1: game.abacus(player).free(row), -1: game.abacus(player).at(row, 2)}
            yield from (
                do.Slide(player=player, row=row, category=2, by=by) for by in slides if slides[by]
            )
    if game.table.units and len(game.units) < 8:
        yield from (
            do.AddUnits(units=(GOBLIN, OGRE, TOWER)),
            do.AddUnits(units=(OGRE,), queue=True),
        )
        yield from (do.AddUnits(units=(OGRE,), owner=player) for player in game.present)
    yield from _changes_of_players(game)
    if game.queue:
        yield do.Enter()
    purses = ["", *(count.key for count in game.counts if count.counter.bounties)]
    for key, unit in sorted(game.units.items()):
        held = [status.name for status in unit.statuses]
        yield from (do.Remove(units=(key,), paid_to=purse) for purse in purses)
        yield from (
            do.SetStatus(units=(key,), status=s, on=s.name not in held) for s in (POISON, HEX)
        )
        yield do.StepUnits(units=(key,), stat="xp", by=-3 if unit.xp > 8 else 3)
        if unit.health:
            yield do.StepUnits(units=(key,), stat="health", by=-1)
            yield do.StepUnits(units=(key,), stat="health", by=-3)
        if game.table.activations:
            yield do.Activate(units=(key,), on=not unit.activated)
        yield do.ChangeUnit(unit=key, to=unit.kind.replace(stats="" if unit.kind.stats else "M5"))
        next_owner = next(owner for owner in (*game.players, "") if owner != unit.owner)
        yield do.SetOwner(units=(key,), owner=next_owner)


def _changes_of_players(game):
    if len(game.players) < 4:
        yield player_changes.JoinGame(name=f"Guest {len(game.players) + 1}")
    for player in game.players:
        others = [other for other in game.present if other != player]
        if player in game.sitting_out:
            yield player_changes.ReturnToGame(player=player)
        elif others:
            yield player_changes.SitOut(player=player)
        if others and game.units_of(player):
            yield player_changes.HandOver(player=player, to=others[0])
