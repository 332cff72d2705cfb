"""Finding controls of one kind on a screen with no browser, and typing into it."""

import flet as ft


def children(node):
    """Return the controls that lie directly inside this one."""
    inside = (getattr(node, "content", None), *getattr(node, "controls", ()))
    return [child for child in inside if isinstance(child, ft.Control)]


def controls(node, kind):
    """Yield every control of that class at or under `node`, visible or not."""
    if isinstance(node, kind):
        yield node
    for child in children(node):
        yield from controls(child, kind)


async def type_in(ui, label, value):
    """Replace the text of the first field with that label, and let the screen answer."""
    field = next(f for f in controls(ui.page.controls[0], ft.TextField) if f.label == label)
    field.value = value
    await ui.session.dispatch_event(field._i, "change", value)
    await ui.settle()
