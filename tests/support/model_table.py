"""A table that knows no rule. It reads the words of each order, and makes itself so."""

import re
from collections import Counter

from companion.games.four_phase.rules.state import Game as FourPhase
from companion.games.free_table.rules.state import Game as FreeTable
from companion.games.point_buy.rules.state import Game as PointBuy
from companion.games.township.content.factions import ROLES

# Orders about where things stand, which the model does not keep.
_DONE_BY_EYE = r".* the ten units .*|.*platforms .*|Give .* its move .*|Put .* back where .*"


class ModelTable:
    """Miniatures by the number or the letter on their base, each as its model and its markers."""

    def __init__(self, game):
        self.miniatures = {}
        self.piles = Counter()
        if not isinstance(game, PointBuy | FourPhase | FreeTable):
            # Township's units are all on the table from the start.
            units, _ = in_the_game(game)
            self.miniatures = {name: (name, set()) for name in units}

    def obey(self, order, in_time=True):
        """Change the table as the order's text says.

        Whoever reads `in_time` has placed a miniature before being told to mark it.
        """
        steps = {
            _DONE_BY_EYE: lambda: None,
            r"(At home|On the ground): (\d+) flags?(?: \(was \d+\))?": self._count,
            r"(.+, row \d+) \w+(, L\d): (\d+) beads?(?: \(was \d+\))?": self._slide,
            r"Remove (.+)": self._remove,
            r"No miniature is (.+)": self._remove,
            r"Place (.+?(?:#\d+|[A-Z]\)))(?:, (.+))?": self._place,
        }
        for pattern, step in steps.items():
            if match := re.fullmatch(pattern, order):
                step(*match.groups())
                return
        bare = r"has no markers|is upright, with no markers|is face up"
        match = re.fullmatch(rf"(.+?) (?:{bare}|is (.+))", order)
        assert match, f"nobody knows what to make of {order!r}"
        name, markers = match.groups()
        if in_time:
            base, model = _base_and_model(name)
            model_on_table, _ = self.miniatures[base]
            assert model_on_table == model, order
        self._place(name, markers)

    def make_sure_of(self, name):
        """Place a miniature with no markers, unless it is there."""
        base, model = _base_and_model(name)
        if base not in self.miniatures or self.miniatures[base][0] != model:
            self._place(name, None)

    def _place(self, name, markers):
        base, model = _base_and_model(name)
        marker_set = set(re.split(", | and ", markers)) if markers else set()
        self.miniatures[base] = model, marker_set

    def _remove(self, name):
        base, _ = _base_and_model(name)
        self.miniatures.pop(base, None)

    def _count(self, pile, count):
        self.piles[pile] = int(count)

    def _slide(self, row, category, count):
        self._count(row + category, count)

    @property
    def held(self):
        """The miniatures, and the piles of flags or beads that are not empty."""
        return self.miniatures, +self.piles


def _base_and_model(name):
    """Split a name: "Orc #3" gives ("#3", "Orc"), and "Archer 2 (B)" gives ("B", "Archer")."""
    if unit := re.fullmatch(r"(.+) (#\d+)", name):
        return unit[2], unit[1]
    if tower := re.fullmatch(r"(.+) \((?:(.+), )?([A-Z]+)\)", name):
        return tower[3], _unnumbered(tower[2] or tower[1])
    return name, name


def _unnumbered(name):
    return re.sub(r" \d+$", "", name)


def in_the_game(game):
    """Return what `ModelTable.held` should be, read straight from a game's state."""
    if isinstance(game, PointBuy):
        return _in_point_buy(game)
    if isinstance(game, FourPhase):
        return _in_four_phase(game)
    if isinstance(game, FreeTable):
        return _at_the_free_table(game)
    return _in_township(game)


def _in_a_defence(game, markers_of):
    """Return a defence's miniatures. `markers_of` gives the markers that its own rules place."""

    def all_markers(piece):
        named = {f"marked {marker.name}" for marker in game.markers.get(piece.id, ())}
        return markers_of(piece) | named

    miniatures = {}
    for unit in game.units.values():
        miniatures[f"#{unit.number}"] = game.profile_of(unit).name, all_markers(unit)
    for structure in game.structures.values():
        model = _unnumbered(game.profile_of(structure).name)
        miniatures[structure.letter] = model, all_markers(structure)
    return miniatures


def _in_point_buy(game):
    def markers_of(piece):
        if piece.id in game.towers:
            return {"stunned"} if piece.stunned else set()
        markers = {key.replace("house:", "marked ") for key in piece.statuses}
        if piece.flag:
            markers.add("carrying a flag")
        if piece.path:
            markers.add(f"on path {piece.path}")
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

    def markers_of(piece):
        if piece.id in game.buildings:
            return {f"level {piece.level}"} if piece.level > 1 else set()
        return {words[kind].format(marker.amount) for kind, marker in piece.markers.items()}

    return _in_a_defence(game, markers_of), Counter()


def _at_the_free_table(game):
    miniatures = {}
    for unit in game.units.values():
        markers = {f"marked {status.name}" for status in unit.statuses}
        if unit.level > 1:
            markers.add(f"level {unit.level}")
        miniatures[f"#{unit.number}"] = unit.kind.name, markers
    return miniatures, Counter()


def _in_township(game):
    miniatures = {}
    beads = Counter()
    for side in game.sides.values():
        for role in ROLES:
            name = side.faction.unit(role).name
            miniatures[name] = name, {"flipped over"} if role in side.dead else set()
        for row, counts in enumerate(side.abacus.rows, 1):
            for category, count in enumerate(counts, 1):
                beads[f"{side.name}, row {row}, L{category}"] = count
    return miniatures, +beads
