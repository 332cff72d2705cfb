"""The designs for a lane whose road divides into paths.

Each takes a plot that is at least as long as it is broad, and returns its roads and where it would
like terrain. That is mostly between the paths, so that no one tower sees them all.
A *track* is the line along which one path runs while the paths are apart.
"""

from collections.abc import Sequence
from itertools import cycle, pairwise

from .geometry import corners_only
from .model import SIGHT_BLOCKERS
from .plots import PATH_GAP, Design, Plot
from .roads import Sketch
from .scenery import Patch


def _tracks(paths: int, room: int, widest_gap: int) -> list[int]:
    """Return where the paths run side by side: evenly spaced, about the middle of this room."""
    gap = min(widest_gap, (room - 2 * PATH_GAP) // (paths - 1) // PATH_GAP * PATH_GAP)
    gap = max(PATH_GAP, gap)
    first = (room - gap * (paths - 1)) // 2
    if first >= PATH_GAP:
        first = first // PATH_GAP * PATH_GAP
    return [first + gap * path for path in range(paths)]


def _with_room_across(plot: Plot, paths: int) -> Plot:
    """Return the plot, on its side if it is too narrow for the paths or better crossed."""
    is_narrow = plot.breadth < PATH_GAP * paths
    return plot.on_its_side() if is_narrow or plot.is_better_crossed else plot


def _between_tracks(tracks: Sequence[int], middle: float, length: float) -> list[Patch]:
    """Return a patch between each two tracks, staggered about this far along the plot."""
    patches = []
    shifts = cycle((-length / 3, length / 3)) if len(tracks) > 2 else cycle((0.0,))
    for (upper, lower), kind, shift in zip(pairwise(tracks), cycle(SIGHT_BLOCKERS), shifts):
        if lower - upper >= 3 * PATH_GAP or length < 6:
            size = (length, (lower - upper) / 3)
            patches.append(Patch(kind, (middle + shift, (upper + lower) / 2), size))
    return patches


def _corners(plot: Plot) -> list[Patch]:
    """Return patches towards the plot's corners, which the roads leave empty."""
    side = min(plot.length, plot.breadth) / 5
    return [
        Patch("woods", (plot.length * 0.1, plot.breadth * 0.85), (side, side)),
        Patch("ruins", (plot.length * 0.9, plot.breadth * 0.15), (side, side)),
    ]


def fork(plot: Plot, paths: int) -> Sketch:
    """Sketch a road that fans out into paths of much the same length, which then meet again."""
    plot = _with_room_across(plot, paths)
    tracks = _tracks(paths, plot.breadth, widest_gap=18 if paths == 2 else 9)
    middle = plot.rounded((tracks[0] + tracks[-1]) / 2)
    # A wide fan is made shorter, since its outer paths have further to go.
    is_wide = tracks[-1] - tracks[0] > 30
    end = min(plot.right, 36 if is_wide else 42)
    split = plot.margin
    slope = max(plot.step, (end - split) // 4 // plot.step * plot.step)
    join = end - plot.step
    roads = []
    for track in tracks:
        side_by_side = [(split + slope, track), (join - slope, track)]
        points = [(0, middle), (split, middle), *side_by_side, (join, middle), (end, middle)]
        roads.append(corners_only(points))
    patches = _between_tracks(tracks, (split + join) / 2, (join - split) / 3)
    return Design(plot, roads), patches + _corners(plot)


def streets(plot: Plot, paths: int) -> Sketch:
    """Sketch a town: each path takes another street between two avenues, so all are as long."""
    plot = _with_room_across(plot, paths)
    tracks = _tracks(paths, plot.breadth, widest_gap=18 if plot.length <= 36 else 12)
    near = plot.margin
    far = plot.right - plot.margin
    start = (0, tracks[0])
    end = (plot.right, tracks[-1])
    roads = [
        corners_only([start, (near, start[1]), (near, track), (far, track), (far, end[1]), end])
        for track in tracks
    ]
    houses = _between_tracks(tracks, (near + far) / 2, (far - near) / 3)
    patches = [house._replace(kind="ruins") for house in houses]
    return Design(plot, roads), patches + _corners(plot)


def detours(plot: Plot, paths: int) -> Sketch:
    """Sketch a short cut, and paths that go ever further round."""
    lead_in = 6 if plot.length >= PATH_GAP * paths + 9 else 0  # so that the short cut is a walk
    tracks = _tracks(paths, plot.length - lead_in, widest_gap=18 if paths == 2 else 12)
    tracks = [lead_in + track for track in tracks]
    top = max(plot.margin, plot.rounded(plot.breadth / 5))
    bottom = min(plot.bottom, plot.rounded(plot.breadth * 4 / 5))
    end = (min(plot.margin, tracks[0]), bottom)
    roads = [corners_only([(0, top), (track, top), (track, bottom), end]) for track in tracks]
    across = _between_tracks(tracks, (top + bottom) / 2, (bottom - top) / 3)
    patches = [Patch(patch.kind, patch.middle[::-1], patch.size[::-1]) for patch in across]
    side = plot.breadth / 5
    patches.append(Patch("rocks", (0, plot.breadth / 2), (side, side)))
    patches.append(Patch("woods", (plot.length, plot.breadth / 2), (side, side * 1.5)))
    return Design(plot, roads), patches
