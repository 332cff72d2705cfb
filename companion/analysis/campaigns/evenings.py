"""Composing a campaign's next evening.

An evening is an ordinary made game (`tuning`), for the players who came, with their heroes, from
the creeps that the story has brought in so far. It draws on the collection as it is today, so that
new miniatures join in. If that cannot play the evening, it draws on the campaign's own copy.

Creeps that are no match for the heroes harden. Only the evening's own game has them so.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.analysis.forecast import BANDS
from companion.analysis.running import Runner, Slicer
from companion.analysis.tuning import Star, Tuned, Tuner, Wish
from companion.analysis.tuning.box import Box
from companion.defence.campaign.evening import Evening
from companion.defence.campaign.model import Campaign
from companion.defence.campaign.stakes import challenge_of
from companion.defence.campaign.standing import CampaignStanding
from companion.defence.definition import AnyDefence
from companion.defence.maps.geometry import Size
from companion.defence.scenario import WaveScenario
from companion.defence.tuning import Foe
from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.length import Length
from companion.engine.model import clean_name
from companion.engine.odds import percent
from companion.engine.rules.state import Outcome
from companion.engine.words import fold
from . import story
from .making import box_of


class _Source(NamedTuple):
    """The profiles from which an evening is composed."""

    pack: BasePack
    foes: dict[str, Foe]  # all that it can field, by id
    remark: str = ""  # what the players should know of it


class EveningComposer:
    """The search for a campaign's next evening, which a screen can watch as it does a `Tuner`."""

    def __init__(
        self,
        game: AnyDefence,
        campaign: Campaign,
        standing: CampaignStanding,
        live_pack: BasePack | None,
        players: Sequence[str],
        table: Size,
        seed: int,
    ) -> None:
        """Prepare the search, or raise `BadInput`. A deleted collection has no `live_pack`."""
        if not standing.next:
            raise BadInput(_why_no_evening(standing))
        self.game = game
        self.players = _checked_players(players)
        own = _own_copy(game, campaign)
        source = _source(game, campaign, standing.next.number, own, live_pack)
        self.evening = _as_told_of(source, standing.next, campaign, own)
        self.challenge = challenge_of(self.evening)
        self.left_out = source.remark  # a sentence, if the collection is not all in use
        self.pack = _with_heroes(game, source.pack, standing)
        creeps = _creeps(campaign, self.evening.number, source, own)
        base = game.scenario_type(
            name=self.evening.title,
            description=self.evening.story,
            # Listed, so that a tower which the collection has lost is not on sale for its hero.
            towers=tuple(source.pack.of("towers")),
            heroes=standing.heroes,
            **{game.scenario_type.wave_kind: creeps},
        )
        chapter = campaign.chapters[self.evening.number - 1]
        wish = Wish(
            difficulty=self.challenge.difficulty,
            waves=self.challenge.waves,
            players=self.players,
            seed=seed,
            table=table,
            star=Star(chapter.star, is_boss=self.evening.number == self.evening.out_of),
        )
        self._tuner = Tuner(game, self.pack, wish, base=game.tuning.prepared(base, self.players))

    @property
    def played(self) -> int:
        return self._tuner.played

    @property
    def progress(self) -> float:
        return self._tuner.progress

    @property
    def doing(self) -> str:
        return self._tuner.doing

    async def run(self, runner: Runner, slicer: Slicer | None = None) -> Tuned:
        """Compose the evening, and return it with the forecast that confirms it.

        If its creeps have hardened, `pack` has them so from then on, and `evening` says that.
        """
        tuned = await self._tuner.run(runner, slicer)
        # The usual estimate knows nothing of heroes or of hardened creeps.
        tuned = tuned._replace(length=Length(round(tuned.forecast.turns.median)))
        if tuned.hardening > 1:
            self.pack = tuned.job.pack
            house_rule = self.game.tuning.hardening_in_words(tuned.hardening)
            self.evening = self.evening.replace(house_rule=house_rule)
        if not tuned.why_not:
            return tuned
        return tuned._replace(why_not=self._why_not(tuned.forecast.win_rate))

    def opening(self, scenario: WaveScenario, seed: int, app_dice: bool) -> Outcome[Any]:
        """Return the start of the evening's game, from the scenario that `run` made."""
        pack = self.pack
        if self.evening.house_rule:
            pack = _noting(self.evening.house_rule, pack, scenario.wave_kind)
        outcome = self.game.begin(pack, scenario, self.players, seed, app_dice)
        state = outcome.state.replace(evening=self.evening, description=self.evening.description)
        return outcome._replace(state=state)

    def _why_not(self, win_rate: float) -> str:
        """Say how the evening missed its band.

        The tuner's own sentence blames the collection, of which an evening has only a part.
        """
        least, most = BANDS[self.challenge.difficulty]
        level = self.challenge.difficulty.capitalize()
        missed = (
            f"No game that was tried came out {level} ({percent(least)} to {percent(most)} won)."
        )
        if win_rate > most:
            return f"{missed} This is the nearest, and it is easier than that."
        return f"{missed} This is the nearest, and it is harder than that."


def _noting(house_rule: str, pack: BasePack, kind: str) -> BasePack:
    """Return the pack with a house rule at the head of the note of each profile of this kind.

    A hardened creep's card then says why it is not the usual one, wherever it is shown or printed.
    """
    noted = {}
    for key, profile in pack.of(kind).items():
        note = f"House rule: {house_rule} {profile.note}"
        noted[key] = profile.replace(note=note[: limits.NOTE_LENGTH].strip())
    return pack.with_profiles(kind, noted)


def _why_no_evening(standing: CampaignStanding) -> str:
    if standing.ending:
        return "This campaign is over."
    assert standing.latest
    return f"Evening {standing.latest.evening.number} is still being played."


def _checked_players(players: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(clean_name, players))
    if not 1 <= len(names) <= limits.PLAYERS:
        raise BadInput(f"An evening has from 1 to {limits.PLAYERS} players.")
    if len(set(map(fold, names))) < len(names):
        raise BadInput("Two players have the same name.")
    return names


def _by_id(box: Box) -> dict[str, Foe]:
    return {foe.id: foe for foe in box.foes}


def _own_copy(game: AnyDefence, campaign: Campaign) -> _Source:
    """Return the campaign's own copy of its collection, which must have the story's creeps."""
    foes = _by_id(box_of(game, campaign.pack))
    for chapter in campaign.chapters:
        if not foes.keys() >= {chapter.star, *chapter.foes}:
            raise BadInput(
                f"This campaign is damaged: “{chapter.title}” calls for a creep that it lacks."
            )
    return _Source(campaign.pack, foes)


def _source(
    game: AnyDefence, campaign: Campaign, number: int, own: _Source, live_pack: BasePack | None
) -> _Source:
    """Return the collection as it is today if it can play this evening, or else the own copy."""
    fallback = "This evening uses the miniatures that the campaign began with."
    if live_pack is None:
        return own._replace(remark=f"The collection is gone. {fallback}")
    try:
        box = box_of(game, live_pack)
    except BadInput as error:
        return own._replace(remark=f"The collection cannot make a game. {error} {fallback}")
    foes = _by_id(box)
    star = own.foes[campaign.chapters[number - 1].star]
    if star.id not in foes:
        lost = f"The story calls for “{star.creep.name}”, which the collection cannot field."
        return own._replace(remark=f"{lost} {fallback}")
    return _Source(live_pack.replace(scenarios={}), foes, box.left_out)


def _as_told_of(source: _Source, evening: Evening, campaign: Campaign, own: _Source) -> Evening:
    """Return the evening, with its story told anew if its star has changed in name or nature."""
    index = evening.number - 1
    before = own.foes[campaign.chapters[index].star]
    today = source.foes[before.id]
    if (today.creep.name, today.threats) == (before.creep.name, before.threats):
        return evening
    chapter = story.retold(campaign.chapters, {**own.foes, today.id: today}, campaign.seed)[index]
    return evening.replace(title=chapter.title, story=chapter.story)


def _creeps(campaign: Campaign, number: int, source: _Source, own: _Source) -> tuple[str, ...]:
    """Return the ids of the creeps that may come on an evening.

    They are those of the story so far, and any that the collection has gained, unless one would
    outdo the boss or bring it on too soon.
    """
    so_far = {key for chapter in campaign.chapters[:number] for key in chapter.foes}
    boss_id = campaign.chapters[-1].star
    boss = source.foes.get(boss_id) or own.foes[boss_id]
    star = campaign.chapters[number - 1].star

    def may_come(foe: Foe) -> bool:
        if foe.id == star:
            return True
        if boss.id in foe.descendants:
            return False
        if foe.id in own.foes:
            return foe.id in so_far
        return foe.creep.value <= boss.creep.value

    return tuple(sorted(key for key, foe in source.foes.items() if may_come(foe)))


def _with_heroes(game: AnyDefence, pack: BasePack, standing: CampaignStanding) -> BasePack:
    """Return the pack with the profile of every hero, which the collection may have lost."""
    for honour in standing.honours:
        if kept := honour.kept:
            pack = game.heroes.with_profile_from(pack, kept.hero.profile, kept.kept_in)
    return pack
