"""A row for each kind of miniature, under the roles that add one."""

from functools import partial

import flet as ft

from companion.app.miniatures.dialogs import count_stepper, open_adding, open_details
from companion.app.miniatures.store import Store
from companion.defence.shoebox import Shoebox
from companion.engine.content.miniatures import references
from companion.engine.content.roles import ROLES, Side
from companion.engine.errors import BadInput
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import art, caps, note, text, titled
from companion.ui.widgets.layout import CENTRED, column, group, grow, pad, panel, row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.widgets.paging import Pager
from companion.ui.workshop.appearance import portrait_button
from companion.ui.workshop.edits import recent_changes_button

_SIDES: tuple[Side, ...] = ("defender", "monster")


def _about(box: Shoebox, key: str) -> str:
    """Describe a miniature, as in "Runner, refined, not in Four-Phase"."""
    role = box.miniature(key).role
    if role is None:
        parts = ["Refined"]
    elif box.refined_in(key):
        parts = [role.capitalize(), "refined"]
    else:
        parts = [role.capitalize()]
    parts += [f"not in {box.games[game].name}" for game in box.lacking_from(key)]
    return ", ".join(parts)


def _row(store: Store, key: str) -> ft.Control:
    device = store.device

    def owned() -> str:
        models = store.box.miniature(key).models
        return "Any" if models is None else f"×{models}"

    def make(name: str) -> ft.Control:
        portrait = portrait_button(
            device,
            f"Picture of {name}",
            lambda: store.box.miniature(key).appearance,
            lambda icon: store.change(key, icon=icon),
            lambda colour: store.change(key, colour=colour),
            lambda photo: store.change(key, photo=photo),
        )
        phone = device.layout == "phone"  # there, the count is changed in the details
        title = titled(name, lambda: _about(store.box, key))
        words = row(grow(title), text(owned, 20, display=True) if phone else None)
        details = partial(open_details, store, key)
        card = card_button(words, details, padding=pad(12, 6), expand=True)
        return row(portrait, card, None if phone else count_stepper(store, key, name), gap=6)

    return live(lambda: store.box.miniature(key).name, make)


def _side(store: Store, side: Side, pager: Pager) -> ft.Control:
    def adder(role: str) -> ft.Control:
        name = text(role.capitalize(), 14, lines=1, fitted=True, semantics_label=f"New {role}")
        face = column(art(ROLES[role].icon, 36, theme.GOLD), name, gap=2)
        face.horizontal_alignment = CENTRED
        return card_button(face, partial(open_adding, store, role), padding=pad(0, 8), expand=True)

    def heading() -> str:
        owned = store.box.owned(side)
        return f"{side.capitalize()}s: {owned:,}" if owned else f"{side.capitalize()}s"

    adders = row(*(adder(key) for key, role in ROLES.items() if role.side == side), gap=4)
    rows = pager.rows(lambda: store.box.ids(side), partial(_row, store))
    return group(panel(column(caps(heading), adders, rows, gap=10)))


def miniatures_screen(device: Device) -> Make:
    store = Store(device)
    pagers = {side: Pager(f"{side}s", 30) for side in _SIDES}

    async def play(game: str) -> None:
        pack = store.box.packs.get(game)
        filled_kinds = [kind for kind in pack.kinds if pack.of(kind)] if pack else []
        if len(filled_kinds) < len(_SIDES):
            raise BadInput("A game needs a defender and a monster. Tap a role to add one.")
        await device.go(f"/new/{game}/{store.box.keys[game]}")

    def others() -> int:
        packs = store.box.packs.values()
        profiles = sum(len(pack.of(kind)) for pack in packs for kind in pack.kinds)
        return profiles - sum(len(references(pack)) for pack in packs)

    def also() -> str:
        return f"Also in these collections: {count(others(), 'profile')} from the workshop."

    def make() -> ft.Control:
        defenders, monsters = (_side(store, side, pagers[side]) for side in _SIDES)
        plays = (
            button(f"Play {game.name}", partial(play, key), "solid", height=56, expand=True)
            for key, game in store.games.items()
        )
        return page(
            device,
            "My miniatures",
            note("Tap a role to add a miniature. It then plays in both defences.", 15),
            side_by_side(device, [defenders], [monsters]),
            when(others, lambda: note(also)),
            footer=row(*plays),
            most=1140,
            tool=recent_changes_button(device),
        )

    return make
