"""What the two monkeys share: where they start, and what they leave alone."""

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder

AREAS = (*GAMES.ids, "workshop", "campaigns")
# These wait for a file dialog, open the game to the network, start minutes of work, or end the app.
SPARED = (
    "Import a file",
    "Restore",
    "Back up",
    "Export as",
    "Download",
    "Invite",
    "Forecast",
    "Quit",
)
BROKEN = ("could not be drawn", "Something went wrong", "Error running app")
_SKIRMISH = "/new/free-table/preset-free-table/skirmish"  # the template that has warbands
_MOST_TAPS_AWAY = 12
_TAPS_PER_PRESET = 60
_TAPS_PER_GAME = 250


class Leash:
    """Lets a monkey wander, but brings it back, so that most taps fall in its own area."""

    def __init__(self, area, chance):
        self.area = area
        self.chance = chance
        self.taps_away = 0
        self.start = f"/new/{area}" if area in GAMES else f"/{area}"
        if area == "free-table":
            self.start = chance.choice((self.start, _SKIRMISH))

    @property
    def has_strayed(self):
        return self.taps_away > _MOST_TAPS_AWAY

    def pull(self, route, tap):
        """Return the route to go to before this tap, counted from 0, or None to stay."""
        in_workshop = self.area == "workshop"
        if route.startswith("/game/" if self.area in GAMES else self.start):
            self.taps_away = 0
        else:
            self.taps_away += 1
        if in_workshop and (tap + 1) % _TAPS_PER_PRESET == 0:
            return f"/workshop/preset-{self.chance.choice(sorted(presets(GAMES)))}"
        is_elsewhere = self.has_strayed and route != self.start
        if is_elsewhere or (tap + 1) % _TAPS_PER_GAME == 0:
            self.taps_away = 0
            return self.start
        return None

    def hurries(self):
        """Return whether to tap the gold button, without which no game gets far."""
        return self.has_strayed or self.chance.random() < 0.2


async def everything_reopens(records, open_folder=None):
    """Assert that all that was saved loads cleanly, and return the number of games.

    Given the `open_folder` that saved it, also assert that what loads is what that holds.
    """
    data_folder = await DataFolder.open(GAMES, records)
    assert not data_folder.notices
    for listing in data_folder.games():
        open_game = await data_folder.game(listing.id)
        assert not listing.problem and not open_game.journal.notice
        if open_folder:
            assert open_game.state == (await open_folder.game(listing.id)).state
    assert not any(saved.problem for saved in data_folder.campaigns.saved())
    if open_folder:
        assert data_folder.library.packs == open_folder.library.packs
        assert data_folder.campaigns.readable() == open_folder.campaigns.readable()
    return len(data_folder.games())
