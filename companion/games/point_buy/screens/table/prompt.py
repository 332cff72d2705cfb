"""What the banner says: the phase, and what to do next."""

from companion.engine.distances import distance
from companion.ui.table.banner import Banner
from ...content.catalogue import CREEP_STUN_NEED
from ...rules import turns
from ...rules.state import CreepStun, Explosion, StartingRoll
from ...rules.variants import seats
from .selection import Selection


def banner(selection: Selection) -> Banner:
    game = selection.game
    if selection.seat.open_game.is_over:
        return Banner("", "between", "The game is over.")
    if isinstance(game.question, StartingRoll):
        return Banner("", "between", "Roll for the starting points.")
    if selection.is_fighting:
        awaits_commander = game.phase == "enemy" and (selection.waiting or selection.commanding)
        return Banner("", "enemy" if awaits_commander else "defender", _fight_prompt(selection))
    if selection.commanding and game.picking:
        return Banner("", "enemy", "Pick the creeps of this wave.")
    if game.phase == "setup" and not selection.commanding:
        return Banner("Build", "building", _shop_prompt(selection))
    entry = "in groups" if game.rules.entry == "groups" else "one a turn"
    return Banner("The wave", "between", f"Fetch these miniatures. They enter {entry}.")


def _shop_prompt(selection: Selection) -> str:
    if selection.master and len(selection.game.players) > 1:
        return f"Buying for {selection.player.name}. Tap a name for another."
    return "Tap to buy. Tap one of your towers to upgrade or sell it."


def _fight_prompt(selection: Selection) -> str:
    game = selection.game
    if selection.waiting:
        return f"Waiting for {seats.awaited(game)}."
    match game.question:
        case Explosion(radius=radius):
            return f"Explosion: tap each creep within {distance(radius)}, then the gold button."
        case CreepStun(range=inches, hit=True):
            return f"A stun hit. Tap the nearest tower, if one is within {distance(inches)}."
        case CreepStun():
            return f"On {CREEP_STUN_NEED}+, tap the tower that is stunned."
    next_shot = "shot" if game.app_dice else "hit"
    counts = f"It counts with your next {next_shot} or the gold button."
    if blast := selection.marks.blast:
        weapon = game.profile_of(game.tower(blast.tower)).weapon(blast.weapon)
        radius_text = distance(weapon.blast)
        if selection.preview.after_blast:
            return f"Blast noted: tap others within {radius_text}. {counts}"
        return f"Blast: tap any others within {radius_text} of the target, then the gold button."
    if selection.marks.arrivals:
        return f"Noted, but not yet counted. {counts}"
    shoot = "Tap a square to roll a shot." if game.app_dice else "Roll each shot, and tap each hit."
    if game.phase == "defender":
        return shoot if game.app_dice else f"{shoot} Misses need no tap."
    goal = "a flag or the exit" if game.variant.goal == "flags" else "the exit"
    if selection.seat.player and selection.commanding:
        return f"Move each creep. Mark any that reach {goal}."
    if turns.stuns_to_report(game):
        return f"Move each creep, report any stun, then shoot. {shoot}"
    return f"Move each creep, then shoot if in range. {shoot}"
