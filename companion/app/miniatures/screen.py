"""The My miniatures screen: a row for each kind of miniature, under the roles that add one."""

from functools import partial

import flet as ft

from companion.app.miniatures.dialogs import count_stepper, open_adding, open_details
from companion.app.miniatures.gear import gear_names
from companion.app.miniatures.importing import import_buttons
from companion.app.miniatures.store import Store
from companion.app.miniatures.threats import threat_panel
from companion.defence.box.shoebox import Shoebox
from companion.engine.content.miniatures import references
from companion.engine.content.roles import ROLES, SIDES, Side
from companion.engine.errors import BadInput
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import art, caps, note, text, titled
from companion.ui.widgets.layout import CENTRED, column, group, grow, pad, panel, row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.widgets.paging import Pager
from companion.ui.workshop.appearance import portrait_button
from companion.ui.workshop.edits import recent_changes_button


def _about(box: Shoebox, key: str) -> str:
    """Describe a miniature, as in "Runner, refined, not in Four-Phase"."""
    role = box.miniature(key).role
    if role is None:
        phrases = ["Refined"]
    elif box.refined_in(key):
        phrases = [role.capitalize(), "refined"]
    else:
        phrases = [role.capitalize()]
    phrases += [f"not in {box.games[game].name}" for game in box.lacking_from(key)]
    return ", ".join(phrases)


def _row(store: Store, key: str) -> ft.Control:
    device = store.device

    def owned() -> str:
        models = store.box.miniature(key).models
        return "Any" if models is None else f"×{models}"

    def gear() -> str:
        return gear_names(store.box.miniature(key))

    def build(name: str) -> ft.Control:
        portrait = portrait_button(
            device,
            f"Picture of {name}",
            lambda: store.box.miniature(key).appearance,
            lambda icon: store.change(key, icon=icon),
            lambda colour: store.change(key, colour=colour),
            lambda photo: store.change(key, photo=photo),
        )
        holding = text(gear, 13, theme.GOLD, visible=lambda: bool(gear()))
        title = grow(column(titled(name, lambda: _about(store.box, key)), holding, gap=0))
        if device.layout == "phone":  # there, the count is changed in the details
            caption = row(title, text(owned, 20, display=True))
            stepper = None
        else:
            caption = row(title)
            stepper = count_stepper(store, key, name)
        details = partial(open_details, store, key)
        card = card_button(caption, details, padding=pad(12, 6), expand=True)
        return row(portrait, card, stepper, gap=6)

    return live(lambda: store.box.miniature(key).name, build)


def _add_button(store: Store, role: str) -> ft.Control:
    name = text(role.capitalize(), 14, lines=1, fitted=True, semantics_label=f"New {role}")
    picture = art(ROLES[role].icon, 36, theme.GOLD)
    content = column(picture, name, gap=2, horizontal_alignment=CENTRED)
    return card_button(content, partial(open_adding, store, role), padding=pad(0, 8), expand=True)


def _side_panel(store: Store, side: Side, pager: Pager) -> ft.Control:
    """Draw the defenders or the monsters, under a button for each of their roles."""

    def heading() -> str:
        owned = store.box.owned(side)
        return f"{side.capitalize()}s: {owned:,}" if owned else f"{side.capitalize()}s"

    add_buttons = [_add_button(store, key) for key, role in ROLES.items() if role.side == side]
    rows = pager.rows(lambda: store.box.ids(side), partial(_row, store))
    return group(panel(column(caps(heading), row(*add_buttons, gap=4), rows, gap=10)))


def _workshop_profiles(box: Shoebox) -> int:
    """Count the profiles in these collections that belong to no miniature, nor upgrade one."""
    number = 0
    for pack in box.packs.values():
        profiles = sum(len(pack.of(kind)) for kind in pack.kinds)
        upgrades = sum(len(pack.bases(kind)) for kind in pack.kinds)
        number += profiles - upgrades - len(references(pack))
    return number


async def _play(store: Store, game: str) -> None:
    """Go to the set-up of a game with these miniatures, if there are some on both sides."""
    pack = store.box.packs.get(game)
    filled_kinds = [kind for kind in pack.kinds if pack.of(kind)] if pack else []
    if len(filled_kinds) < len(SIDES):
        raise BadInput("A game needs a defender and a monster. Tap a role to add one.")
    await store.device.go(f"/new/{game}/{store.box.keys[game]}")


def miniatures_screen(device: Device) -> Build:
    store = Store(device)
    pagers = {side: Pager(f"{side}s", size=30) for side in SIDES}

    def about_other_profiles() -> str:
        profiles = count(_workshop_profiles(store.box), "profile")
        return f"Also in these collections: {profiles} from the workshop."

    def build() -> ft.Control:
        defenders = _side_panel(store, "defender", pagers["defender"])
        monsters = _side_panel(store, "monster", pagers["monster"])
        play_buttons = [
            button(f"Play {game.name}", partial(_play, store, key), "solid", height=56, expand=True)
            for key, game in store.games.items()
        ]
        return page(
            device,
            "My miniatures",
            note("Tap a role to add a miniature, or add a whole list.", 15),
            import_buttons(store),
            *(threat_panel(store, game) for game in store.games),
            side_by_side(device, [defenders], [monsters]),
            when(lambda: _workshop_profiles(store.box), lambda: note(about_other_profiles)),
            footer=row(*play_buttons),
            most=1140,
            tool=recent_changes_button(device),
        )

    return build
