"""What deleting a game, a collection or a profile means to the campaigns that use it."""

from collections.abc import Iterator, Sequence

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.model import Campaign
from companion.engine.content.packs import BasePack
from companion.engine.library.contents import Contents
from companion.engine.library.reach import Reached
from companion.engine.words import fold, some
from companion.session.data_folder import DataFolder
from companion.session.listings import GameListing


def on_deleting_game(data_folder: DataFolder, game: GameListing) -> list[str]:
    """Return the sentences on what a game's campaign loses with it, or none if it has none."""
    campaign = data_folder.campaigns.find(game.campaign)
    if campaign is None:
        return []
    other_evenings = {
        other.evening
        for other in data_folder.games()
        if other.campaign == campaign.id and other.id != game.id
    }
    if game.evening in other_evenings:
        outcome = "That evening has another game, which stays, so it will not be played again."
    elif max(other_evenings, default=0) > game.evening:
        outcome = (
            "The campaign will pass over that evening, and its kills will leave the honours."
            " Later games stay as they are."
        )
    else:
        outcome = "That evening will be played again, with the heroes as they were before it."
    return [
        f"{game.name} is evening {game.evening} of the campaign {campaign.name}.",
        outcome,
        "Restoring it from the bin takes this back.",
    ]


def campaigns_reached(data_folder: DataFolder, after: Contents) -> list[Reached]:
    """List what each campaign does about all that the library would lose in becoming `after`."""
    reached = []
    for campaign in data_folder.campaigns.readable():
        old = data_folder.library.packs.get(campaign.collection)
        new = after.packs.get(campaign.collection)
        if old is None or new is old or old.game != campaign.game:
            continue
        games = [game for game in data_folder.games() if game.campaign == campaign.id]
        for sentence in _on_losing(campaign, games, old, new):
            reached.append(Reached(f"the campaign {campaign.name}", campaign.name, sentence))
    return reached


def _heroes(games: Sequence[GameListing]) -> list[Hero]:
    """Return the hero that each player of a campaign's games last kept."""
    in_order = sorted(games, key=lambda game: (game.evening, game.time))
    by_player = {fold(hero.player): hero for game in in_order for hero in game.heroes}
    return [by_player[player] for player in sorted(by_player)]


def _names_lost(old: BasePack, new: BasePack) -> dict[str, str]:
    """Return the name of each profile that is in `old` and not in `new`, by its id."""
    return {
        key: profile.name
        for kind in old.kinds
        for key, profile in old.of(kind).items()
        if key not in new.of(kind)
    }


def _on_losing(
    campaign: Campaign, games: Sequence[GameListing], old: BasePack, new: BasePack | None
) -> Iterator[str]:
    """Yield what a campaign does when its collection becomes `new`, or is deleted (None)."""
    evenings_begun = max((game.evening for game in games), default=0)
    to_come = campaign.chapters[evenings_begun:]
    if not to_come:
        if new is None or _names_lost(old, new):
            yield f"It drew on {old.name}, but has no evening to come, and stays as it is."
        return
    if new is None:
        yield f"It draws on {old.name}, and will play from the copy that it took at its start."
        return
    lost = _names_lost(old, new)
    stars = {chapter.star for chapter in to_come}
    if in_story := [name for key, name in lost.items() if key in stars]:
        yield (
            f"Its story calls for {some(in_story, 5)}. Such an evening will use the miniatures"
            " that the campaign began with."
        )
    if others := [name for key, name in lost.items() if key not in stars]:
        yield f"It draws on {old.name}, and will go on without {some(others, 5)}."
    for hero in _heroes(games):
        if hero.profile in lost:
            yield f"{hero.name}, the hero of {hero.player}, stays as it is."
