"""Damage, statuses and deaths."""

from collections.abc import Iterable

from companion.defence.towers import Source
from companion.engine.errors import Refused
from companion.engine.rules.events import Noted
from companion.engine.rules.statuses import Status
from companion.engine.words import count
from ...content import catalogue
from .. import calculations, purses
from ..events import Cause, Damaged, Exploded, Killed, StatusChange, StatusChanged
from ..play import Play
from ..state import Children, Creep, Explosion, Game, HeldStatus
from ..variants import flags
from .auras import drop_stale_marks

Death = tuple[Creep, Source]


def on_map(game: Game, lane: str, ids: Iterable[str]) -> list[Creep]:
    """The creeps of a shot or an explosion, which stays on its own map."""
    creeps = game.chosen(ids)
    for creep in creeps:
        if not game.one_map(lane, creep.lane):
            raise Refused(f"{game.called(creep)} is on {game.side(creep.lane)}'s map.")
    return creeps


def hurt(
    play: Play, creep: Creep, amount: int, source: Source, cause: Cause, status: str = ""
) -> Creep:
    lost = min(amount, creep.health)
    creep = creep.replace(health=creep.health - lost)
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
    """Log what became of a status. With no `change`, it has only lost a turn.

    A house status has no adjective to say that with, so the log counts its turns instead.
    """
    if status.key in catalogue.STATUSES:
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
    if status.key in catalogue.STATUSES:
        return hurt(play, creep, status.damage, held.source, status.key)
    return hurt(play, creep, status.damage, held.source, "house", status.name)


def explode(play: Play, explosion: Explosion, caught: list[Creep]) -> None:
    play.tell(Exploded(creep=explosion.creep, radius=explosion.radius, caught=len(caught)))
    deaths = []
    for creep in caught:
        amount = calculations.through_armour(1, play.game.profile_of(creep), creep.auras).value
        if not hurt(play, creep, amount, explosion.source, "explosion").health:
            deaths.append((creep, explosion.source))
    resolve_deaths(play, deaths)


def take_off(play: Play, gone: list[Creep]) -> None:
    play.take_off(*gone)
    for creep in gone:
        if creep.flag:
            flags.drop(play, creep)
    drop_stale_marks(play)


def resolve_deaths(play: Play, deaths: list[Death]) -> None:
    """Pay for a batch of deaths, and put their explosions, then their children, on the agenda."""
    if not deaths:
        return
    explosions, children = [], []
    for creep, source in deaths:
        profile, heirs = play.game.profile_of(creep), _heirs(play, creep)
        if play.logged:
            measured = bool(profile.explosion or heirs or creep.flag)
            play.tell(
                Killed(
                    creep=play.game.who(creep),
                    source=source,
                    bounty=profile.value,
                    leaves_mark=measured,
                )
            )
        _credit(play, source, profile.value)
        children += heirs
        if profile.explosion:
            name = play.game.called(creep)
            explosions.append(
                Explosion(creep=name, radius=profile.explosion, source=source, lane=creep.lane)
            )
    take_off(play, [creep for creep, _ in deaths])
    if not (explosions or children):
        return
    agenda = play.game.agenda
    play.set(
        agenda=(
            *(step for step in agenda if isinstance(step, Explosion)),
            *explosions,
            *(step for step in agenda if isinstance(step, Children)),
            *children,
            *(step for step in agenda if not isinstance(step, Explosion | Children)),
        )
    )


def _heirs(play: Play, creep: Creep) -> list[Children]:
    heirs = []
    for kind, brood in play.game.profile_of(creep).broods.items():
        left = {"splitting": len(brood.units), "transport": creep.stock.get(kind, 0)}.get(kind)
        if left:
            heirs.append(children_of(play.game, creep, kind, brood.units[-left:]))
    return heirs


def children_of(
    game: Game, parent: Creep, kind: catalogue.BroodKind, units: tuple[str, ...]
) -> Children:
    random = game.profile_of(parent).broods[kind].position == "random"
    return Children(
        parent=game.called(parent),
        lane=parent.lane,
        brood=kind,
        units=units,
        random=random,
        path=parent.path,
    )


def _credit(play: Play, source: Source, bounty: int) -> None:
    for key, share in purses.shares(play.game, source.owner, bounty).items():
        player = play.player(key)
        scored = player.replace(
            kills=player.kills + (key == source.owner), bounty=player.bounty + share
        )
        play.set(players={**play.game.players, key: scored})
        play.pay(key, share, "bounty")
    if tower := play.game.towers.get(source.tower or ""):
        play.put_tower(tower.replace(kills=tower.kills + 1))
