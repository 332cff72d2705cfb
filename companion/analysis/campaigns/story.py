"""Laying out a campaign's story, from the creeps that a collection can field.

The creeps are dealt out among the evenings from the weakest to the strongest, and the dearest is
kept back as the boss. Each evening has a *star*, which its story names. The composer is told to
lead that evening's last wave with it, so the story is true whatever else the waves hold.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from companion.defence.campaign.model import Chapter
from companion.defence.tuning import Foe
from . import lines

_SHUFFLE = 1.3  # a creep may be dealt as if it were this many times stronger or weaker
_FIRST_SHARE = 0.5  # of the kinds of creep, which the first evening has
_CHOICE_OF_STARS = 2
_FULL_EVENING = 12  # miniatures; the first evening takes more kinds until it has so many
_BARE_EVENING = 3  # miniatures; if the others have fewer, the boss cannot be kept back


class Billing(NamedTuple):
    """Who comes on one evening."""

    newcomers: tuple[Foe, ...]
    star: Foe
    is_star_new: bool  # it cannot have come before, even as another's child


def suggested_name(seed: int) -> str:
    """Return a name for a new campaign."""
    return Random(f"name/{seed}").choice(lines.CAMPAIGN_NAMES)


def lay_out(foes: Sequence[Foe], evenings: int, seed: int) -> tuple[Chapter, ...]:
    """Return the chapters of a story about these creeps, of which there is at least one."""
    chance = Random(f"foes/{seed}")
    *lesser, boss = sorted(foes, key=_rank)
    dealt = _dealt(lesser, boss, evenings, chance)
    return _told(_billings(dealt, _stars(dealt, boss, chance)), seed)


def retold(chapters: Sequence[Chapter], foes: dict[str, Foe], seed: int) -> tuple[Chapter, ...]:
    """Return the same story, told of its creeps as they are in `foes`, which has all by id."""
    dealt = [[foes[key] for key in chapter.foes] for chapter in chapters]
    stars = [foes[chapter.star] for chapter in chapters]
    return _told(_billings(dealt, stars), seed)


def _rank(foe: Foe) -> tuple[int, float, str]:
    return foe.creep.value, foe.strength, foe.id


def _miniatures(foes: Sequence[Foe]) -> int:
    return sum(foe.creep.models or _FULL_EVENING for foe in foes)


def _dealt(lesser: Sequence[Foe], boss: Foe, evenings: int, chance: Random) -> list[list[Foe]]:
    """Return the creeps that each evening brings in. A small collection leaves some with none."""
    # A creep that carries the boss would bring it on too soon.
    others = [foe for foe in lesser if boss.id not in foe.descendants]
    if not others or _miniatures(others) < _BARE_EVENING <= _miniatures([boss]):
        return [[*others, boss], *([] for _ in range(evenings - 1))]
    others.sort(key=lambda foe: foe.strength * _SHUFFLE ** chance.uniform(-1, 1))
    middle_evenings = evenings - 2
    first = max(1, round(_FIRST_SHARE * len(others)))
    while first < len(others) and _miniatures(others[:first]) < _FULL_EVENING:
        first += 1
    later = others[first:]
    # Where there are too few to go round, the earlier evenings are served first.
    shares = min(middle_evenings, len(later))
    ends = [len(later) * share // shares for share in range(1, shares + 1)]
    middle = [later[start:end] for start, end in pairwise([0, *ends])]
    middle += [[] for _ in range(middle_evenings - shares)]
    return [others[:first], *middle, [boss]]


def _stars(dealt: Sequence[Sequence[Foe]], boss: Foe, chance: Random) -> list[Foe]:
    """Return each evening's star: one of its dearest newcomers, or with none, the star before."""
    stars: list[Foe] = []
    for newcomers in dealt:
        if boss in newcomers:
            stars.append(boss)
        elif newcomers:
            stars.append(chance.choice(sorted(newcomers, key=_rank)[-_CHOICE_OF_STARS:]))
        else:
            stars.append(stars[-1])
    return stars


def _billings(dealt: Sequence[Sequence[Foe]], stars: Sequence[Foe]) -> list[Billing]:
    billings = []
    met: set[str] = set()
    for newcomers, star in zip(dealt, stars, strict=True):
        billings.append(Billing(tuple(newcomers), star, is_star_new=star.id not in met))
        for foe in newcomers:
            met |= {foe.id, *foe.descendants}
    return billings


class _Teller:
    """Draws titles and sentences, and never the same one twice."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(f"story/{seed}")
        self._used: set[str] = set()

    def unused(self, choices: Sequence[str]) -> list[str]:
        return [choice for choice in choices if choice not in self._used]

    def draw(self, choices: Sequence[str]) -> str:
        drawn = self._chance.choice(self.unused(choices))
        self._used.add(drawn)
        return drawn

    def lines_for(self, billing: Billing) -> lines.Lines:
        """Return the lines that suit an evening's star, and are not used up."""
        if not billing.is_star_new:
            return lines.FAMILIAR
        for threat, fitting in lines.BY_THREAT.items():
            if threat in billing.star.threats:
                return fitting if self.unused(fitting.sentences) else lines.NEWCOMER
        return lines.NEWCOMER


def _told(billings: Sequence[Billing], seed: int) -> tuple[Chapter, ...]:
    """Return a chapter for each billing, with its title and its story."""
    teller = _Teller(seed)
    chapters = []
    for number, billing in enumerate(billings, 1):
        titles, on_the_star = teller.lines_for(billing)
        scenes: Sequence[str] = lines.MIDDLE_SCENES
        if number == 1:
            titles, scenes = lines.OPENING
        elif number == len(billings):
            titles, scenes = lines.FINALE
            on_the_star = lines.BOSS if billing.is_star_new else lines.FAMILIAR_BOSS
        scene = teller.draw(scenes)
        warning = teller.draw(on_the_star).format(billing.star.creep.name)
        chapter = Chapter(
            title=teller.draw(titles),
            story=f"{scene} {warning}",
            foes=tuple(foe.id for foe in billing.newcomers),
            star=billing.star.id,
        )
        chapters.append(chapter)
    return tuple(chapters)
