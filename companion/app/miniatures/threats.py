"""The panel of My miniatures that names a threat with no answer, and offers one."""

from functools import lru_cache, partial

import flet as ft

from companion.app.miniatures.store import Store
from companion.defence.box.shoebox import Shoebox
from companion.defence.box.threats import Unanswered
from companion.engine.errors import BadInput
from companion.engine.library.contents import Contents
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, group, panel
from companion.ui.workshop.edits import apply_edit


def _mended(collection: str, unanswered: Unanswered, contents: Contents) -> Contents:
    if collection not in contents.packs:
        raise BadInput("That collection has been deleted.")
    return contents.with_packs({collection: unanswered.mend(contents.packs[collection])})


async def _take_offer(store: Store, game_id: str, unanswered: Unanswered) -> None:
    collection = store.box.keys[game_id]
    change = partial(_mended, collection, unanswered)
    edit = Edit(unanswered.outcome, change, Subject(collection), undoable=True)
    await apply_edit(store.device, edit)


def threat_panel(store: Store, game_id: str) -> ft.Control:
    """Return the panel for one defence, which takes no room while every monster has an answer."""
    game = store.games[game_id]

    @lru_cache(maxsize=1)  # it is asked after every tap, and the box is new only after an edit
    def find(box: Shoebox) -> Unanswered | None:
        pack = box.packs.get(game_id)
        return game.tuning.unanswered(pack) if pack else None

    def content(unanswered: Unanswered | None) -> ft.Control | None:
        if unanswered is None:
            return None
        take_offer = once(partial(_take_offer, store, game_id, unanswered))
        # A card grows to hold a long name, where a button would cut it off.
        label = text(unanswered.offer, 15, theme.GOLD, centred=True)
        offer = card_button(label, take_offer, bgcolor=theme.LOOKS["gold"].fill, padding=14)
        lines = column(
            text(unanswered.threat, 17, theme.GOLD, bold=True),
            note(f"That is in {game.name}. The answer needs no new miniature.", 14),
            offer,
        )
        return group(panel(lines), identifier="threat")

    return live(lambda: find(store.box), content)
