"""The orders, which tell people how each thing on the table should stand.

An *order* is a line of the checklist on screen, such as "Orc #2 is poisoned". A player *ticks* it
once the real table matches.

An order names the whole result, as "Place Orc #2, poisoned" does, and never a difference. So it is
right whether or not any earlier order was carried out. `revising.py` keeps one `OrderRecord` for
each thing that has changed. Here a record is put into words, from the thing as the game has it now.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.distances import StoredText
from companion.engine.model import Frozen
from companion.engine.table.standing import Pile, PlacedMiniature, Standing, Thing
from companion.engine.words import listed

OrderKind = Literal["place", "remove", "mark"]

_MEASURE_FIRST = "Measure from it first"


class Gist(NamedTuple):
    """A miniature's order without its name. Those that share a gist can be given as one."""

    text: str  # such as "Place" or "Now poisoned"
    where: str = ""


class Order(NamedTuple):
    """How one thing should stand, in words, with its picture."""

    tone: OrderKind
    text: str
    detail: str = ""
    subject: str = ""  # the miniature that is placed or removed, for listing several in one line
    appearance: Appearance | None = None
    mark: str = ""  # the number or the letter on its picture
    gist: Gist | None = None  # None if the order needs all its words
    replaces: tuple[str, ...] = ()  # the models with its mark that may still be on the table
    caution: str = ""  # the part of its detail that is kept, however little room there is

    def without_detail(self) -> "Order":
        """Return the order with only what is needed to carry it out safely."""
        return self._replace(detail=self.caution)


class Stance(Frozen):
    """One way in which a thing may stand. With no field set, nothing is there."""

    id: str = ""  # of the unit or the tower, if it is a miniature
    profile: str = ""
    markers: tuple[StoredText, ...] = ()
    many: int | None = None  # a pile's count; None for anything else
    name: str = ""
    until: int = 0  # the phase in which an order replaced it, counted from the game's start

    def looks_like(self, other: "Stance") -> bool:
        """Return whether the table is the same either way. A new name moves nothing."""
        return self.replace(name=other.name, until=other.until) == other


def stance_of(thing: Thing | None) -> Stance:
    """Return how a thing stands, or an empty stance for None."""
    if thing is None:
        return Stance()
    if isinstance(thing, PlacedMiniature):
        return Stance(
            id=thing.id, profile=thing.profile, markers=thing.markers, name=thing.full_name
        )
    if isinstance(thing, Pile):
        return Stance(many=thing.many)
    return Stance(markers=(thing.text,))


class OrderRecord(Frozen):
    """What is remembered of one thing's order. Journals store it."""

    earlier: tuple[Stance, ...] = ()  # how the real thing may still stand, the latest last
    # How the thing stood when its order was last ticked; None if it never was.
    when_ticked: Stance | None = None
    tick_undone: bool = False  # it was an undo that moved the thing on from `when_ticked`
    restored: bool = False  # the thing is back to `when_ticked`, by an undo or after one
    where: tuple[StoredText, ...] = ()  # where it was put, such as "At the spawn point"
    why: tuple[StoredText, ...] = ()  # the reasons for the latest change
    owner: str = ""  # the id of the one player who may tick it; with "", any player may
    # It is dropped once it leaves the screen, even if it is not ticked, as the order for a move is.
    passing: bool = False
    # The order's own words and picture, as in `Order`. They are used for a deed, and for a
    # miniature that has left the table, since the game cannot describe those.
    text: str = ""
    tone: OrderKind = "mark"
    subject: str = ""
    appearance: Appearance | None = None
    mark: str = ""
    measured_from: bool = False  # the miniature leaves, but its spot is needed before it goes
    own_spot: bool = False  # it does not go to the usual place, so `where` must never be left out


def in_words(record: OrderRecord, thing: Thing | None) -> Order:
    """Return the order for a thing, which is None if it is not on the table."""
    if isinstance(thing, PlacedMiniature):
        order = _miniature_order(record, thing)
    elif isinstance(thing, Pile):
        order = _pile_order(record, thing)
    elif record.measured_from:
        order = _measure_and_remove_order(record)
    else:
        detail = _sentences(record.why)
        order = Order(
            record.tone, record.text, detail, record.subject, record.appearance, record.mark
        )
        if record.tone == "remove" and record.subject and record.mark:
            order = order._replace(gist=Gist("Remove"))
    if record.restored:
        return order._replace(subject="", gist=None)
    return order


def _measure_and_remove_order(record: OrderRecord) -> Order:
    """Return the order to remove a miniature whose spot matters. It shares a line with no other."""
    return Order(
        "remove",
        record.text,
        _sentences((_MEASURE_FIRST, *record.why)),
        appearance=record.appearance,
        mark=record.mark,
        gist=Gist("Remove", _MEASURE_FIRST),
        caution=_MEASURE_FIRST,
    )


def _miniature_order(record: OrderRecord, miniature: PlacedMiniature) -> Order:
    """Return the order to place a miniature, or only to mark it if it is surely there."""
    order = Order("mark", "", appearance=miniature.appearance, mark=miniature.mark)
    name = miniature.full_name
    markers = [str(marker) for marker in miniature.markers]
    other_models = [
        stance
        for stance in record.earlier
        if (stance.id, stance.profile) != (miniature.id, miniature.profile)
    ]
    if other_models:
        text = ", ".join((f"Place {name}", *markers))
        replaced = _names_of_models(other_models, name)
        if any(stance.id == miniature.id for stance in other_models):
            # A new model of the same unit takes the old one's spot, as in an upgrade.
            in_place_of = f"In place of {listed(replaced, 'or')}"
            detail = _sentences((in_place_of, *record.where, *record.why))
        else:
            detail = _sentences((*record.where, *_take_off(replaced), *record.why))
        subject = "" if miniature.markers else name
        return order._replace(
            tone="place",
            text=text,
            detail=detail,
            subject=subject,
            gist=Gist(", ".join(("Place", *markers)), _sentences(record.where)),
            replaces=replaced,
            caution=_sentences(record.where) if record.own_spot else "",
        )
    if miniature.markers:
        text = f"{name} is {listed(markers)}"
        gist = Gist(f"Now {listed(markers)}")
    else:
        text = f"{name} {miniature.unmarked}"
        gist = Gist(text)
    earlier_markers = dict.fromkeys(
        marker for stance in record.earlier for marker in stance.markers
    )
    ended = [f"No longer {marker}" for marker in earlier_markers if marker not in miniature.markers]
    jobs = _bead_jobs(record, miniature)
    detail = _sentences((*jobs, *ended, *record.why))
    return order._replace(text=text, detail=detail, gist=gist, caution=_sentences(jobs))


def _bead_jobs(record: OrderRecord, miniature: PlacedMiniature) -> list[str]:
    """Return the sentences that say to take a marker off a miniature, or to put one on."""
    if not miniature.takes_beads:
        return []

    def beads(markers: Iterable[StoredText]) -> set[StoredText]:
        return {marker for marker in markers if marker not in miniature.postures}

    wanted = beads(miniature.markers)
    may_have = [beads(stance.markers) for stance in record.earlier]
    jobs = []
    if any(had - wanted for had in may_have):
        jobs.append("Take the old marker off" if wanted else "Take its marker off")
    if any(wanted - had for had in may_have):
        jobs.append("Put a marker beside it")
    return jobs


def _names_of_models(other_models: Iterable[Stance], name: str) -> tuple[str, ...]:
    """Name the models that may still be there, so that none passes for the one called `name`."""
    names = dict.fromkeys(stance.name for stance in other_models if stance.id)
    return tuple(f"the earlier {other}" if other == name else other for other in names)


def _take_off(names: Sequence[str]) -> list[str]:
    """Return the sentence that clears away whichever of these models is there, if any may be."""
    return [f"Take off {listed(names, 'or')} first"] if names else []


def _pile_order(record: OrderRecord, pile: Pile) -> Order:
    text = pile.text
    earlier_count = record.earlier[-1].many if record.earlier else None
    if earlier_count is not None and not record.restored:
        text += f" (was {earlier_count})"
    detail = _sentences((*record.where, *record.why))
    return Order("mark", text, detail, appearance=pile.appearance, mark=pile.mark)


def _sentences(parts: Iterable[StoredText]) -> str:
    return ". ".join(dict.fromkeys(map(str, parts)))


def as_one_line(orders: Sequence[Order]) -> Order:
    """Return one order for miniatures that are all placed alike, or all removed."""
    first = orders[0]
    if len(orders) == 1:
        return first
    names = listed([order.subject for order in orders])
    if first.tone == "place":
        return first._replace(text=f"Place {names}")
    return first._replace(text=f"Remove {names}", detail="")


def in_brief(orders: Sequence[Order]) -> Order:
    """Return one order for miniatures that share a gist. It leaves them to be named beside it."""
    first = orders[0]
    if first.gist is None:
        return first
    details = [first.gist.where] if first.gist.where else []
    replacing = [order for order in orders if order.replaces]
    if len(replacing) == 1:
        details += _take_off(replacing[0].replaces)
    elif replacing:
        details += _take_off([f"the earlier {written_marks(replacing)}"])
    return first._replace(text=first.gist.text, detail=_sentences(details))


def written_marks(orders: Sequence[Order]) -> str:
    """Return the numbers and letters of these orders' miniatures, such as "#1, #4"."""
    return ", ".join(f"#{order.mark}" if order.mark.isdigit() else order.mark for order in orders)


def go_together(order: Order, other: Order) -> bool:
    """Return whether two orders can share a line."""
    if not order.subject or not other.subject or order.tone != other.tone:
        return False
    return order.tone == "remove" or order.detail == other.detail


def set_up_again(standing: Standing) -> list[Order]:
    """Return a line for everything that is on the table, each miniature with its markers."""
    lines = []
    for thing in standing.values():
        if isinstance(thing, PlacedMiniature):
            text = thing.full_name
            detail = ", ".join((*thing.about, *map(str, thing.markers)))
        elif isinstance(thing, Pile) and thing.many:
            text = thing.text
            detail = ""
        else:
            continue
        lines.append(Order("place", text, detail, appearance=thing.appearance, mark=thing.mark))
    return lines
