"""The whole attack chart."""

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.theme import LOOKS, Tone
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import CENTRE, column, row
from ...content.profiles import CHART, chart

_TONES: dict[int, Tone] = {2: "good", 3: "info", 4: "plain", 5: "gold", 6: "bad"}
_VALUES = range(CHART.least, CHART.most + 1)


def _cell(words: str, tone: Tone) -> ft.Control:
    look = LOOKS[tone]
    figure = text(words, 14, look.ink, bold=tone == "bare", lines=1)
    return ft.Container(
        figure, bgcolor=look.fill, height=32, border_radius=6, alignment=CENTRE, expand=True
    )


def _row(defender: int) -> ft.Control:
    needs = [chart(attacker, defender) for attacker in _VALUES]
    cells = row(_cell(str(defender), "bare"), *(_cell(f"{n}+", _TONES[n]) for n in needs), gap=2)
    spoken = f"Defender {defender}: " + ", ".join(f"{need}+" for need in needs)
    return ft.Semantics(content=cells, label=spoken, container=True, exclude_semantics=True)


def open_chart(device: Device) -> None:
    def make() -> ft.Control:
        head = row(_cell("", "bare"), *(_cell(str(value), "bare") for value in _VALUES), gap=2)
        return column(
            caps("Attacker across, defender down", theme.GOLD),
            column(head, *map(_row, _VALUES), gap=2),
            note("To hit: attack against defence. To wound: strength against toughness."),
        )

    device.open("Attack chart", make, 480)
