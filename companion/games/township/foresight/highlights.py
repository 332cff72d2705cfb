"""The best of a game of Township, for its picture."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from companion.engine.highlights import Feat, Gallery, Portrait, Verdict, still_in_play
from companion.engine.words import count
from ..content.factions import figure
from ..rules.events import Fought
from ..rules.state import PLAYERS, Game, opponent

_MOST_SHOWN = 5  # as many units as a faction has


def verdict(game: Game, names: dict[str, str]) -> Verdict:
    """Return who won. `names` are the sides', by player."""
    both = set(names.values())
    if not game.winner:
        score = ", ".join(f"{names[player]} {game.sides[player].kills}" for player in PLAYERS)
        return still_in_play(f"Kills after {count(game.turn, 'turn')}: {score}", both)
    loser = opponent(game.winner)
    kills = count(game.sides[game.winner].kills, "kill")
    return Verdict(
        f"{names[game.winner]} won",
        f"They beat {names[loser]} by {kills} to {game.sides[loser].kills}.",
        names=both,
    )


def killers(game: Game, names: dict[str, str], fights: Sequence[Fought]) -> Gallery:
    """Return the units that killed, best first. Of two that are level, the first to kill leads."""
    kills = Counter((fight.player, fight.attack.unit) for fight in fights if fight.killed)
    portraits = []
    for (player, role), killed in kills.most_common(_MOST_SHOWN):
        faction = game.sides[player].faction
        name = faction.unit(role).name
        deed = count(killed, "kill")
        portraits.append(Portrait(name, faction.appearance_of(role), names[player], deed))
    return Gallery("Top units", portraits)


def best_unit(gallery: Gallery) -> Feat | None:
    if not gallery.portraits:
        return None
    best = gallery.portraits[0]
    sentence = f"Best unit: {best.name} ({best.owner}), with {best.deed}."
    return Feat("Best unit", best.appearance, best.name, f"{best.deed} for {best.owner}", sentence)


def _margin(fight: Fought) -> tuple[Fraction | int, ...]:
    """Return how far apart a fight's two strengths were, by the rule that compared them."""
    attack = fight.attack
    defence = fight.defence
    if fight.combat == "multiply":
        return (abs(attack.value - defence.value),)
    return abs(attack.beads - defence.beads), abs(attack.multiplier - defence.multiplier)


def _how_the_defender_fared(fight: Fought) -> str:
    """Return what follows the defender's name in a sentence on how a fight was decided."""
    attack = fight.attack
    defence = fight.defence
    outcome = f"fell to {attack.name}" if fight.killed else f"held off {attack.name}"
    if not any(_margin(fight)):
        return f"{outcome} in a dead heat"
    if fight.combat == "multiply":
        strengths = f"{figure(defence.value)} against {figure(attack.value)}"
        return f"{outcome}, with a strength of {strengths}"
    if attack.beads == defence.beads:
        return f"{outcome} on a tie-break"
    return f"{outcome}, with {count(defence.beads, 'bead')} against {attack.beads}"


def closest_call(game: Game, fights: Sequence[Fought]) -> Feat | None:
    """Return the narrowest fight in which the attack had beads behind it, and the latest such."""
    real_fights = [fight for fight in reversed(fights) if fight.attack.beads]
    if not real_fights:
        return None
    fight = min(real_fights, key=_margin)
    defence = fight.defence
    deed = _how_the_defender_fared(fight)
    appearance = game.sides[defence.player].faction.appearance_of(defence.unit)
    sentence = f"Closest call: {defence.name} {deed}."
    return Feat("Closest call", appearance, defence.name, deed, sentence)
