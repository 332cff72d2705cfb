"""Damage, statuses and deaths."""

from collections.abc import Iterable

from companion.defence.towers import Source
from companion.engine.errors import Refused
from companion.engine.rules.events import Noted
from companion.engine.rules.statuses import Status
from companion.engine.words import count
from ...content import catalogue
from ...content.statuses import STATUSES
from .. import calculations, purses
from ..events import Cause, Damaged, Exploded, Killed, StatusChange, StatusChanged
from ..play import Play
from ..state import Children, Creep, Explosion, Game, HeldStatus, Step
from ..variants import flags
from .auras import drop_stale_marks

Death = tuple[Creep, Source]  # the creep, and who has the kill


def on_map(game: Game, lane: str, ids: Iterable[str]) -> list[Creep]:
    """Return the creeps of a shot or an explosion, or refuse if one is not on the lane's map."""
    creeps = game.chosen(ids)
    for creep in creeps:
        if not game.one_map(lane, creep.lane):
            raise Refused(f"{game.called(creep)} is on {game.side(creep.lane)}'s map.")
    return creeps


def hurt(
    play: Play, creep: Creep, amount: int, source: Source, cause: Cause, status: str = ""
) -> Creep:
    """Take health from a creep, and return the creep as that leaves it.

    The caller passes one that has no health left to `resolve_deaths`. `status` is the name of the
    house status that did the damage, if one did.
    """
    lost = min(amount, creep.health)
    creep = creep.replace(health=creep.health - lost)
    if creep.health:  # a dead one is about to be taken off
        play.put_units(creep)
    if play.logged:
        play.tell(
            Damaged(
                creep=play.game.who(creep),
                source=source,
                cause=cause,
                amount=lost,
                health=creep.health,
                status=status,
            )
        )
    return creep


def inflict(play: Play, creep: Creep, status: Status, source: Source) -> Creep:
    """Bring a status to a creep that was hit, and return the creep as that leaves it."""
    landing = calculations.landing_of(status, play.game.profile_of(creep), creep)
    if landing == "landed":
        creep = creep.with_status(status, source, status.turns)
    elif landing == "cancelled":
        creep = creep.without_status(status.cancels)
    play.put_units(creep)
    if play.logged:
        _tell_change(play, creep, status, landing)
    return creep


def count_down(play: Play, creep: Creep, held: HeldStatus) -> Creep:
    """Take a turn off one of a creep's statuses, and return the creep as that leaves it."""
    turns = held.turns - 1
    creep = creep.with_status(held.kind, held.source, turns)
    play.put_units(creep)
    if play.logged:
        _tell_change(play, creep, held.kind, None if turns else "ended")
    return creep


def _tell_change(play: Play, creep: Creep, status: Status, change: StatusChange | None) -> None:
    """Log what became of a status. A `change` of None means that it has only lost a turn.

    A house status has no adjective such as "poisoned", so the log gives its turns left instead.
    """
    if status.key in STATUSES:
        if change:
            play.tell(StatusChanged(creep=play.game.who(creep), status=status.key, change=change))
        return
    name = play.game.called(creep)
    if turns := creep.turns_of(status.key):
        play.tell(Noted(text=f"{status.name} on {name}: {count(turns, 'turn')} to go"))
    else:
        play.tell(Noted(text=f"{status.name} on {name}: it ends"))


def tick(play: Play) -> None:
    """Have every status do its damage. The one that takes a creep's last health has the kill."""
    deaths = []
    for creep in play.game.units_in_order():
        if not creep.statuses:
            continue
        for held in creep.statuses_in_order():
            if not held.kind.damage:
                continue
            creep = _hurt_by_status(play, creep, held)
            if not creep.health:
                deaths.append((creep, held.source))
                break
            if held.kind.counts_ticks:
                creep = count_down(play, creep, held)
    resolve_deaths(play, deaths)


def _hurt_by_status(play: Play, creep: Creep, held: HeldStatus) -> Creep:
    status = held.kind
    if status.key in STATUSES:
        return hurt(play, creep, status.damage, held.source, status.key)
    return hurt(play, creep, status.damage, held.source, "house", status.name)


def explode(play: Play, explosion: Explosion, caught: list[Creep]) -> None:
    """Do an explosion's 1 damage, less armour, to each creep that it catches."""
    play.tell(Exploded(creep=explosion.creep, radius=explosion.radius, caught=len(caught)))
    deaths = []
    for creep in caught:
        amount = calculations.through_armour(1, play.game.profile_of(creep), creep.auras).value
        creep = hurt(play, creep, amount, explosion.source, "explosion")
        if not creep.health:
            deaths.append((creep, explosion.source))
    resolve_deaths(play, deaths)


def take_off(play: Play, gone: list[Creep]) -> None:
    """Take creeps off the table. They drop their flags, and their auras go with them."""
    play.take_off(*gone)
    for creep in gone:
        if creep.flag:
            flags.drop(play, creep)
    drop_stale_marks(play)


def resolve_deaths(play: Play, deaths: list[Death]) -> None:
    """Pay for a batch of deaths, and put their explosions, then their children, on the agenda."""
    if not deaths:
        return
    consequences: list[Step] = []
    for creep, source in deaths:
        profile = play.game.profile_of(creep)
        children = _children_left_by(play.game, creep)
        if play.logged:
            measured_from = bool(profile.explosion or children or creep.flag)
            who = play.game.who(creep)
            play.tell(
                Killed(creep=who, source=source, bounty=profile.value, leaves_mark=measured_from)
            )
        _credit_kill(play, source, profile.value)
        consequences += children
        if profile.explosion:
            name = play.game.called(creep)
            consequences.append(
                Explosion(creep=name, radius=profile.explosion, source=source, lane=creep.lane)
            )
    take_off(play, [creep for creep, _ in deaths])
    if consequences:
        # The sort is stable, so each new step waits behind older ones of its kind.
        agenda = sorted([*play.game.agenda, *consequences], key=_precedence)
        play.set(agenda=tuple(agenda))


def _precedence(step: Step) -> int:
    """Return a sort key: explosions first, then children, and then any other step."""
    if isinstance(step, Explosion):
        return 0
    if isinstance(step, Children):
        return 1
    return 2


def _children_left_by(game: Game, creep: Creep) -> list[Children]:
    """Return what a creep leaves as it dies: all that it splits into, and any still aboard."""
    children = []
    for kind, brood in game.profile_of(creep).broods.items():
        if kind == "splitting":
            children.append(children_of(game, creep, kind, brood.units))
        elif kind == "transport" and creep.stock.get(kind):
            aboard = brood.units[-creep.stock[kind] :]
            children.append(children_of(game, creep, kind, aboard))
    return children


def children_of(
    game: Game, parent: Creep, kind: catalogue.BroodKind, units: tuple[str, ...]
) -> Children:
    """Return the step of the agenda that places these units of one of a creep's broods."""
    brood = game.profile_of(parent).broods[kind]
    return Children(
        parent=game.called(parent),
        lane=parent.lane,
        brood=kind,
        units=units,
        random=brood.position == "random",
        path=parent.path,
    )


def _credit_kill(play: Play, source: Source, bounty: int) -> None:
    """Share out a bounty, and count the kill for its player and for any tower still standing."""
    game = play.game
    players = dict(game.players)
    points = dict(game.purses)
    for key, share in purses.shares(game, source.owner, bounty).items():
        player = play.player(key)
        kills = player.kills + 1 if key == source.owner else player.kills
        players[key] = player.replace(kills=kills, bounty=player.bounty + share)
        if share:
            points[player.purse] += share
            play.tell_paid(key, share, "bounty")
    towers = game.towers
    if source.tower and source.tower in towers:
        tower = towers[source.tower]
        towers = {**towers, tower.id: tower.replace(kills=tower.kills + 1)}
    play.set(players=players, purses=points, towers=towers)
