"""Township's table screen, with no browser."""

from tests.support.browser.drive import TABLET
from tests.support.host_and_guests import evening, part, shown
from tests.support.saved_games import play


async def at_table(town, *actions, size=TABLET):
    at = await evening(town.opening, "township")
    await play(at.open_game, *actions)
    return at, await at.device(None, f"/game/{at.open_game.id}", size)


def label(ui, identifier):
    control = part(ui, identifier)
    if control.parent.label:
        return control.parent.label
    while not hasattr(control, "label"):
        control = control.content
    return control.label


async def taps(ui, *names):
    for name in names:
        await ui.tap(f"Die shows {name}" if isinstance(name, int) else name)


async def parts(ui, *identifiers):
    for identifier in identifiers:
        await ui.click(part(ui, identifier))


def cells(at, player):
    return {tuple(some.cell): some.count for some in at.open_game.state.sides[player].abacus.held()}


async def said(ui):
    await ui.settle()
    return shown(ui)


def primary(ui):
    return ui.name(part(ui, "primary"))
