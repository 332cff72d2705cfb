"""Games of Point-Buy in mid-play, for screenshots and for checks of the layout."""

from companion.games.point_buy.rules import actions as do
from tests.support.legal import legal_actions
from tests.support.point_buy import creep, fight, preset, tower

# Names that strain the layout: one of many words, and one with nowhere to break.
LONG = "Her Most Serene Highness the Grand Duchess of Übermäßig-Längenhausen the Elder"
WIDE = "W" * 80


def _mid_wave(position, *, towers, creeps, queue, wave, lives, points):
    """Take a new game straight to the defender's fifth turn, with this on the table."""
    position.play(*(do.AddTower(profile=key) for key in towers))
    position.play(do.RevealWave(), do.StartWave())
    # The scenario's own first wave makes way, and frees its numbers for the creeps below.
    position.play(*(do.RemoveCreep(creep=key) for key in position.game.creeps))
    position.play(do.EditQueue(queue=queue))
    position.game = position.game.replace(freed=(), phase="defender", wave=wave, turn=5)
    return position.play(
        *(do.AddCreep(profile=key) for key in creeps),
        do.CorrectCounter(counter="lives", value=lives),
        do.CorrectCounter(counter="points", value=points),
    )


def skirmish(app_dice=False):
    """Return an everyday position: five towers against six creeps, one of them poisoned."""
    position = _mid_wave(
        preset("greenskin-tide", "border-war", lives=10, app_dice=app_dice),
        towers=["archer", "ranger", "venom-archer", "fire-mage", "duellist"],
        creeps=["ogre", "wolf-rider", "goblin", "shield-orc", "sneak", "powder-keg"],
        queue=["goblin", "goblin", "slime"],
        wave=4,
        lives=7,
        points=34,
    )
    return position.hit(tower=3, creep=1)


def crowded_with_long_names():
    """Return a position that strains the layout with long names, many traits and big numbers."""
    towers = [
        tower("shotgun sniper light-melee burn freeze poison slows stuns", LONG),
        tower("buffs income=5", LONG.upper()),
        tower("aoe", WIDE),
    ]
    traits = "extra-health=120 armour stealthy buffs-armour buffs-stealth buffs-speed explode"
    position = fight(towers, [creep(traits, LONG)] * 20, lives=1000, queue=["c1"] * 30)
    position.play(do.CorrectCounter(counter="points", value=123456))
    return position.hit(tower=1, creep=1)


def victory():
    """Return First Watch played to its end, with every shot a hit on the lowest number."""
    position = preset("greenskin-tide", "first-watch")
    position.play(do.BuyTower(profile="ballista"), do.BuyTower(profile="archer"))
    while not position.game.result:
        legal = legal_actions(position.game)
        shots = [action for action in legal if isinstance(action, do.Attack)]
        if shots:
            position.play(shots[0])
        else:
            position.play(legal[1])  # the first only switches the dice
    return position
