"""Adding a whole list to My miniatures: its preview, and then one edit with one Undo."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.app.miniatures.gear import gear_names
from companion.app.miniatures.store import Store
from companion.defence.arrivals.adding import Delivery, new_count
from companion.defence.arrivals.sides import Split, makes_a_game, split, with_sentries
from companion.defence.arrivals.suggesting import Arrival, arrivals
from companion.defence.box.shoebox import Shoebox
from companion.engine.content.roles import SIDES, Side
from companion.engine.errors import BadInput
from companion.engine.library.history import Edit
from companion.engine.sheets.results import LineResult
from companion.engine.words import count, listed, some
from companion.exchange.rosters import RosterChoices
from companion.ui import theme
from companion.ui.reactive.live import Tap, Var, bind, live, when
from companion.ui.reactive.once import once
from companion.ui.reactive.remembered import remembered
from companion.ui.setup.new_game import new_seed
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, panel
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.edits import apply_edit, clear_undo_offer
from companion.ui.workshop.lists.correcting import Outcome
from companion.ui.workshop.lists.lines import LineList
from companion.ui.workshop.lists.pasting import list_buttons
from companion.ui.workshop.lists.questions import (
    columns_question,
    count_column_question,
    game_choice,
    list_remarks,
    numbers_question,
)
from companion.ui.workshop.lists.reading import ListReading

_COUNT_CHOICES = {False: "Use the list's count", True: "Add to my count"}
_NOT_A_LIST = "That is a whole collection, not a list. Import it in the workshop."
_STAYS = "It is in your box, so only its count changes. To add it as another, change its name."


def import_buttons(store: Store) -> ft.Control:
    """Return the buttons that add a file's miniatures, or a pasted list's."""

    async def take(name: str, data: bytes | str, on_imported: Tap) -> None:
        await _Import(store, name, data, on_imported).open()

    return flow(*list_buttons(store.device, take))


def _written(models: int | None) -> str:
    return "Any" if models is None else f"{models:,}"


def _side_in_words(side: Side, arriving: Sequence[Arrival]) -> str:
    """Say how many models these bring to one side, as in "12 monsters", or "" if none."""
    counts = [arrival.miniature.models for arrival in arriving if arrival.side == side]
    if not counts:
        return ""
    if None in counts:
        return f"{count(len(counts), 'kind')} of {side}"
    return count(sum(models or 0 for models in counts), side)


class _Plan(NamedTuple):
    """What the latest reading would bring to the box."""

    arrivals: Sequence[Arrival]
    by_place: dict[str, Arrival]
    sentries: dict[str, Arrival]  # by the place of their unit's first line
    new: Sequence[Arrival]
    known: Sequence[Arrival]  # those whose names are in the box already
    split: Split | None  # to offer, if they make no game as they are


class _Import:
    """The dialog that previews one list as miniatures, and then adds them."""

    def __init__(self, store: Store, name: str, data: bytes | str, on_imported: Tap) -> None:
        self.store = store
        self.device = store.device
        self.on_imported = on_imported  # called once they are in the box
        self.adds_up = Var(False)
        choices = RosterChoices(is_inventory=True)
        self.reading = ListReading(self.device, name, data, choices, adds_up=self.adds_up)
        self.lines = LineList(self.reading, self.outcome_of)
        self.plan = remembered(self.work_out_plan, given=lambda: (self.reading.readings, store.box))

    async def open(self) -> None:
        await self.reading.read()
        if self.reading.pack and not self.reading.lines:
            raise BadInput(_NOT_A_LIST)
        clear_undo_offer(self.device)
        self.device.open(self.title, self.draw)

    def title(self) -> str:
        return "Before you add them" if self.reading.lines else "This cannot be used"

    def work_out_plan(self) -> _Plan:
        reading = self.reading
        box = self.store.box
        arriving = []
        if reading.pack:
            corrections = reading.corrections()
            whole_units = arrivals(box, reading.pack, reading.lines.values(), corrections.roles)
            arriving = with_sentries(box, whole_units, corrections.sentries)
        units = [arrival for arrival in arriving if not arrival.are_sentries]
        sentries = [arrival for arrival in arriving if arrival.are_sentries]
        is_playable = not arriving or makes_a_game(box, arriving)
        return _Plan(
            arriving,
            by_place={line.place: arrival for arrival in units for line in arrival.lines},
            sentries={arrival.lines[0].place: arrival for arrival in sentries},
            new=[arrival for arrival in arriving if not arrival.owned],
            known=[arrival for arrival in arriving if arrival.owned],
            split=None if is_playable or sentries else split(arriving),
        )

    def count_after(self, arrival: Arrival) -> int | None:
        """Return how many of a miniature the box will hold."""
        if arrival.owned is None:
            return arrival.miniature.models
        return new_count(arrival.owned.models, arrival.miniature.models, self.adds_up())

    def recounted(self) -> list[Arrival]:
        """List the miniatures in the box whose counts would change."""
        return [
            arrival
            for arrival in self.plan().known
            if arrival.owned and self.count_after(arrival) != arrival.owned.models
        ]

    def outcome_of(self, line: LineResult) -> Outcome | None:
        arrival = self.plan().by_place.get(line.place)
        if arrival is None:
            return None
        miniature = arrival.owned or arrival.miniature
        notes = self.about_known(arrival) if arrival.owned else self.about_new(arrival)
        notes += self.about_count(arrival)
        return Outcome(
            miniature.appearance,
            miniature.name,
            tuple(notes),
            figure="Any" if line.models is None else f"×{line.models:,}",
            side=arrival.side,
            role=None if arrival.keeps_stats else miniature.role,
            has_listed_stats=any(line.has_stats for line in arrival.lines),
            why_fixed=_STAYS if arrival.owned else "",
        )

    def about_count(self, arrival: Arrival) -> list[str]:
        """Say how a miniature's count comes about, if it is not just the number on its line."""
        models = arrival.miniature.models
        in_all = models
        notes = []
        if sentries := self.plan().sentries.get(arrival.lines[0].place):
            posted = sentries.miniature
            in_all = (models or 0) + (posted.models or 0)
            notes.append(f"{models} to attack, and {posted.models} to defend as {posted.name}")
        if len(arrival.lines) > 1:
            notes.insert(0, f"On {len(arrival.lines):,} lines: {_written(in_all)} in all")
        return notes

    def about_known(self, arrival: Arrival) -> list[str]:
        assert arrival.owned
        before = _written(arrival.owned.models)
        after = _written(self.count_after(arrival))
        if after == before:
            return [f"Already in your box: stays {before}"]
        return [f"Already in your box: {before} becomes {after}"]

    def about_new(self, arrival: Arrival) -> list[str]:
        miniature = arrival.miniature
        facts = [arrival.side.capitalize(), (miniature.role or "").capitalize()]
        if gear := gear_names(miniature):
            facts.append(gear)
        notes = [" · ".join(facts)]
        pack = self.reading.pack
        if arrival.keeps_stats and pack:
            item = pack.item(arrival.lines[0].kind, pack.of(arrival.kind)[arrival.key])
            notes.append(f"As listed in {self.store.games[pack.game].name}: {item.price}")
            notes += item.details
        return notes

    def summary(self) -> str:
        plan = self.plan()
        if not plan.arrivals:
            return self.reading.why_nothing_comes
        if not plan.new:
            return "All of these are in your box already."
        sides = (_side_in_words(side, plan.new) for side in SIDES)
        return f"New to your box: {listed(filter(None, sides))}."

    def confirm_label(self) -> str:
        new = len(self.plan().new)
        recounted = len(self.recounted())
        if new and recounted:
            return f"Add {new} and recount {recounted}"
        if new:
            return f"Add {count(new, 'miniature')}"
        if recounted:
            return f"Recount {count(recounted, 'miniature')}"
        return "Nothing to add"

    def has_changes(self) -> bool:
        return bool(self.plan().new or self.recounted())

    def edit(self) -> Edit:
        """Return the edit that makes the whole import."""
        assert self.reading.pack
        plan = self.plan()
        delivery = Delivery(self.reading.pack, plan.arrivals, self.adds_up(), new_seed())
        # The edit outlives this screen, so it holds neither the store nor its device.
        unreadable = self.device.data_folder.library.unreadable
        box_in = partial(Shoebox, self.store.games, unreadable=unreadable)
        if plan.new:
            label = f"Added {some([arrival.miniature.name for arrival in plan.new], 2)}."
        else:
            label = f"Recounted {count(len(self.recounted()), 'miniature')}."
        return Edit(label, partial(delivery.added_to, box_in), undoable=True)

    async def confirm(self) -> None:
        await self.reading.read()
        if not self.has_changes():
            raise BadInput("There is nothing to add.")
        # A long list takes seconds, during which the other devices must still be served.
        contents = self.store.box.contents
        edit = await self.device.services.background(partial(self.edit().prepared_for, contents))
        await apply_edit(self.device, edit, "Undo import")
        self.reading.draft.finish()
        self.on_imported()
        self.device.dialogs.clear()

    async def split_sides(self) -> None:
        if offered := self.plan().split:
            await self.reading.choose_sides(offered.sides)
            await self.reading.post_sentries(offered.sentries)

    def keep_whole_button(self) -> ft.Control:
        return flow(button("Keep units whole", partial(self.reading.post_sentries, {}), size=14))

    def has_new_sentries(self) -> bool:
        return any(arrival.are_sentries for arrival in self.plan().new)

    def split_offer(self) -> ft.Control:
        """Offer to divide an army that would make no game as it stands."""
        why = text("A game needs a few defenders, and more monsters to attack them.", 15)
        offer = button(
            "Split them into two sides", self.split_sides, "gold", picture="crossed-swords"
        )
        return panel(column(why, offer), theme.CARD)

    def count_choice(self, names: Sequence[str]) -> ft.Control | None:
        if not names:
            return None
        question = f"You already have {some(names, 3)}."
        return choice(question, _COUNT_CHOICES, self.adds_up, self.adds_up.set)

    def has_listed_stats(self) -> bool:
        return any(line.has_stats for line in self.reading.lines.values())

    def draw(self) -> ft.Control:
        reading = self.reading
        confirm = once(self.confirm)

        def confirm_button() -> ft.Control:
            control = button(
                self.confirm_label, confirm, "solid", enabled=self.has_changes, size=17, height=54
            )
            return bind(control, visible=lambda: reading.shows_lines)

        def known_names() -> list[str]:
            return [arrival.miniature.name for arrival in self.plan().known]

        return column(
            reading.draft.notice(),
            note(self.summary, 15),
            when(self.has_listed_stats, partial(game_choice, reading)),
            numbers_question(reading),
            count_column_question(reading),
            when(lambda: self.plan().split, self.split_offer),
            when(self.has_new_sentries, self.keep_whole_button),
            live(known_names, self.count_choice),
            list_remarks(lambda: reading.remarks),
            columns_question(reading),
            when(lambda: reading.shows_lines, self.lines.draw),
            pinned(self.lines.footer(confirm_button)),
            gap=12,
        )
