"""Finding controls of one kind on a screen with no browser, and typing into it."""

import flet as ft


def controls(node, kind):
    if isinstance(node, kind):
        yield node
    for child in (getattr(node, "content", None), *getattr(node, "controls", ())):
        if isinstance(child, ft.Control):
            yield from controls(child, kind)


async def type_in(ui, label, value):
    field = next(f for f in controls(ui.page.controls[0], ft.TextField) if f.label == label)
    field.value = value
    await ui.session.dispatch_event(field._i, "change", value)
    await ui.settle()
