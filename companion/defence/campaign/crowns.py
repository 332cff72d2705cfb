"""Which towers are shown with a crown."""

from typing import Any

from companion.defence.campaign.claims import is_hero
from companion.defence.campaign.heroes import HeroRules
from companion.defence.play import DefenceState


def crowned(rules: HeroRules[Any, Any, Any], game: DefenceState[Any]) -> set[str]:
    """Return the ids of the heroes' towers. After a campaign's game, those that are being kept."""
    if not (game.evening and game.result):
        return {key for key in game.structures if is_hero(game, key)}
    kept = [rules.kept(game, player) for player in rules.players(game)]
    return {option.tower for option in kept if option and option.tower}
