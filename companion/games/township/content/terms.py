"""What each of Township's words means. The Rules screen and the units' cards show these."""

from companion.engine.reference import Term
from .factions import Role

UNIT = Term(
    "unit",
    "Unit",
    "One of your five miniatures: two attackers, two defenders and a spellcaster. Each has one"
    " life, so an attack that beats its defence kills it.",
    also_called="miniature, piece, figure, model, soldier, health, hp, life, lives, dead, dies",
)
ABACUS = Term(
    "abacus",
    "Abacus",
    "A frame with ten rows of beads, on which you count what you have to spend. The app keeps one"
    " for each player.",
    also_called="row, colour, rod",
)
BEAD = Term(
    "bead",
    "Beads",
    "Your money. Each is kept for one use: L1 beads attack, L2 beads defend, L3 beads cast spells"
    " and L4 beads move.",
    also_called="money, coins, gold, points, resource, category, L1, L2, L3, L4, offence, mana",
)
CELL = Term(
    "cell",
    "Cell",
    "One column of one row of an abacus, such as L1 of row 3. The published text calls it a type"
    " of resource.",
    origin="ruling",
)
INCOME = Term(
    "income",
    "Income",
    "The beads that you gain at the start of your turn. Three dice say what they are for, which"
    " row they go in, and how many there are.",
    also_called="earn, get beads, more beads, gain",
)
MISSION = Term(
    "mission",
    "Mission",
    "What you do with your turn, after income. Resource gathering is a gamble for each other's"
    " beads. Positioning is a puzzle that pays beads. A battle is how you kill a unit.",
    also_called="turn, action, quest, how to play, how do I play",
)
WINNING = Term(
    "winning",
    "Winning",
    "You win as soon as you have made 4 kills, or 5 if you agreed on that. The other player loses.",
    also_called="victory, goal, aim, lose, defeat, game over, game end, kill count, how long",
)
SETTING_UP = Term(
    "setting-up",
    "Setting up",
    "Put the board between you, and take five units each. Each roll a d6: the higher goes first."
    " Then take turns to stand one unit on the board.",
    also_called="set up, setup, start, begin, prepare, lay out, goes first, place",
    origin="ruling",
)
BOARD = Term(
    "board",
    "The board",
    "It has 20 numbered positions: four platforms of four leaves each, and a path of four. A leaf"
    " is one place on a platform.",
    also_called="map, table, terrain, platform, leaf, leaves, path, position, space, square",
)
OUR_BOARD = Term(
    "our-board",
    "Our suggested board",
    "The published text does not say which spaces touch, so this is our suggestion. A line joins"
    " each leaf to the two beside it on its platform, and each space of the path to the next. A"
    " space holds one living unit. You may agree on another board: the app never checks it.",
    also_called="touch, same space, draw the board",
    origin="ruling",
)
BRIDGE = Term(
    "bridge",
    "Bridge",
    "The way between the path and a platform. Our board has eight: from 17 to 2 and 5, from 18 to"
    " 3 and 8, from 19 to 14 and 9, and from 20 to 15 and 12.",
    origin="ruling",
)
CONTROLLER = Term(
    "controller",
    "Controller",
    "To use the controller is to turn 1, 2 or all 4 platforms, which you can do by hand. On our"
    " board, every unit on them slides one leaf clockwise, alive or dead. The numbers and the"
    " bridges stay still.",
    also_called="rotate, spin, turn platforms",
    origin="ruling",
)
MOVE = Term(
    "move",
    "Move",
    "A unit takes one step, to an empty space that touches its own. In a battle it goes only along"
    " the path or over a bridge. In positioning it may also go from leaf to leaf. Nothing is"
    " measured in this game.",
    also_called="movement, step, walk, how far, measure, ruler, inch, cm, distance",
    origin="ruling",
)
FACING = Term(
    "facing",
    "Facing",
    "A unit can attack only an enemy that it faces. On our board, that is any enemy one step away,"
    " along a line or a bridge. Which way a miniature looks does not matter.",
    also_called="range, reach, shoot, line of sight, see, adjacent, next to, enemy, target",
    origin="ruling",
)
DEAD_UNIT = Term(
    "dead-unit",
    "Dead units",
    "They stay where they fell, flipped over, and fill no target. On our board they block nobody,"
    " but one cannot be revived while a living unit stands on it.",
    origin="ruling",
)
DICE = Term(
    "dice",
    "Dice",
    'A "d6" is an ordinary die with six sides. A d8 has eight, a d10 ten and a d20 twenty. The app'
    " can roll them for you.",
    also_called="die, roll, d6, d8, d10, d20",
)

BASICS = (
    UNIT,
    ABACUS,
    BEAD,
    CELL,
    INCOME,
    MISSION,
    WINNING,
    SETTING_UP,
    BOARD,
    OUR_BOARD,
    BRIDGE,
    CONTROLLER,
    MOVE,
    FACING,
    DEAD_UNIT,
    DICE,
)

ATTACKER = Term(
    "attacker", "Attacker", "A unit that is better at attacking than at defending. It can do both."
)
DEFENDER = Term(
    "defender", "Defender", "A unit that is better at defending than at attacking. It can do both."
)
ATTACK = Term(
    "attack",
    "Attack",
    "A unit's multiplier for the L1 beads that it attacks with: 3 beads at ×2 make 6. If that is"
    " more than the target's defence, the target dies.",
    also_called="multiplier, x2, x1.5, x0.5, fight, hit, kill, damage, combat, strength",
)
DEFENCE = Term(
    "defence",
    "Defence",
    "A unit's multiplier for the L2 beads that it defends with: 3 beads at ×1.5 make 4.5. It"
    " lives if that is at least as much as the attack.",
    also_called="multiplier, defend, block, armour, shield, tie, draw",
)
SPELLCASTER = Term(
    "spellcaster",
    "Spellcaster",
    "It cannot attack, and defends at 0. It spends L3 beads on spells, to revive or to boost.",
    also_called="wizard, mage, witch, caster, magic, spell",
    origin="ruling",
)
REVIVE = Term(
    "revive",
    "Revive",
    "A dead attacker or defender that the spellcaster touches is flipped back up.",
    also_called="resurrect, heal, bring back, back to life",
)
BOOST = Term(
    "boost",
    "Boost",
    "Adds 1 to a unit's attack or defence multiplier, from anywhere, for one turn.",
    also_called="buff, stronger, power up, +1",
)

# The keywords in a list of a faction's units.
FACTION_TERMS = (ATTACK, DEFENCE, ATTACKER, DEFENDER, SPELLCASTER, REVIVE, BOOST)
_ROLE_TERMS: dict[Role, Term] = {
    "attacker_1": ATTACKER,
    "attacker_2": ATTACKER,
    "defender_1": DEFENDER,
    "defender_2": DEFENDER,
}


def unit_terms(role: Role) -> tuple[Term, ...]:
    """Return the terms that explain a unit in this role."""
    if role == "spellcaster":
        return SPELLCASTER, REVIVE, BOOST, BEAD
    return _ROLE_TERMS[role], ATTACK, DEFENCE, BOOST
