"""Damage, statuses and deaths."""

from collections.abc import Iterable

from companion.defence.towers import Source
from companion.engine.errors import Refused
from companion.engine.rules.events import Noted
from companion.engine.words import count
from ...content import catalogue
from ...content.house import HouseStatus
from .. import calculations, purses
from ..events import Cause, Damaged, Exploded, Killed, StatusChanged
from ..play import Play
from ..state import Children, Creep, Explosion, Game, Status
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


def inflict(play: Play, creep: Creep, status: catalogue.StatusId, source: Source) -> Creep:
    kind = catalogue.STATUSES[status]
    change = calculations.landing(play.game.profile_of(creep), creep, status)
    if change == "landed":
        fresh = Status(source=source, ticks=kind.ticks)
        creep = creep.with_status(status, fresh)
    elif change == "cancelled" and kind.cancels:
        creep = creep.with_status(kind.cancels, None)
    play.put_units(creep)
    if play.logged:
        play.tell(StatusChanged(creep=play.game.who(creep), status=status, change=change))
    return creep


def lift(play: Play, creep: Creep, status: catalogue.StatusId) -> Creep:
    creep = creep.with_status(status, None)
    play.put_units(creep)
    if play.logged:
        play.tell(StatusChanged(creep=play.game.who(creep), status=status, change="ended"))
    return creep


def set_house_status(
    play: Play, creep: Creep, kind: HouseStatus, source: Source, turns: int
) -> Creep:
    creep = creep.with_house_status(kind, source, turns)
    play.put_units(creep)
    left = f"{count(turns, 'turn')} to go" if turns else "it ends"
    play.tell(Noted(text=f"{kind.name} on {play.game.called(creep)}: {left}"))
    return creep


def tick(play: Play) -> None:
    """Poison, burn, then house statuses. The one that takes the last health has the kill."""
    deaths = []
    for creep in play.game.units_in_order():
        for key, kind in catalogue.STATUSES.items() if creep.statuses else ():
            status = creep.statuses.get(key)
            if not (status and kind.ticks):
                continue
            creep = creep.with_status(key, status.replace(ticks=status.ticks - 1))
            creep = hurt(play, creep, 1, status.source, key)
            if not creep.health:
                deaths.append((creep, status.source))
                break
            if status.ticks == 1:
                creep = lift(play, creep, key)
        for held in creep.house_statuses:
            if creep.health and held.kind.damage:
                creep = hurt(play, creep, held.kind.damage, held.source, "house", held.kind.name)
                if not creep.health:
                    deaths.append((creep, held.source))
    resolve_deaths(play, deaths)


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
