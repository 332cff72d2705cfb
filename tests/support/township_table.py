"""Township's table screen, with no browser."""

from tests.support.browser.drive import TABLET
from tests.support.host_and_guests import evening, part, shown
from tests.support.saved_games import play
from tests.support.township import bead_counts


async def at_table(town, *actions, size=TABLET):
    """Open the game after these actions, and return its host and the game master's screen."""
    host = await evening(town.opening, "township")
    await play(host.open_game, *actions)
    return host, await host.device(None, f"/game/{host.open_game.id}", size)


def spoken_label(ui, identifier):
    """Return what a screen reader says for the part with this identifier."""
    control = part(ui, identifier)
    if control.parent.label:
        return control.parent.label
    while not hasattr(control, "label"):
        control = control.content
    return control.label


async def taps(ui, *names):
    """Tap each named button in turn. A number is that face on the pad of a real die."""
    for name in names:
        await ui.tap(f"Die shows {name}" if isinstance(name, int) else name)


async def tap_parts(ui, *identifiers):
    """Tap the part with each of these identifiers in turn."""
    for identifier in identifiers:
        await ui.click(part(ui, identifier))


def cells(host, player):
    return bead_counts(host.open_game.state, player)


def is_turned(control):
    """Say whether this control, or any that holds it, is turned to face the far player."""
    while control:
        if getattr(control, "rotate", 0):
            return True
        control = control.parent
    return False


async def settled_text(ui):
    """Return the screen's text once it has caught up with the game."""
    await ui.settle()
    return shown(ui)


def primary_label(ui):
    return ui.name(part(ui, "primary"))
