"""A campaign as a picture: a road that climbs a hill, with a stop for each evening."""

from itertools import pairwise

import flet as ft
import flet.canvas as cv

from companion.defence.campaign.model import Campaign
from companion.defence.campaign.standing import CampaignStanding, EveningStanding, Status
from companion.defence.definition import AnyDefence
from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.widgets.labels import art, badge, text
from companion.ui.widgets.layout import Size, square

Point = tuple[float, float]

_LARGEST_STOP = 56
_BOSS_IS_LARGER = 1.35
_MARGIN = 14
_HILL = "#59000000"
_RESULT_MARKS: dict[Status, tuple[str, theme.Tone]] = {
    "won": ("laurels-trophy", "solid"),
    "lost": ("death-skull", "bad"),
}


def _star(game: AnyDefence, campaign: Campaign, number: int) -> Appearance | None:
    """Return the portrait of the creep that an evening's story names."""
    creeps = campaign.pack.of(game.scenario_type.wave_kind)
    star = creeps.get(campaign.chapters[number - 1].star)
    return star.appearance if star else None


def _unknown_stop(emblem: Emblem, stop: EveningStanding, size: float) -> ft.Container:
    evening = stop.evening
    mark: ft.Control
    if evening.number == evening.out_of:
        mark = art("crowned-skull", size * 0.74, BANNER_INK)
    else:
        mark = text(str(evening.number), size * 0.45, BANNER_INK, display=True, fitted=True)
    box = square(mark, size, emblem.shade, radius=size * 0.18)
    box.border = theme.edge(ft.Colors.with_opacity(0.6, BANNER_INK))
    return box


def _result_mark(status: Status, corner: Point, size: float) -> ft.Control:
    picture, tone = _RESULT_MARKS[status]
    look = theme.LOOKS[tone]
    mark = square(art(picture, size * 0.76, look.ink), size, look.fill, radius=size / 2)
    mark.left = corner[0] - size * 0.65
    mark.top = corner[1] - size * 0.65
    return mark


def _ground(centres: list[Point], reached: int, box: Size, drop: float) -> ft.Control:
    """Draw the hill `drop` below the stops, and the road, which is solid as far as `reached`."""
    ridge = [(x, y + drop) for x, y in centres]
    outline = [(0, ridge[0][1]), *ridge, (box.width, ridge[-1][1]), (box.width, box.height)]
    hill = [cv.Path.MoveTo(0, box.height), *(cv.Path.LineTo(x, y) for x, y in outline)]
    shapes: list[cv.Shape] = [cv.Path(hill, ft.Paint(color=_HILL))]
    for leads_to, (start, end) in enumerate(pairwise(centres), start=2):
        dashes: list[float] | None = None if leads_to <= reached else [5, 6]
        paint = ft.Paint(color=BANNER_INK, stroke_width=3, stroke_dash_pattern=dashes)
        shapes.append(cv.Line(*start, *end, paint))
    return cv.Canvas(shapes, width=box.width, height=box.height)


def trail(
    game: AnyDefence, emblem: Emblem, campaign: Campaign, standing: CampaignStanding, box: Size
) -> ft.Control:
    """Draw the road in this box. The list of evenings says it all, so a screen reader skips it."""
    stops = standing.evenings
    size = min(_LARGEST_STOP, box.height * 0.4, box.width / len(stops) * 0.68)
    boss_size = size * _BOSS_IS_LARGER
    first_x = _MARGIN + size / 2
    last_x = box.width - _MARGIN - boss_size / 2
    lowest_y = box.height - _MARGIN - size / 2
    highest_y = 4 + boss_size / 2

    centres = []
    layers: list[ft.Control] = []
    for index, stop in enumerate(stops):
        share = index / (len(stops) - 1)
        x = first_x + (last_x - first_x) * share
        y = lowest_y + (highest_y - lowest_y) * share**1.5  # it steepens towards the boss
        centres.append((x, y))
        side = boss_size if stop is stops[-1] else size
        star = _star(game, campaign, stop.evening.number) if standing.has_reached(stop) else None
        picture = badge(star, side) if star else _unknown_stop(emblem, stop, side)
        if stop is standing.tonight:
            picture.shadow = ft.BoxShadow(spread_radius=4, color=theme.LOOKS["solid"].fill)
        picture.left = x - side / 2
        picture.top = y - side / 2
        layers.append(picture)
        if stop.status in _RESULT_MARKS:
            corner = (x + side / 2, y + side / 2)
            layers.append(_result_mark(stop.status, corner, max(20, size * 0.46)))

    reached = sum(standing.has_reached(stop) for stop in stops)
    ground = _ground(centres, reached, box, drop=size * 0.3)
    whole = ft.Stack([ground, *layers], width=box.width, height=box.height)
    return ft.Semantics(content=whole, exclude_semantics=True)
