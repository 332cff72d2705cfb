"""A bare Flet counter: the quickest that any tap can be on this machine."""

import sys
from functools import partial

import flet as ft
import flet_web.fastapi
import uvicorn

from companion.ui.reactive import batch


def counter(identifier, make_button):
    """Return a number that goes up when it is tapped. `make_button` wraps its text."""
    text = ft.Text("0", size=22, color="black")

    def add_one(_event):
        text.value = str(int(text.value) + 1)
        text.update()

    button = make_button(text, on_click=add_one)
    return ft.Semantics(identifier=identifier, container=True, content=button)


def main(page):
    page.theme_mode = ft.ThemeMode.LIGHT
    page.add(
        counter("counter", ft.Button),
        # With no ripple, which delays the picture.
        counter("plain", partial(ft.Container, padding=24)),
    )
    batch.answer_echoes(page)  # the driver waits for them between taps


if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
