"""The parts of the builder that name other profiles: upgrades and children."""

from functools import partial

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.labels import section, text, titled
from companion.ui.widgets.layout import column, flow, grow, pad, panel, row
from companion.ui.workshop.collections import library_key
from companion.ui.workshop.entries import LibraryEntry, entries, library_entries
from ...content.catalogue import BROODS, BroodKind
from ...content.profiles import Brood, Profile
from ...content.scenario import Pack
from ..profiles import pick_profile, profile_row
from .profile_draft import ProfileDraft


def _offered(draft: ProfileDraft) -> list[LibraryEntry[Profile]]:
    """Return the profiles that can be linked: this collection's, and then the library's others."""
    this_collection = library_key(draft.device, draft.pack_key, Pack)
    neighbours = [entry for entry in entries(draft.pack, [draft.kind]) if entry.key != draft.key]
    library = library_entries(draft.device, Pack, draft.kind)
    return neighbours + [entry for entry in library if entry.collection != this_collection]


def _upgrade_row(draft: ProfileDraft, upgrade_id: str) -> ft.Control:
    upgrade = draft.pack.towers[upgrade_id]

    def cut() -> None:
        draft.change(upgrades=tuple(key for key in draft.tower.upgrades if key != upgrade_id))

    price = text(
        lambda: f"+{draft.tower.upgrade_price(upgrade)}", size=17, colour=theme.GOLD, bold=True
    )
    cut_button = icon_button(ft.Icons.LINK_OFF, f"Cut the branch to {upgrade.name}", cut)
    return panel(row(grow(profile_row(upgrade)), price, cut_button), theme.CARD, pad(8, 6))


def upgrades_section(draft: ProfileDraft) -> ft.Control:
    def with_upgrade(upgrade_id: str) -> Profile:
        tower = draft.tower
        if upgrade_id in tower.upgrades:
            return tower
        return tower.replace(upgrades=(*tower.upgrades, upgrade_id))

    def add(entry: LibraryEntry[Profile]) -> None:
        draft.link(entry, with_upgrade)

    def pick() -> None:
        pick_profile(draft.device, "It can become", _offered(draft), add)

    return section(
        "Upgrades",
        each(column(gap=6), lambda: draft.tower.upgrades, partial(_upgrade_row, draft)),
        flow(button("Add an upgrade", pick, picture=ft.Icons.ACCOUNT_TREE_OUTLINED)),
        gap=8,
    )


def _with_count(units: tuple[str, ...], child_id: str, copies: int) -> tuple[str, ...]:
    """Return the units with this many of one child, adding or removing its copies at the end."""
    changed: list[str] = []
    for unit in units:
        if unit != child_id or changed.count(child_id) < copies:
            changed.append(unit)
    lacking = copies - changed.count(child_id)
    changed += [child_id] * lacking
    return tuple(changed)


class _BroodEditor:
    """The panel for one way in which the drafted creep brings others."""

    def __init__(self, draft: ProfileDraft, kind: BroodKind) -> None:
        self.draft = draft
        self.kind = kind
        self.option = BROODS[kind]

    @property
    def brood(self) -> Brood:
        """The brood, which is there only while it has units."""
        return self.draft.creep.broods[self.kind]

    @property
    def units(self) -> tuple[str, ...]:
        brood = self.draft.creep.broods.get(self.kind)
        return brood.units if brood else ()

    def panel(self) -> ft.Control:
        option = self.option
        about = titled(f"{option.name}, +{option.cost} a unit", option.effect, size=15, small=12.5)
        add_button = button(
            "Add", self._pick_child, "plain", picture=ft.Icons.ADD, name=f"Add a {self.kind} unit"
        )
        content = column(row(grow(about), add_button), when(lambda: self.units, self._fields))
        return panel(content, theme.CARD, pad(10, 6))

    def _fields(self) -> ft.Control:
        children = each(column(), lambda: list(dict.fromkeys(self.units)), self._child_row)
        position = choice(
            "",
            {"set": "At a set position", "random": "At random"},
            lambda: str(self.brood.position),
            lambda position: self._change(position=position),
        )
        rate_row = None if self.kind == "splitting" else self._rate_row()
        return column(children, column(rate_row, position))

    def _rate_row(self) -> ft.Control:
        rate = stepper(
            self.draft.device,
            f"{self.kind} rate",
            lambda: self.brood.rate,
            lambda rate: self._change(rate=rate),
            least=1,
        )
        return labelled("Units a turn", rate, "The rate is free")

    def _child_row(self, child_id: str) -> ft.Control:
        child = self.draft.pack.creeps[child_id]
        number = stepper(
            self.draft.device,
            f"{self.kind} units of {child.name}",
            lambda: self.units.count(child_id),
            partial(self._set_count, child_id),
            most=self.option.most,
        )
        return row(grow(profile_row(child)), number)

    def _pick_child(self) -> None:
        def with_child(child_id: str) -> Profile:
            return self.draft.creep.with_units(self.kind, (*self.units, child_id))

        def add(entry: LibraryEntry[Profile]) -> None:
            self.draft.link(entry, with_child)

        title = f"{self.option.name}: pick a creep"
        pick_profile(self.draft.device, title, _offered(self.draft), add)

    def _set_count(self, child_id: str, copies: int) -> None:
        units = _with_count(self.units, child_id, copies)
        self.draft.relink(self.draft.creep.with_units(self.kind, units))

    def _change(self, **changes: object) -> None:
        # As plain fields, so that the draft checks them.
        fields = {**dict(self.brood), **changes}
        self.draft.change(**{self.kind: fields})


def children_section(draft: ProfileDraft) -> ft.Control:
    return section("Children", *(_BroodEditor(draft, kind).panel() for kind in BROODS), gap=6)
