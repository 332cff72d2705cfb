"""A bare Flet counter: the quickest that any tap can be on this machine."""

import sys

import flet as ft
import flet_web.fastapi
import uvicorn


def main(page):
    def counter(identifier, make):
        count = ft.Text("0", size=22, color="black")

        def add(_):
            count.value = str(int(count.value) + 1)
            count.update()

        return ft.Semantics(identifier=identifier, container=True, content=make(count, add))

    page.theme_mode = ft.ThemeMode.LIGHT
    page.add(
        counter("counter", lambda count, add: ft.Button(count, on_click=add)),
        # With no ripple, which delays the picture.
        counter("plain", lambda count, add: ft.Container(count, on_click=add, padding=24)),
    )


if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
