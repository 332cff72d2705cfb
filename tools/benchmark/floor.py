"""A bare Flet counter: the quickest that any tap can be on this machine."""

import sys

import flet as ft
import flet_web.fastapi
import uvicorn


def main(page):
    count = ft.Text("0")

    def add(_):
        count.value = str(int(count.value) + 1)
        count.update()

    page.add(
        ft.Semantics(identifier="counter", container=True, content=ft.Button(count, on_click=add))
    )


if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
