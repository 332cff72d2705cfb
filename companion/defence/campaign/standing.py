"""How a campaign stands. It is worked out from its games each time, so it cannot go stale.

The campaign has got as far as the latest evening that has a game, and goes on once that has a
result. An earlier evening with no game has been deleted, and is passed over.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from companion.defence.definition import AnyDefence
from companion.defence.play import DefenceState
from companion.engine.rules.state import Result
from companion.engine.words import count, fold
from .evening import Evening
from .hero import Hero
from .honours import Honour, HonoursBoard
from .model import Campaign

Status = Literal["to come", "in play", "won", "lost", "deleted"]

_STATUSES: dict[Result | None, Status] = {None: "in play", "victory": "won", "defeat": "lost"}


class PlayedGame(NamedTuple):
    """A stored game, as far as a campaign needs to know it."""

    id: str
    time: float  # when it was last played
    state: DefenceState[Any]


class EveningStanding(NamedTuple):
    """One evening of a campaign, played or not."""

    evening: Evening  # its game's own, if it has a game
    status: Status
    game: str = ""  # the id of the game that counts for it, or "" if it has none
    players: tuple[str, ...] = ()  # everybody who took part


class CampaignStanding(NamedTuple):
    """All that a campaign's games say of it."""

    evenings: tuple[EveningStanding, ...]  # one for each chapter
    honours: tuple[Honour, ...]
    next: Evening | None  # None while the latest evening is in play, and after the last
    ending: str  # how the campaign ended, or "" if it has not

    @property
    def latest(self) -> EveningStanding | None:
        """The latest evening that has a game, or None if none has."""
        return next((each for each in reversed(self.evenings) if each.game), None)

    @property
    def tonight(self) -> EveningStanding | None:
        """The evening that is to be begun or continued, or None if the campaign is over."""
        if self.next:
            return self.evenings[self.next.number - 1]
        return None if self.ending else self.latest

    @property
    def heroes(self) -> tuple[Hero, ...]:
        """The hero of everybody who has one."""
        return tuple(honour.kept.hero for honour in self.honours if honour.kept)

    def has_reached(self, evening: EveningStanding) -> bool:
        """Return whether the story has got as far as an evening, so that it spoils nothing."""
        return evening.status != "to come" or evening is self.tonight

    def honour_of(self, name: str) -> Honour | None:
        """Return a player's line on the honours board, or None if they are new."""
        return next((each for each in self.honours if fold(each.name) == fold(name)), None)


def standing(game: AnyDefence, campaign: Campaign, games: Iterable[PlayedGame]) -> CampaignStanding:
    """Return how a campaign stands. Games that are none of its evenings are ignored."""
    by_number = _counting_games(game, campaign, games)
    latest = max(by_number, default=0)
    board = HonoursBoard(game)
    evenings: list[EveningStanding] = []
    result: Result | None = None  # of the evening before
    for number in range(1, len(campaign.chapters) + 1):
        played = by_number.get(number)
        if not played:
            evening = _evening(campaign, number, after=result)
            evenings.append(EveningStanding(evening, "deleted" if number < latest else "to come"))
            result = None
            continue
        state = played.state
        assert state.evening
        result = game.rules.summary(state).result  # the first, if the players have played on
        if evenings and evenings[-1].status == "deleted":
            board.add_waiting_heroes(state)
        board.add(state, is_settled=result is not None or number < latest)
        names = {fold(each.name): each.name for each in game.heroes.participants(state)}
        players = tuple(names.values())
        evenings.append(EveningStanding(state.evening, _STATUSES[result], played.id, players))

    is_in_play = latest > 0 and evenings[latest - 1].status == "in play"
    can_go_on = latest < len(evenings) and not is_in_play
    following = evenings[latest].evening if can_go_on else None
    return CampaignStanding(tuple(evenings), board.honours, following, _ending(evenings))


def _counting_games(
    game: AnyDefence, campaign: Campaign, games: Iterable[PlayedGame]
) -> dict[int, PlayedGame]:
    """Return the game that counts for each evening that has any, by the evening's number.

    Of two that claim one evening, a finished one counts, so that a stray tap in a half-played copy
    cannot set the campaign back. Otherwise it is the one that was played last.
    """

    def precedence(played: PlayedGame) -> tuple[bool, float, str]:
        is_finished = game.rules.summary(played.state).result is not None
        return is_finished, played.time, played.id

    by_number = {}
    for played in sorted(games, key=precedence):
        evening = played.state.evening
        if evening and evening.campaign == campaign.id and evening.number <= len(campaign.chapters):
            by_number[evening.number] = played
    return by_number


def _evening(campaign: Campaign, number: int, after: Result | None) -> Evening:
    chapter = campaign.chapters[number - 1]
    return Evening(
        campaign=campaign.id,
        number=number,
        out_of=len(campaign.chapters),
        title=chapter.title,
        story=chapter.story,
        after=after,
        difficulty=campaign.difficulty,
    )


def _ending(evenings: Sequence[EveningStanding]) -> str:
    """Say how the campaign ended, which its last evening decides. Return "" if it has not."""
    statuses = [each.status for each in evenings]
    won = statuses.count("won")
    finished = won + statuses.count("lost")
    if statuses[-1] == "won":
        outcome = "The last assault is broken, and the campaign is won."
    elif statuses[-1] == "lost":
        outcome = "The line gives way on the last evening, and the campaign is lost."
    else:
        return ""
    if finished == len(evenings):
        return f"{outcome} You won {won} of its {finished} evenings."
    return f"{outcome} You won {won} of the {count(finished, 'evening')} with a result on record."
