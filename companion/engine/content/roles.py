"""What a miniature can be. Each defence gives a profile for every role."""

from typing import Literal, NamedTuple

Side = Literal["defender", "monster"]


class Role(NamedTuple):
    side: Side
    icon: str
    about: str


ROLES = {
    "archer": Role("defender", "bowman", "Cheap, with a long range."),
    "gunner": Role("defender", "machine-gun", "Several shots a turn."),
    "mage": Role("defender", "wizard-face", "Fire that catches a crowd."),
    "fighter": Role("defender", "swordman", "Hits hard, but only up close."),
    "cannon": Role("defender", "cannon", "A heavy blast, from far away."),
    "grunt": Role("monster", "goblin-head", "Weak, and comes in numbers."),
    "runner": Role("monster", "wolf-head", "Weak, but fast."),
    "sneak": Role("monster", "hood", "Hard to hit."),
    "brute": Role("monster", "ogre", "Slow, and takes several hits."),
    "boss": Role("monster", "dragon-head", "Very hard to stop."),
}
