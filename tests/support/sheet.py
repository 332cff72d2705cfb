"""Taps on the turn sheet with no browser. In Chromium, use `Tablet.hit` and `Tablet.hold`."""


def cell_id(tower, number, way=""):
    """Return the identifier of a cell. `tower` is a letter, or the id of a column with none."""
    return f"hit-{tower}-{number}-{way}" if way else f"hit-{tower}-{number}"


def _button(ui, identifier):
    return next((b for b in ui.buttons() if b.parent.identifier == identifier), None)


async def cell(ui, tower, number, way=""):
    """Return a cell's button, tapping its tower first if another's cells are in view."""
    await ui.settle()
    identifier = cell_id(tower, number, way)
    if _button(ui, identifier) is None:
        await ui.tap(f"Tower {tower} ")
    found = _button(ui, identifier)
    assert found, f"no cell {identifier}"
    return found


async def hit(ui, tower, number, way=""):
    """Tap the cell of this tower and the creep with this number."""
    await ui.click(await cell(ui, tower, number, way))


async def hold(ui, button):
    """Press a button and keep the finger there."""
    await ui.session.dispatch_event(button._i, "long_press", None)
    await ui.settle()


async def open_details(ui, number):
    """Hold the row of the creep with this number, which opens its details."""
    await ui.settle()
    await hold(ui, _button(ui, f"creep-{number}"))
