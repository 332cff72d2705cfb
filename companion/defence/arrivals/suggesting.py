"""What each line of a list would be as a miniature: its side, role, gear and portrait.

What the user or the list states comes first, then what the name and the weapons suggest, and last
what the numbers do.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.defence.box.shoebox import Shoebox, kind_of
from companion.defence.definition import AnyDefence
from companion.engine.content.appearance import COLOURS
from companion.engine.content.icon_search import suggest_icon, words_of
from companion.engine.content.likeness import gear_for, likeness, role_for
from companion.engine.content.miniatures import Miniature, MiniatureProfile
from companion.engine.content.packs import BasePack
from companion.engine.content.roles import ROLES, SIDES, Side
from companion.engine.numbering import name_apart
from companion.engine.sheets.results import LineResult, TakenFor
from companion.engine.words import fold

_FEW = 3  # models; any more are rank and file
_ROLE_OF_A_FEW: dict[Side, str] = {"defender": "gunner", "monster": "brute"}
_ROLE_OF_MANY: dict[Side, str] = {"defender": "archer", "monster": "grunt"}
# What a profile says of its miniature, as against what it does in play.
_NOT_STATS = {*Miniature.model_fields, "miniature", "note", "scale"}


class Arrival(NamedTuple):
    """One kind of miniature on a list, which one line or several give."""

    miniature: Miniature  # with the list's count, and always with a role
    side: Side
    lines: Sequence[LineResult]
    kind: str  # the table of the list's pack that holds its profile, such as "creeps"
    key: str  # its profile's id there
    keeps_stats: bool  # whether that profile is used as it is, in the game that it was read for
    owned: Miniature | None  # the one of this name that is in the box already
    are_sentries: bool = False  # whether these are a few of the unit before, which has their lines


def side_of_kind(game: AnyDefence, kind: str) -> Side | None:
    """Return the side of a kind of profile, given in the singular. A trap or a gate has none."""
    return next((side for side in SIDES if kind_of(game, side) == f"{kind}s"), None)


def ids_by_name(box: Shoebox) -> dict[str, str]:
    """Return the id of each miniature in the box, by its folded name."""
    return {fold(box.miniature(key).name): key for side in SIDES for key in box.ids(side)}


def with_roles(
    game: AnyDefence, pack: BasePack, lines: Iterable[LineResult], roles: Mapping[str, str]
) -> BasePack:
    """Return a list's pack, with a role's stats for each line that has one in `roles`, by place."""
    tables = {kind: dict(pack.of(kind)) for kind in pack.kinds}
    for line in lines:
        role = roles.get(line.place)
        if role is None or side_of_kind(game, line.kind) != ROLES[role].side:
            continue
        listed = pack.of(f"{line.kind}s")[line.key]
        stats = type(listed).model_fields.keys() - _NOT_STATS
        profile = listed.with_stats_of(game.roles[role])
        tables[f"{line.kind}s"][line.key] = profile.stating(stats | listed.model_fields_set)
    return pack.replace(**tables)


def arrivals(
    box: Shoebox, pack: BasePack, lines: Collection[LineResult], roles: Mapping[str, str]
) -> list[Arrival]:
    """Return the miniatures on a list, in its order.

    `pack` is what its `lines` made, and `roles` are those that the user has chosen, by place.
    """
    game = box.games[pack.game]
    by_profile: dict[tuple[str, str], list[LineResult]] = {}
    for line in lines:
        if line.taken_for is TakenFor.PROFILE and side_of_kind(game, line.kind):
            by_profile.setdefault((f"{line.kind}s", line.key), []).append(line)
    suggester = _Suggester(box, pack, roles, _usual_side(box, lines))
    return [suggester.arrival(kind, key, same) for (kind, key), same in by_profile.items()]


def weapons_on(lines: Sequence[LineResult]) -> list[str]:
    return [weapon for line in lines for weapon in line.weapons]


def _evident_side(lines: Sequence[LineResult]) -> Side | None:
    """Return the side that these lines of one miniature state or suggest, if they do."""
    stated = next((line.side for line in lines if line.side), None)
    return stated or likeness(lines[0].name, weapons_on(lines)).side


def _usual_side(box: Shoebox, lines: Iterable[LineResult]) -> Side:
    """Return the side for a name that says nothing.

    That is the side which the box still lacks, or else the one that most other names suggest.
    The user's choices do not count, so that correcting one line moves no other.
    """
    stocked = [side for side in SIDES if box.ids(side)]
    if stocked == ["monster"]:
        return "defender"
    if stocked == ["defender"]:
        return "monster"
    sides = Counter(
        likeness(line.name, line.weapons).side
        for line in lines
        if line.taken_for in (TakenFor.PROFILE, TakenFor.LEFT_OUT)
    )
    return "defender" if sides["defender"] > sides["monster"] else "monster"


def _price(pack: BasePack, kind: str, profile: MiniatureProfile) -> int:
    """Return what a tower costs, or a creep's power. `kind` is in the singular."""
    facts = pack.item(kind, profile).facts
    price = facts.get("cost", facts.get("value"))
    assert isinstance(price, int)
    return price


class _Suggester:
    """Makes the arrivals of one list in turn, so that their names and colours differ."""

    def __init__(
        self,
        box: Shoebox,
        pack: BasePack,
        roles: Mapping[str, str],
        usual_side: Side,
    ) -> None:
        self._game = box.games[pack.game]
        self._pack = pack
        self._roles = roles
        self._usual_side = usual_side
        self._owned = {
            name: (box.miniature(key), box.side(key)) for name, key in ids_by_name(box).items()
        }
        self._colour_uses = Counter(miniature.colour for miniature in box.miniatures())
        self._names: set[str] = set()  # folded
        # The upgrades and children of others, on whose stats those others' prices rest.
        self._linked = {
            (kind, link)
            for kind in pack.kinds
            for profile in pack.of(kind).values()
            for link in profile.links
        }
        self._role_prices = {
            role: _price(pack, kind_of(self._game, ROLES[role].side).removesuffix("s"), usual)
            for role, usual in self._game.roles.items()
        }

    def arrival(self, kind: str, key: str, lines: Sequence[LineResult]) -> Arrival:
        profile = self._pack.of(kind)[key]
        name = name_apart(profile.name, self._names)  # a tower and a creep may share one
        self._names.add(fold(name))
        chosen = next((self._roles[ln.place] for ln in lines if ln.place in self._roles), None)
        has_stats = chosen is None and any(line.has_stats for line in lines)
        keeps_stats = has_stats or (kind, key) in self._linked
        owned, side = self._owned.get(fold(name), (None, None))
        if keeps_stats:
            side = side_of_kind(self._game, lines[0].kind)
        side = side or _evident_side(lines) or self._usual_side

        weapons = weapons_on(lines)
        if chosen and ROLES[chosen].side == side:
            role = chosen
        elif keeps_stats:
            role = self._role_for_stats(profile, lines, side)
        else:
            role = role_for(name, side, weapons) or role_for_count(profile.models, side)
        miniature = Miniature(
            name=name,
            models=profile.models,
            icon=_icon(profile, role),
            colour=owned.colour if owned else self._colour(profile),
        )
        miniature = miniature.outfitted(role, gear_for(name, role, weapons))
        return Arrival(miniature, side, lines, kind, key, keeps_stats, owned)

    def _role_for_stats(
        self, profile: MiniatureProfile, lines: Sequence[LineResult], side: Side
    ) -> str:
        """Return the role that a profile with its own stats is to have in the other defence."""
        price = _price(self._pack, lines[0].kind, profile)
        on_side = [role for role in ROLES if ROLES[role].side == side]
        nearest = min(on_side, key=lambda role: abs(self._role_prices[role] - price))
        if side == "monster":  # its power says more than its name does
            return self._game.role_with_stats_of(profile) or nearest
        return role_for(profile.name, side, weapons_on(lines)) or nearest

    def _colour(self, profile: MiniatureProfile) -> str:
        """Return the colour that the list or the name gives, or else the one that is least used."""
        if "colour" in profile.model_fields_set:
            colour = profile.colour
        else:
            least_used = min(COLOURS, key=lambda colour: self._colour_uses[colour])
            colour = next((word for word in words_of(profile.name) if word in COLOURS), least_used)
        self._colour_uses[colour] += 1
        return colour


def _icon(profile: MiniatureProfile, role: str) -> str:
    """Return the icon that the list gives, or else the name's, or else the role's."""
    if "icon" in profile.model_fields_set:
        return profile.icon
    return suggest_icon(profile.name) or ROLES[role].icon


def role_for_count(models: int | None, side: Side) -> str:
    if models is not None and models <= _FEW:
        return _ROLE_OF_A_FEW[side]
    return _ROLE_OF_MANY[side]
