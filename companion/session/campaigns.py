"""Finding a campaign's games, from which its standing is worked out."""

from contextlib import suppress
from typing import Any

from companion.defence.campaign.standing import CampaignStanding, PlayedGame, standing
from companion.defence.definition import DefenceDefinition
from companion.engine.errors import CompanionError
from companion.session.data_folder import DataFolder
from companion.session.listings import GameListing
from companion.session.open_game import OpenGame
from companion.storage.campaigns import Campaigns


def place_in_campaign(campaigns: Campaigns, game: GameListing) -> str:
    """Return which evening of which campaign a game is, or "" if it has no campaign here."""
    campaign = campaigns.find(game.campaign)
    return f"Evening {game.evening} of {campaign.name}" if campaign else ""


async def standing_of(data_folder: DataFolder, campaign_id: str) -> CampaignStanding:
    """Return how a campaign stands. Raises `Unreadable` if it has gone or cannot be read."""
    games = await games_of(data_folder, campaign_id)
    campaign = data_folder.campaigns.get(campaign_id)
    defence = data_folder.definitions[campaign.game]
    assert isinstance(defence, DefenceDefinition)
    played = [PlayedGame(game.id, game.journal.timeline.time, game.state) for game in games]
    return standing(defence, campaign, played)


async def games_of(data_folder: DataFolder, campaign_id: str) -> list[OpenGame[Any]]:
    """Open a campaign's games, the latest first.

    A restore can leave an earlier point of a game beside the game itself. That one is left out,
    whatever the clocks of the two devices said.
    """
    games = []
    for listing in data_folder.games():
        if listing.campaign == campaign_id:
            with suppress(CompanionError):  # the list of games says what is wrong with it
                games.append(await data_folder.game(listing.id))
    return [game for game in games if not any(_is_further_on(other, game) for other in games)]


def _is_further_on(game: OpenGame[Any], earlier: OpenGame[Any]) -> bool:
    """Return whether a game went through every action, undo and redo of another, and then more."""
    began_alike = game.journal.header == earlier.journal.header
    return began_alike and game.journal.timeline.ids > earlier.journal.timeline.ids
