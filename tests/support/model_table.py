"""A table that knows no rule. It reads the words of each order, and makes itself so."""

import re
from collections import Counter

from companion.games.four_phase.rules.state import Game as FourPhase
from companion.games.free_table.rules.state import Game as FreeTable
from companion.games.point_buy.rules.state import Game as PointBuy
from companion.games.township.content.factions import ROLES

_DONE_BY_EYE = r"The ten units .*|.*platforms .*|.* has moved along .*|.* stands where it began .*"


class ModelTable:
    """Miniatures by the number or the letter on their base, each as its model and its markers."""

    def __init__(self, game):
        self.miniatures = {}
        self.piles = Counter()
        if not isinstance(game, PointBuy | FourPhase | FreeTable):
            self.miniatures = {name: (name, set()) for name in in_the_game(game)[0]}

    def obey(self, order, in_time=True):
        """Whoever reads `in_time` has placed a miniature before being told to mark it."""
        steps = {
            _DONE_BY_EYE: lambda: None,
            r"(At home|On the ground): (\d+) flags?(?: \(was \d+\))?": self._count,
            r"(.+, row \d+) \w+(, L\d): (\d+) beads?(?: \(was \d+\))?": self._slide,
            r"(.+) is off the table": self._remove,
            r"No miniature is (.+)": self._remove,
            r"(.+) is on the table(?:, (.+))?": self._place,
        }
        for pattern, step in steps.items():
            if found := re.fullmatch(pattern, order):
                step(*found.groups())
                return
        bare = r"has no markers|is upright, with no markers|is face up"
        found = re.fullmatch(rf"(.+?) (?:{bare}|is (.+))", order)
        assert found, f"nobody knows what to make of {order!r}"
        base, model = _base_and_model(found[1])
        assert not in_time or self.miniatures[base][0] == model, order
        self._place(*found.groups())

    def _place(self, name, markers):
        base, model = _base_and_model(name)
        self.miniatures[base] = model, set(re.split(", | and ", markers)) if markers else set()

    def _remove(self, name):
        self.miniatures.pop(_base_and_model(name)[0], None)

    def _count(self, pile, many):
        self.piles[pile] = int(many)

    def _slide(self, row, category, many):
        self._count(row + category, many)

    @property
    def held(self):
        return self.miniatures, +self.piles


def _base_and_model(name):
    if unit := re.fullmatch(r"(.+) (#\d+)", name):
        return unit[2], unit[1]
    if tower := re.fullmatch(r"(.+) \((?:(.+), )?([A-Z]+)\)", name):
        return tower[3], _unnumbered(tower[2] or tower[1])
    return name, name


def _unnumbered(name):
    return re.sub(r" \d+$", "", name)


def in_the_game(game):
    """What `ModelTable.held` should be, read straight from a game's state."""
    if isinstance(game, PointBuy):
        return _in_point_buy(game)
    if isinstance(game, FourPhase):
        return _in_four_phase(game)
    if isinstance(game, FreeTable):
        return _at_the_free_table(game)
    return _in_township(game)


def _in_a_defence(game, markers_of):
    found = {}
    for unit in game.units.values():
        found[f"#{unit.number}"] = game.profile_of(unit).name, markers_of(unit), unit.id
    for built in game.structures.values():
        found[built.letter] = _unnumbered(game.profile_of(built).name), markers_of(built), built.id
    return {
        base: (model, markers | {f"marked {named.name}" for named in game.markers.get(key, ())})
        for base, (model, markers, key) in found.items()
    }


def _in_point_buy(game):
    def markers_of(one):
        if one.id in game.towers:
            return {"stunned"} if one.stunned else set()
        markers = {key.replace("house:", "marked ") for key in one.statuses}
        if one.flag:
            markers.add("carrying a flag")
        if one.path:
            markers.add(f"on path {one.path}")
        return markers

    flags = Counter()
    if game.variant.goal == "flags":
        (lane,) = game.lanes.values()
        carried = sum(creep.flag for creep in game.creeps.values())
        flags.update(
            {"On the ground": lane.dropped, "At home": lane.lives - lane.dropped - carried}
        )
    return _in_a_defence(game, markers_of), +flags


def _in_four_phase(game):
    words = {
        "slow": 'slowed by {}"',
        "poison": "poisoned at strength {}",
        "knock-down": "on its back",
    }

    def markers_of(one):
        if one.id in game.buildings:
            return {f"level {one.level}"} if one.level > 1 else set()
        return {words[kind].format(marker.amount) for kind, marker in one.markers.items()}

    return _in_a_defence(game, markers_of), Counter()


def _at_the_free_table(game):
    found = {}
    for unit in game.units.values():
        markers = {f"marked {status.name}" for status in unit.statuses}
        if unit.level > 1:
            markers.add(f"level {unit.level}")
        found[f"#{unit.number}"] = unit.kind.name, markers
    return found, Counter()


def _in_township(game):
    found, beads = {}, Counter()
    for side in game.sides.values():
        for role in ROLES:
            name = side.faction.unit(role).name
            found[name] = name, {"flipped over"} if role in side.dead else set()
        for row, counts in enumerate(side.abacus.rows, 1):
            for category, many in enumerate(counts, 1):
                beads[f"{side.name}, row {row}, L{category}"] = many
    return found, +beads
