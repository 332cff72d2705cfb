"""Waves that people choose: a commander's, and creeps bought for a rival."""

from collections.abc import Sequence

from companion.engine import limits
from companion.engine.errors import CannotAfford, OverLimit, Refused, WrongPhase, refuse
from companion.engine.words import count
from ...content.fetching import to_fetch
from .. import actions, waves
from ..combat import lives
from ..events import Sent
from ..play import Play
from ..state import Game


def on_offer(game: Game) -> list[str]:
    """Return the creeps that can be picked or sent, cheapest first."""
    profiles = game.roster.creeps
    owned = (key for key in game.plan.creeps if profiles[key].models != 0)
    return sorted(owned, key=lambda key: (profiles[key].value, profiles[key].name, key))


def worth(game: Game, queue: Sequence[str]) -> int:
    """Return the total value of these creeps, given by profile id."""
    return sum(game.roster.creeps[key].value for key in queue)


def affords(game: Game, player: str, profile: str) -> bool:
    return game.roster.creeps[profile].value <= game.purses[game.players[player].purse]


def why_not_pick(game: Game, queue: Sequence[str]) -> str:
    """Return why a commander cannot pick this wave, or "" if they can."""
    offered = on_offer(game)
    if not queue:
        return "A wave needs at least one creep."
    if not set(queue) <= set(offered):
        return "That creep is not on offer in this game."
    total = worth(game, queue)
    cheapest = game.roster.creeps[offered[0]].value
    if len(queue) == 1 and total == cheapest:
        return ""  # always allowed, so that there is some wave to pick
    power = game.power or 0
    if total > power:
        return f"That wave is worth {total}, and its power is {power}."
    if game.rules.miniatures == "fit":
        return _why_not_fit(game, queue)
    return ""


def _why_not_fit(game: Game, queue: Sequence[str]) -> str:
    """Return which miniatures are too few for a wave, or "" if there are enough."""
    for fetch in to_fetch(game.roster, queue):
        if not fetch.owned or fetch.needed <= fetch.owned:
            continue
        owned = f"{count(fetch.owned, 'miniature')} of {game.roster.creeps[fetch.id].name}"
        if fetch.children:
            return f"You own only {owned}, and with children the wave needs {fetch.needed}."
        return f"You own only {owned}."
    return ""


def pick_wave(play: Play, action: actions.PickWave) -> str:
    if not play.game.picking:
        raise WrongPhase("No wave is waiting for a commander to pick it.")
    refuse(why_not_pick(play.game, action.queue))
    waves.announce(play, action.queue, picked=True)
    return f"Pick wave {play.game.wave}"


def targets(game: Game, player: str) -> list[str]:
    """Return the rivals to whom this player can send creeps."""
    still_in = [key for key in sorted(game.players) if not game.is_out(key)]
    if not game.variant.sending or player not in still_in:
        return []
    return [key for key in still_in if key != player]


def send_creep(play: Play, action: actions.SendCreep) -> str:
    game = play.game
    sender = play.player(action.player)
    rival = play.player(action.rival)
    if not game.variant.sending:
        raise Refused("Creeps cannot be bought in this game.")
    play.require("send creeps", "setup")
    lives.require_in(play, sender.lane)
    lives.require_in(play, rival.lane)
    if action.rival == action.player:
        raise Refused("Send it to a rival, not to yourself.")
    if action.profile not in on_offer(game):
        raise Refused("That creep is not on offer in this game.")
    profile = game.roster.creeps[action.profile]
    if not affords(game, action.player, action.profile):
        price = count(profile.value, "point")
        points = game.purses[sender.purse]
        raise CannotAfford(f"{profile.name} costs {price}, and you have {points}.")
    sent = (*play.lane(rival.lane).sent, action.profile)
    if len(sent) > limits.WAVE_POWER:
        raise OverLimit(f"At most {limits.WAVE_POWER:,} creeps can be sent into one wave.")
    play.change_lane(rival.lane, sent=sent)
    play.tell(
        Sent(
            player=action.player,
            sender=sender.name,
            lane=rival.lane,
            rival=rival.name,
            name=profile.name,
            price=profile.value,
        )
    )
    play.pay(action.player, -profile.value, "purchase")
    return f"Send {profile.name} to {rival.name}"
