"""The dialogs in which a counter, a status or a unit is made or edited.

Those three are called the parts of a table. Each dialog keeps what was entered if it is closed. In
mid-game, each also says what else saving would alter, above its buttons.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import flet as ft

from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.content.icon_search import suggest_icon
from companion.engine.content.lending import MOST_LEVELS, STAT_LINE_LENGTH, PlainUnit
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.rules.statuses import Status
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Live, Tap, Var, each, live
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import TOP, column, flow, grow, pad, panel, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.appearance import portrait_button
from ..content.table import Counter

Part = TypeVar("Part", bound=Counter | Status | PlainUnit)

STATUS_COLOUR = "yellow"
_MOST_SENTENCES = 3  # about side effects, so that the fields stay in sight on a phone


@dataclass(frozen=True)
class Destination(Generic[Part]):
    """Where a dialog's part goes, and what else that would alter."""

    save: Callable[[Part], object]
    side_effects: Callable[[Part], Sequence[str]]  # a sentence for each other thing it would alter
    delete: Tap | None = None  # None if the dialog has no Delete button
    side_effects_of_deleting: Callable[[], Sequence[str]] = lambda: ()


class _Identity:
    """A part's name and portrait. A new part's icon follows its name until one is picked."""

    def __init__(self, name: str, appearance: Appearance) -> None:
        self.name = Var(name)
        self.icon = Var(appearance.icon)
        self.colour = Var(appearance.colour)
        self.photo = Var(appearance.photo)
        self._icon_is_picked = Var(bool(name))
        self._usual_icon = appearance.icon

    def values(self) -> dict[str, Var[Any]]:
        """Return what a draft keeps of it, by name."""
        return {
            "name": self.name,
            "icon": self.icon,
            "colour": self.colour,
            "photo": self.photo,
            "icon_is_picked": self._icon_is_picked,
        }

    def appearance(self) -> Appearance:
        return Appearance(self.icon(), self.colour(), self.photo())

    def _rename(self, name: str) -> None:
        self.name.set(name)
        if not self._icon_is_picked():
            self.icon.set(suggest_icon(name) or self._usual_icon)

    def _pick_icon(self, icon: str) -> None:
        self.icon.set(icon)
        self._icon_is_picked.set(True)

    def build(self, device: Device, *, colours: bool, photos: bool) -> ft.Control:
        portrait = portrait_button(
            device,
            "Icon",
            self.appearance,
            self._pick_icon,
            self.colour.set if colours else None,
            self.photo.set if photos else None,
        )
        field = text_field("Name", self.name(), self._rename)
        head = row(portrait, grow(field), vertical_alignment=TOP)
        return ft.Container(head, padding=ft.Padding.only(top=8))


def _number(
    device: Device,
    label: str,
    value: Var[int],
    about: Live[str] = "",
    least: int = 0,
    most: int = limits.COUNTER,
) -> ft.Control:
    return labelled(label, stepper(device, label.lower(), value, value.set, least, most), about)


def _limit(device: Device, label: str, limit: Var[int], unlimited: int) -> ft.Control:
    """Return the stepper of a counter's limit, which shows "Any" while that is `unlimited`."""
    # A template from a file may have a limit below 0, where the usual stepper shows "Any".
    if -limits.COUNTER < limit() < 0:
        return _number(device, label, limit, least=-limits.COUNTER)

    def value() -> int | None:
        return None if limit() == unlimited else limit()

    def change(number: int | None) -> None:
        limit.set(unlimited if number is None else number)

    return labelled(label, owned_stepper(device, label.lower(), value, change))


def _switch(label: str, value: Var[bool]) -> ft.Control:
    return toggle(label, value, lambda: value.set(not value()))


def _side_effects(heading: str, sentences: Callable[[], Sequence[str]]) -> ft.Control:
    """Return a panel that says what else would change. It takes no room while nothing would."""
    look = theme.LOOKS["info"]

    def build(all_sentences: Sequence[str]) -> ft.Control | None:
        if not all_sentences:
            return None
        shown = [heading, *all_sentences[:_MOST_SENTENCES]]
        if len(all_sentences) > _MOST_SENTENCES:
            shown.append(f"The log will list {len(all_sentences) - _MOST_SENTENCES} more.")
        return panel(text(" ".join(shown), 15, look.ink, lines=5), look.fill, pad(14, 10))

    return live(sentences, build)


def _open(
    device: Device,
    kind_name: str,
    old: Part | None,
    values: Mapping[str, Var[Any]],
    fields: Callable[[], Sequence[ft.Control]],
    entered: Callable[[], Part],
    destination: Destination[Part],
    draft_key: str = "",
) -> None:
    """Open the dialog of the part `old`, or with None, of a new part.

    `kind_name` is "counter", "status" or "unit". `values` are the variables behind the `fields`,
    which a draft keeps. `entered` builds the part from them, or raises BadInput. The draft is kept
    under `draft_key`, or if that is "", under the old part's name.
    """
    draft = DialogDraftKeeper(device, kind_name, draft_key or (old.name if old else ""), **values)

    def save() -> object:
        part = entered()
        return None if part == old else destination.save(part)

    def side_effects_of_saving() -> Sequence[str]:
        try:
            part = entered()
            return () if part == old else destination.side_effects(part)
        except BadInput:  # it is still being filled in
            return ()

    def build() -> ft.Control:
        delete = destination.delete
        buttons = row(
            button("Delete", partial(draft.close_after, delete), "bad") if delete else None,
            button(
                "Save" if old else "Add", partial(draft.close_after, save), "solid", expand=True
            ),
        )
        foot = column(
            _side_effects("If you save:" if old else "If you add it:", side_effects_of_saving),
            buttons,
        )
        return column(
            draft.notice(),
            *fields(),
            _side_effects("If you delete it:", destination.side_effects_of_deleting),
            pinned(foot, needs=640),
        )

    device.open(old.name if old else f"New {kind_name}", build, 440)


def edit_counter(device: Device, old: Counter | None, destination: Destination[Counter]) -> None:
    """Open a counter's dialog, or with None, a new counter's."""
    counter = old or Counter(name="Counter")
    identity = _Identity(old.name if old else "", counter.appearance)
    start = Var(counter.start)
    least = Var(counter.least)
    most = Var(counter.most)
    for_each = Var(counter.each)
    bounties = Var(counter.bounties)
    refills = Var(counter.refills)

    def about_start() -> str:
        if refills():
            return "Each turn begins here"
        return "For a new game or a new player" if old and device.in_play else ""

    def fields() -> list[ft.Control]:
        return [
            identity.build(device, colours=True, photos=False),
            _number(device, "Start", start, about_start, least=min(0, counter.least)),
            _limit(device, "Lowest", least, -limits.COUNTER),
            _limit(device, "Highest", most, limits.COUNTER),
            flow(
                _switch("For each player", for_each),
                _switch("Takes bounties", bounties),
                _switch("Refills each turn", refills),
            ),
        ]

    def entered() -> Counter:
        return checked(
            counter,
            name=identity.name(),
            icon=identity.icon(),
            colour=identity.colour(),
            start=start(),
            least=least(),
            most=most(),
            each=for_each(),
            bounties=bounties(),
            refills=refills(),
        )

    values = identity.values()
    values.update(start=start, least=least, most=most, each=for_each)
    values.update(bounties=bounties, refills=refills)
    _open(device, "counter", old, values, fields, entered, destination)


def edit_status(device: Device, old: Status | None, destination: Destination[Status]) -> None:
    """Open a status's dialog, or with None, a new status's."""
    status = old or Status(name="Status")
    identity = _Identity(old.name if old else "", Appearance(status.icon, STATUS_COLOUR))
    turns = Var(status.turns)
    damage = Var(status.damage)

    def fields() -> list[ft.Control]:
        return [
            identity.build(device, colours=False, photos=False),
            _number(device, "Countdown", turns, "Turns. 0 never ends", most=limits.MARKER_TURNS),
            _number(device, "Damage a turn", damage),
        ]

    def entered() -> Status:
        return checked(
            status, name=identity.name(), icon=identity.icon(), turns=turns(), damage=damage()
        )

    values = identity.values()
    values.update(turns=turns, damage=damage)
    _open(device, "status", old, values, fields, entered, destination)


def _level(device: Device, levels: Var[tuple[int, ...]], index: int) -> ft.Control:
    """Return the stepper for the XP that one level needs. Index 0 is level 2.

    Setting the XP to 0 removes that level and all those above it.
    """

    def xp() -> int:
        return levels()[index] if index < len(levels()) else 0

    def change(number: int) -> None:
        earlier = levels()[:index]
        levels.set((*earlier, number, *levels()[index + 1 :]) if number else earlier)

    label = f"XP for level {index + 2}"
    control = stepper(device, label, xp, change, shown=lambda number: str(number or "None"))
    return labelled(label, control, "On top of the level before" if index else "")


def edit_unit(
    device: Device, old: PlainUnit | None, destination: Destination[PlainUnit], draft_key: str = ""
) -> None:
    """Open a unit's dialog, or with None, a new unit's.

    Give a `draft_key` to keep apart the drafts of units that have the same name.
    """
    unit = old or PlainUnit(name="Unit", health=3)
    identity = _Identity(old.name if old else "", unit.appearance)
    health = Var(unit.health)
    bounty = Var(unit.bounty)
    levels = Var(unit.levels)
    stats = Var(unit.stats)
    unit_note = Var(unit.note)

    def levels_shown() -> range:
        return range(min(MOST_LEVELS, len(levels()) + 1))

    def fields() -> list[ft.Control]:
        return [
            identity.build(device, colours=True, photos=device.is_master),
            text_field("Stat line", stats, stats.set, most=STAT_LINE_LENGTH),
            _number(device, "Health", health, "0 is not counted"),
            _number(device, "Bounty", bounty),
            each(column(), levels_shown, partial(_level, device, levels)),
            text_field("Note", unit_note, unit_note.set, most=limits.NOTE_LENGTH),
        ]

    def entered() -> PlainUnit:
        return checked(
            unit,
            name=identity.name(),
            icon=identity.icon(),
            colour=identity.colour(),
            photo=identity.photo(),
            health=health(),
            bounty=bounty(),
            levels=levels(),
            stats=stats(),
            note=unit_note(),
        )

    values = identity.values()
    values.update(health=health, bounty=bounty, levels=levels, stats=stats, note=unit_note)
    _open(device, "unit", old, values, fields, entered, destination, draft_key)
