"""The dialogs of My miniatures: one adds a miniature, and one has its details.

A role, such as runner, and gear, such as armour, give a miniature its stats in each defence. It is
"refined" once those stats have been changed in the workshop.
"""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.app.miniatures.gear import gear_about, gear_pictures, gear_question, gear_strip
from companion.app.miniatures.store import Store
from companion.engine import limits
from companion.engine.content.appearance import COLOURS, Appearance
from companion.engine.content.gear import fitted, toggled
from companion.engine.content.icon_search import suggest_icon
from companion.engine.content.likeness import gear_for
from companion.engine.content.miniatures import Miniature, ReferringProfile, miniature_id
from companion.engine.content.packs import singular
from companion.engine.content.roles import ROLES, Side
from companion.engine.model import clean_name
from companion.engine.numbering import name_apart
from companion.engine.words import fold
from companion.ui.drafts import DialogDraftKeeper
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
from companion.ui.workshop.edits import clear_undo_offer

_USUAL_COUNTS = (*range(1, 11), 12, 15, 16, 20)
# On a screen shorter than this, a keyboard leaves room for only one row of gear.
_TALL_SCREEN = 700


def open_adding(store: Store, role: str) -> None:
    """Open the dialog for a new miniature. Its name is typed, and a tap on its count adds it."""
    device = store.device
    typed = Var("")
    has_picked = Var(False)  # until a picture is tapped, the gear follows the name
    picked: Var[tuple[str, ...]] = Var(())
    draft = DialogDraftKeeper(
        device, "miniature", role, name=typed, has_picked=has_picked, gear=picked
    )
    preferred_colour = "blue" if ROLES[role].side == "defender" else COLOURS[0]
    colour = spare_colour(preferred_colour, store.box.miniatures())
    key = miniature_id(new_seed())

    def appearance() -> Appearance:
        return Appearance(suggest_icon(typed()) or ROLES[role].icon, colour)

    def suggested() -> tuple[str, ...]:
        return gear_for(typed(), role)

    def gear() -> tuple[str, ...]:
        return fitted(role, picked()) if has_picked() else suggested()

    def pick(piece: str) -> None:
        picked.set(toggled(role, gear(), piece))
        has_picked.set(True)

    async def add(models: int) -> None:
        taken = {fold(miniature.name) for miniature in store.box.miniatures()}
        name = clean_name(typed().strip() or name_apart(role.capitalize(), taken))
        icon = appearance().icon
        miniature = Miniature(
            name=name, models=models, role=role, gear=gear(), icon=icon, colour=colour
        )
        await draft.close_after(partial(store.add, key, miniature))

    def count_button(models: int) -> ft.Control:
        tap = partial(add, models)
        return button(str(models), tap, "plain", name=f"Add {models}", size=20, expand=True)

    def ask_for_count() -> None:
        number_pad(device, "how many", start=0, change=add, least=1, most=limits.COUNTER)

    def build() -> ft.Control:
        field = focused(device, text_field("Name", typed, typed.set))
        counts = [count_button(models) for models in _USUAL_COUNTS]
        other = button("Other", ask_for_count, name="Another number", size=14, expand=True)
        portrait = live(appearance, partial(badge, size=52))
        if device.height < _TALL_SCREEN:
            pictures = gear_strip(role, suggested, gear, pick)
        else:
            pictures = gear_pictures(role, gear, pick)
        return column(
            draft.notice(),
            row(portrait, grow(field), gap=12, vertical_alignment=TOP),
            pictures,
            # One line whatever it says, so that the counts stay where they are.
            note(lambda: gear_about(role, gear()), 13, lines=1),
            text("How many do you own?", 16),
            *in_rows([*counts, other], across=5, gap=4),
            gap=4,
        )

    clear_undo_offer(device)
    device.open(f"New {role}", build, width=420)


def count_stepper(store: Store, key: str, name: str) -> ft.Control:
    """Return the stepper for how many of a miniature are owned."""
    return owned_stepper(
        store.device,
        f"{name} owned",
        lambda: store.box.miniature(key).models,
        lambda models: store.change(key, models=models),
    )


def _in_game(store: Store, key: str, game: str) -> ft.Control:
    """Show a miniature's price in one defence, how its gear plays there, and a way to refine it."""
    title = store.games[game].name

    def remarks() -> str:
        reference = store.box.references(key).get(game)
        if reference is None:
            return ""
        return " ".join(store.games[game].outfitting.remarks(store.box.packs[game], reference))

    def build(reference: ReferringProfile | None) -> ft.Control:
        if reference is None:
            put_back = button("Put back", partial(store.put_back, key), name=f"Put back in {title}")
            return labelled(title, put_back, "Not in this game")
        place = f"{store.box.keys[game]}/{reference.kind}/{quote(reference.key, safe='')}"
        refine = partial(store.device.go, f"/workshop/{place}")
        refine_button = button("Refine", refine, name=f"Refine in {title}")
        item = store.box.packs[game].item(singular(reference.kind), reference.profile)
        priced = labelled(title, refine_button, item.price.capitalize())
        return column(priced, note(remarks, 13, visible=lambda: bool(remarks())), gap=2)

    return live(lambda: store.box.references(key).get(game), build)


def _gear(store: Store, key: str, side: Side) -> ft.Control:
    """Show a miniature's gear as pictures that change it. One with no role has none."""

    def build(role: str | None) -> ft.Control | None:
        if role is None or ROLES[role].side != side:
            return None

        def held() -> tuple[str, ...]:
            return fitted(role, store.box.miniature(key).gear)

        return column(
            text(gear_question(role), 16),
            gear_pictures(role, held, partial(store.toggle_gear, key)),
            note(lambda: gear_about(role, held()), 13),
        )

    return live(lambda: store.box.miniature(key).role, build)


def open_details(store: Store, key: str) -> None:
    """Open the dialog with all that a miniature's row has no room for."""
    device = store.device
    side = store.box.side(key)

    def name() -> str:
        return store.box.miniature(key).name

    def role() -> str | None:
        return store.box.miniature(key).role

    async def pick_role(picked: str | None) -> None:
        if picked is None:
            return
        # Its own role, picked again, gives a refined miniature the usual stats and upgrades.
        if picked != role() or store.box.refined_in(key) or store.box.lacks_upgrades(key):
            await store.give_role(key, picked)

    def rename() -> None:
        ask_text(device, "Rename", "Name", name(), lambda typed: store.change(key, name=typed))

    def build() -> ft.Control:
        roles: dict[str | None, str] = {
            role_id: role_id.capitalize() for role_id in ROLES if ROLES[role_id].side == side
        }
        delete = partial(store.delete, key)
        return column(
            labelled("How many", count_stepper(store, key, "miniatures")),
            choice("Role", roles, role, pick_role),
            _gear(store, key, side),
            *(_in_game(store, key, game) for game in store.games),
            row(
                button("Rename", rename, picture=ft.Icons.EDIT_OUTLINED, expand=True),
                button("Delete", delete, picture=ft.Icons.DELETE_OUTLINE, expand=True),
            ),
            gap=14,
        )

    device.open(name, build, width=460, while_=lambda: store.box.references(key))
