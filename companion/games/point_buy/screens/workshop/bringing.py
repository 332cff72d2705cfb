"""The dialog that brings a profile into a game in progress."""

from urllib.parse import quote

from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.workshop.entries import LibraryEntry, library_entries
from companion.ui.workshop.routes import shortcuts
from ...content.profiles import Profile
from ...content.scenario import Pack
from ..profiles import pick_profile
from .profile_draft import bring_into_game
from .routes import WORKSHOP


def open_bring(device: Device, game_id: str) -> None:
    """Offer to build a profile for a game in progress, or to bring one from the library."""

    def bring(entry: LibraryEntry[Profile]) -> object:
        device.close()
        return bring_into_game(device, game_id, entry)

    def pick() -> None:
        pick_profile(device, "Bring into this game", library_entries(device, Pack), bring)

    device.open(
        "New profile",
        lambda: column(
            note("A tower goes on sale, and a creep joins the rolled waves."),
            *shortcuts(device, WORKSHOP, f"/{quote(game_id)}", expand=False),
            button("Pick one from the library", pick),
        ),
        400,
    )
