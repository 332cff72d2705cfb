"""Adding a miniature, and all that its row has no room for."""

from functools import partial

import flet as ft

from companion.app.miniatures.store import Store
from companion.defence.shoebox import Miniature, kind_of
from companion.engine import limits
from companion.engine.appearance import COLOURS, Appearance
from companion.engine.icon_search import suggest_icon
from companion.engine.miniatures import miniature_id
from companion.engine.numbering import unused_name
from companion.engine.packs import singular
from companion.engine.roles import ROLES
from companion.ui.reactive.live import Var, live
from companion.ui.setup.new_game import new_seed
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import (
    ask_text,
    choice,
    focused,
    labelled,
    number_pad,
    owned_stepper,
    text_field,
)
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import TOP, column, grow, in_rows, row
from companion.ui.workshop.appearance import spare_colour

_USUAL_COUNTS = (*range(1, 11), 12, 15, 16, 20)


def open_adding(store: Store, role: str) -> None:
    """The name is typed, and the tap on its count adds it."""
    device, box, typed = store.device, store.box, Var("")
    every = (*box.miniatures("defender"), *box.miniatures("monster"))
    first = "blue" if ROLES[role].side == "defender" else COLOURS[0]
    colour, key = spare_colour(first, map(box.profile, every)), miniature_id(new_seed())

    def looks() -> Appearance:
        return Appearance(suggest_icon(typed()) or ROLES[role].icon, colour)

    async def add(models: int) -> None:
        name = typed().strip() or unused_name(role.capitalize(), store.box.names())
        shared = {"name": name, "models": models, **looks()._asdict()}
        await store.edit(lambda now: now.added(key, role, **shared))
        device.close()

    def key_for(models: int) -> ft.Control:
        tap = partial(add, models)
        return button(str(models), tap, "plain", name=f"Add {models}", size=20, expand=True)

    def make() -> ft.Control:
        field = focused(device, text_field("Name", typed, typed.set))
        pad = partial(number_pad, device, "how many", 0, add, 1, limits.COUNTER)
        other = button("Other", pad, name="Another number", size=14, expand=True)
        portrait = live(looks, lambda now: badge(now, 52))
        return column(
            note(ROLES[role].about),
            row(portrait, grow(field), gap=12, vertical_alignment=TOP),
            text("How many do you own?", 16),
            *in_rows([*map(key_for, _USUAL_COUNTS), other], 5, gap=6),
        )

    device.open(f"New {role}", make, 420)


def count_stepper(store: Store, which: Miniature, name: str) -> ft.Control:
    return owned_stepper(
        store.device,
        f"{name} owned",
        lambda: store.box.profile(which).models,
        lambda models: store.change(which, models=models),
    )


def open_details(store: Store, which: Miniature) -> None:
    device = store.device

    def name() -> str:
        return str(store.box.profile(which).name)

    def role() -> str | None:
        roles = [store.box.roles(which).get(game) for game in store.games]
        return roles[0] if len(set(roles)) == 1 else None

    async def cast(picked: str | None) -> None:
        if picked and picked != role():
            said = f"{name()} has the {picked}'s profile in both defences."
            await store.with_undo(which, lambda box: box.in_role(which, picked), said)

    def rename() -> None:
        ask_text(device, "Rename", "Name", name(), lambda typed: store.change(which, name=typed))

    async def delete() -> None:
        await store.with_undo(which, lambda box: box.without(which), f"{name()} is deleted.")

    def in_game(game: str) -> ft.Control:
        title, kind = store.games[game].name, kind_of(store.games[game], which.side)

        def make(profile: object) -> ft.Control:
            if profile is None:
                return note(f"It is not in {title}. Pick a role to put it back.")
            refine = partial(device.go, f"/workshop/{store.key(game)}/{kind}/{which.id}")
            price = store.box.packs[game].item(singular(kind), profile).price
            key = button("Refine", refine, name=f"Refine in {title}")
            return labelled(title, key, price.capitalize())

        return live(lambda: store.box.profiles(which).get(game), make)

    def make() -> ft.Control:
        roles: dict[str | None, str] = {
            key: key.capitalize() for key, each in ROLES.items() if each.side == which.side
        }
        return column(
            labelled("How many", count_stepper(store, which, "miniatures")),
            choice("Role", roles, role, cast),
            *map(in_game, store.games),
            row(
                button("Rename", rename, picture=ft.Icons.EDIT_OUTLINED, expand=True),
                button("Delete", delete, picture=ft.Icons.DELETE_OUTLINE, expand=True),
            ),
            gap=14,
        )

    device.open(name, make, 460, while_=lambda: store.box.profiles(which))
