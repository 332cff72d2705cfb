"""A row for each kind of miniature, under the roles that add one."""

from functools import partial

import flet as ft

from companion.app.miniatures.dialogs import count_stepper, open_adding, open_details
from companion.app.miniatures.store import Store
from companion.defence.shoebox import Miniature
from companion.engine.errors import BadInput
from companion.engine.miniatures import is_miniature
from companion.engine.roles import ROLES, Side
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

_SIDES: tuple[Side, ...] = ("defender", "monster")


def _row(store: Store, which: Miniature) -> ft.Control:
    device = store.device

    def role() -> str:
        roles = store.box.roles(which)
        named = list(dict.fromkeys(filter(None, roles.values())))
        words = [*named, *["refined"] * (None in roles.values())]
        lacking = [f", not in {game.name}" for key, game in store.games.items() if key not in roles]
        return ", ".join(words).capitalize() + "".join(lacking)

    def owned() -> str:
        return "Any" if (models := store.box.profile(which).models) is None else f"×{models}"

    def make(name: str) -> ft.Control:
        portrait = portrait_button(
            device,
            f"Picture of {name}",
            lambda: store.box.profile(which).appearance,
            lambda icon: store.change(which, icon=icon),
            lambda colour: store.change(which, colour=colour),
            lambda photo: store.change(which, photo=photo),
        )
        phone = device.layout == "phone"  # there, the count is changed in the details
        words = row(grow(titled(name, role)), text(owned, 20, display=True) if phone else None)
        details = partial(open_details, store, which)
        card = card_button(words, details, padding=pad(12, 6), expand=True)
        return row(portrait, card, None if phone else count_stepper(store, which, name), gap=6)

    return live(lambda: store.box.profile(which).name, make)


def _side(store: Store, side: Side, pager: Pager) -> ft.Control:
    def adder(role: str) -> ft.Control:
        name = text(role.capitalize(), 14, lines=1, fitted=True, semantics_label=f"New {role}")
        face = column(art(ROLES[role].icon, 36, theme.GOLD), name, gap=2)
        face.horizontal_alignment = CENTRED
        return card_button(face, partial(open_adding, store, role), padding=pad(0, 8), expand=True)

    def heading() -> str:
        owned = store.box.owned(side)
        return f"{side.capitalize()}s" + f": {owned:,}" * bool(owned)

    adders = row(*(adder(key) for key, role in ROLES.items() if role.side == side), gap=4)
    rows = pager.rows(lambda: store.box.miniatures(side), partial(_row, store))
    return group(panel(column(caps(heading), adders, rows, gap=10)))


def miniatures_screen(device: Device) -> Make:
    store = Store(device)
    pagers = {side: Pager(f"{side}s", 30) for side in _SIDES}

    async def play(game: str) -> None:
        pack = store.box.packs[game]
        if sum(bool(pack.of(kind)) for kind in pack.kinds) < len(_SIDES):
            raise BadInput("A game needs a defender and a monster. Tap a role to add one.")
        await device.go(f"/new/{game}/{store.key(game)}")

    def others() -> int:
        packs = store.box.packs.values()
        return sum(not is_miniature(key) for p in packs for kind in p.kinds for key in p.of(kind))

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
        )

    return make
