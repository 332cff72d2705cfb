"""Making a campaign from a collection."""

from companion.analysis.tuning.box import Box
from companion.defence.campaign.evening import Difficulty
from companion.defence.campaign.model import EVENINGS, Campaign
from companion.defence.definition import AnyDefence
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.model import clean_name
from . import story


def new_campaign(
    game: AnyDefence,
    pack: BasePack,
    *,
    id: str,
    name: str,
    collection: str,
    evenings: int,
    difficulty: Difficulty,
    seed: int,
) -> Campaign:
    """Lay out a campaign. Raises `BadInput`, with the cause, if the pack cannot make a game."""
    fewest, most = EVENINGS
    if not fewest <= evenings <= most:
        raise BadInput(f"A campaign has from {fewest} to {most} evenings.")
    own_copy = pack.replace(scenarios={})
    return Campaign(
        id=id,
        name=clean_name(name),
        collection=collection,
        pack=own_copy,
        chapters=story.lay_out(box_of(game, own_copy).foes, evenings, seed),
        difficulty=difficulty,
        seed=seed,
    )


def box_of(game: AnyDefence, pack: BasePack) -> Box:
    """Return all that a pack can field, or raise `BadInput` if it makes no game."""
    return Box(game, pack, game.tuning.prepared(game.scenario_type(name=pack.name), ("Player",)))
