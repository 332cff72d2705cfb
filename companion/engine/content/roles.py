"""The roles that a miniature can have, such as archer or brute.

A player picks a role in place of typing stats: each tower defence has a ready profile for each.
"""

from typing import Literal, NamedTuple

Side = Literal["defender", "monster"]
SIDES: tuple[Side, ...] = ("defender", "monster")


class Role(NamedTuple):
    side: Side
    icon: str
    about: str  # a line that describes it to the player
    size: int = 0  # how many steps larger it is than the rank and file


ROLES = {
    "archer": Role("defender", "bowman", "Cheap, with a long range."),
    "gunner": Role("defender", "machine-gun", "Several shots a turn."),
    "mage": Role("defender", "wizard-face", "Fire that catches a crowd."),
    "fighter": Role("defender", "swordman", "Hits hard, but only up close."),
    "cannon": Role("defender", "cannon", "A heavy blast, from far away."),
    "grunt": Role("monster", "goblin-head", "Weak, and comes in numbers."),
    "runner": Role("monster", "wolf-head", "Weak, but fast."),
    "sneak": Role("monster", "hood", "Hard to hit."),
    "brute": Role("monster", "ogre", "Slow, and takes several hits.", size=1),
    "boss": Role("monster", "dragon-head", "Very hard to stop.", size=2),
}
