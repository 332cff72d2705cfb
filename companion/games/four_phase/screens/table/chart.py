"""The whole attack chart."""

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.theme import LOOKS, Tone
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import CENTRE, column, row
from ...content.profiles import CHART, chart

_TONE_OF_NEED: dict[int, Tone] = {2: "good", 3: "info", 4: "plain", 5: "gold", 6: "bad"}
_STAT_VALUES = range(CHART.least, CHART.most + 1)


def _cell(label: str, tone: Tone) -> ft.Control:
    """Return one cell of the chart. A heading has the tone "bare"."""
    look = LOOKS[tone]
    figure = text(label, 14, look.ink, bold=tone == "bare", lines=1)
    return ft.Container(
        figure, bgcolor=look.fill, height=32, border_radius=6, alignment=CENTRE, expand=True
    )


def _row(defender: int) -> ft.Control:
    needs = [chart(attacker, defender) for attacker in _STAT_VALUES]
    cells = [_cell(f"{need}+", _TONE_OF_NEED[need]) for need in needs]
    spoken_needs = ", ".join(f"{need}+" for need in needs)
    return ft.Semantics(
        content=row(_cell(str(defender), "bare"), *cells, gap=2),
        label=f"Defender {defender}: {spoken_needs}",
        container=True,
        exclude_semantics=True,
    )


def _whole_chart() -> ft.Control:
    attackers = [_cell(str(attacker), "bare") for attacker in _STAT_VALUES]
    headings = row(_cell("", "bare"), *attackers, gap=2)
    return column(
        caps("Attacker across, defender down", theme.GOLD),
        column(headings, *map(_row, _STAT_VALUES), gap=2),
        note("To hit: attack against defence. To wound: strength against toughness."),
    )


def open_chart(device: Device) -> None:
    device.open("Attack chart", _whole_chart, width=480)
