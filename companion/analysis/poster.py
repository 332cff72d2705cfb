"""What the picture of a game says, and the sentences that go with it. All is from its debrief."""

from datetime import date, datetime, tzinfo
from typing import NamedTuple

from companion.analysis.debrief import Debrief
from companion.defence.campaign.evening import Evening
from companion.engine.highlights import Feat, Highlights, Portrait
from companion.engine.words import listed


class Poster(NamedTuple):
    """All that is in a game's picture."""

    name: str  # the game's own
    game: str  # its kind, such as "Point-Buy Tower Defence"
    day: date
    occasion: str  # its campaign and evening, or "" if it has none
    highlights: Highlights

    @property
    def date_in_words(self) -> str:
        return f"{self.day.day} {self.day:%B %Y}"

    @property
    def photos(self) -> set[str]:
        """The ids of the photos that it shows."""
        pictured: list[Portrait | Feat] = [
            *self.highlights.gallery.portraits,
            *self.highlights.feats,
        ]
        return {part.appearance.photo for part in pictured if part.appearance.photo}

    @property
    def sentences(self) -> str:
        """A few lines to post beside the picture."""
        highlights = self.highlights
        verdict = highlights.verdict
        lines = [f"{listed(highlights.players)} played {self.name} on {self.date_in_words}."]
        if self.occasion:
            lines.append(f"{self.occasion}.")
        lines.append(f"{verdict.title}. {verdict.sentence}")
        lines += [feat.sentence for feat in highlights.feats]
        return "\n".join(lines)


def _occasion(evening: Evening | None, campaign_name: str) -> str:
    if evening is None:
        return ""
    if not campaign_name:
        return f"Evening {evening.number} of {evening.out_of}"
    return f"{campaign_name}, evening {evening.number} of {evening.out_of}"


def poster_of(story: Debrief, zone: tzinfo | None = None, campaign_name: str = "") -> Poster:
    """Return a game's poster, dated in this time `zone`, or with None in the machine's own.

    `campaign_name` is "" for a game with no campaign, or whose campaign has been deleted.
    """
    return Poster(
        name=story.name,
        game=story.game,
        day=datetime.fromtimestamp(story.played_at, zone).date(),
        occasion=_occasion(story.evening, campaign_name),
        highlights=story.highlights,
    )
