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
    """The creeps that can be picked or sent, cheapest first."""
    profiles = game.roster.creeps
    owned = (key for key in game.plan.creeps if profiles[key].models != 0)
    return sorted(owned, key=lambda key: (profiles[key].value, profiles[key].name, key))


def worth(game: Game, queue: Sequence[str]) -> int:
    return sum(game.roster.creeps[key].value for key in queue)


def affords(game: Game, player: str, profile: str) -> bool:
    return game.roster.creeps[profile].value <= game.purses[game.players[player].purse]


def why_not_pick(game: Game, queue: Sequence[str]) -> str:
    profiles, offered, power = game.roster.creeps, on_offer(game), game.power or 0
    if not queue:
        return "A wave needs at least one creep."
    if not set(queue) <= set(offered):
        return "That creep is not on offer in this game."
    total = worth(game, queue)
    one_of_the_cheapest = len(queue) == 1 and total == profiles[offered[0]].value
    if total > power and not one_of_the_cheapest:
        return f"That wave is worth {total}, and its power is {power}."
    fit = game.rules.miniatures == "fit" and not one_of_the_cheapest
    for key, needed, children, owned in to_fetch(game.roster, queue) if fit else ():
        if owned and needed > owned:
            why = f", and with children the wave needs {needed}" * bool(children)
            return f"You own only {count(owned, 'miniature')} of {profiles[key].name}{why}."
    return ""


def pick_wave(play: Play, action: actions.PickWave) -> str:
    if not play.game.picking:
        raise WrongPhase("No wave is waiting for a commander to pick it.")
    refuse(why_not_pick(play.game, action.queue))
    waves.announce(play, action.queue, picked=True)
    return f"Pick wave {play.game.wave}"


def targets(game: Game, player: str) -> list[str]:
    """The rivals to whom this player can send creeps."""
    still_in = [key for key, p in sorted(game.players.items()) if not game.lanes[p.lane].out]
    sending = game.variant.sending and player in still_in
    return [key for key in still_in if key != player] if sending else []


def send_creep(play: Play, action: actions.SendCreep) -> str:
    game, sender, rival = play.game, play.player(action.player), play.player(action.rival)
    if not game.variant.sending:
        raise Refused("Creeps cannot be bought in this game.")
    play.require("send creeps", "setup")
    lives.require_in(play, sender.lane)
    lives.require_in(play, rival.lane)
    if action.rival == action.player:
        raise Refused("Send it to a rival, not to yourself.")
    if action.profile not in on_offer(game):
        raise Refused("That creep is not on offer in this game.")
    profile, points = game.roster.creeps[action.profile], game.purses[sender.purse]
    if not affords(game, action.player, action.profile):
        price = count(profile.value, "point")
        raise CannotAfford(f"{profile.name} costs {price}, and you have {points}.")
    sent = (*play.lane(rival.lane).sent, action.profile)
    if len(sent) > limits.WAVE_POWER:
        raise OverLimit(f"At most {limits.WAVE_POWER:,} creeps can be sent into one wave.")
    play.change_lane(rival.lane, sent=sent)
    names = {"name": profile.name, "sender": sender.name, "rival": rival.name}
    play.tell(Sent(player=action.player, lane=rival.lane, price=profile.value, **names))
    play.pay(action.player, -profile.value, "purchase")
    return f"Send {profile.name} to {rival.name}"
