"""What each of Four-Phase's words means. The Rules screen, the cards and the shop show these."""

from companion.defence.terms import INCHES, MEASURING, OVERTAKING, TERRAIN
from companion.engine.reference import Term
from .profiles import GOLD_PER_XP, EffectKind

MONSTER = Term(
    "monster",
    "Monster",
    "An enemy miniature. Monsters are placed at the start and walk towards the exit. You move them"
    " yourself, as the app tells you.",
    also_called="enemy, creep, baddie, bad guy, mob, zombie",
)
TOWER = Term(
    "tower",
    "Tower",
    "A building that attacks monsters in the Combat phase. You buy it with gold and stand it on"
    " the table, where it stays. Towers, traps and gates are all called buildings.",
    also_called="turret, defender, building, build, place, put",
)
WAVE = Term(
    "wave",
    "Wave",
    "One batch of monsters, all placed at the start together. A new wave usually comes every"
    " second turn, even if the last is still on the table.",
    also_called="horde, spawn, more monsters, new monsters",
)
ROUTE = Term(
    "route",
    "Route",
    "The way that the monsters go: the most direct one from the start to the exit.",
    also_called="road, path, track, lane, which way, direction, where do monsters go",
)
EXIT = Term(
    "exit",
    "Exit",
    'The end of the route, which you defend. A monster that reaches it has "got through": take it'
    " off the table.",
    also_called="objective, goal, end, finish, leak, got through, get through, escape, castle",
)
LIVES = Term(
    "lives",
    "Lives",
    "How many monsters it takes to beat you. Each that gets through costs one life, and you all"
    " lose the game when none is left.",
    also_called="life, lose, lost, game over, defeat, hearts",
    origin="ruling",
)
WINNING = Term(
    "winning",
    "Winning",
    "You all win if you still have a life when the last wave has come and no monster is left.",
    also_called="victory, goal, aim, beat, game end, how long",
    origin="ruling",
)
GOLD = Term(
    "gold",
    "Gold",
    "Your money, which buys buildings and levels. A monster's gold is its bounty: what you are"
    " paid for killing it.",
    also_called="money, coins, cash, points, purse, bounty, reward, income, earn, buy, shop, price",
)
SETTING_UP = Term(
    "setting-up",
    "Setting up",
    "Lay out the terrain, and mark the start and the exit. Stand the first wave of monsters at the"
    " start. Then each player takes their gold.",
    also_called="set up, setup, start, begin, prepare, lay out, board, table, map",
)
TURN = Term(
    "turn",
    "A turn",
    "It has four phases. In Building you buy. In Monsters they move. In Combat your towers attack."
    " At the End of turn a new wave may come.",
    also_called="round, phase, turn order, order of play, goes first, how to play, how do I play",
)
MOVE = Term(
    "move",
    "Move",
    "How far a monster walks towards the exit in each Monsters phase. It always goes the whole"
    " way if it can.",
    also_called="movement, speed, fast, walk, run, go, how far",
)
RANGE = Term(
    "range",
    "Range",
    'How far a tower reaches: the distance after "at" or "within" on its card. It cannot attack a'
    " monster that is further away.",
    also_called="reach, distance, how far, shoot",
)
SIGHT = Term(
    "sight",
    "Sight",
    "A tower can attack only a monster that it can see, along a straight line that crosses no"
    " woods, rocks or ruins.",
    also_called="line of sight, los, see, visible, hidden, hide, behind, cover, blocked",
    origin="ruling",
)
ROLL = Term(
    "roll",
    "The rolls to hit and wound",
    'Roll an ordinary six-sided die, a "d6". "4+" means that a 4, 5 or 6 succeeds. An attack needs'
    ' two rolls: "3+ 4+" is 3 or more to hit, and then 4 or more to wound.',
    also_called="dice, die, d6, 2+, 3+, 4+, 5+, 6+, plus, hit, miss, shoot, fight",
)

BASICS = (
    MONSTER,
    TOWER,
    WAVE,
    ROUTE,
    EXIT,
    LIVES,
    WINNING,
    GOLD,
    SETTING_UP,
    TERRAIN,
    TURN,
    MOVE,
    OVERTAKING,
    MEASURING,
    INCHES,
    RANGE,
    SIGHT,
    ROLL,
)

ATTACKS = Term(
    "attacks",
    "Attacks",
    "How many times a tower may roll to hit in a turn, at one monster or at several.",
    also_called="shots, how many times, how many dice, single target",
)
AREA = Term(
    "area",
    "Area",
    'A tower whose card says "All within" attacks every monster in its range, once each.',
    also_called="aoe, area of effect, all within",
)
ATTACK = Term(
    "attack",
    "Attack",
    "How well a tower aims. The higher it is against a monster's defence, the easier the roll to"
    " hit.",
    also_called="accuracy",
)
DEFENCE = Term(
    "defence",
    "Defence",
    "How hard a monster is to hit. It is set against a tower's attack.",
    also_called="dodge",
)
STRENGTH = Term(
    "strength",
    "Strength",
    "How hard a blow lands. The higher it is against the target's toughness, the easier the roll"
    " to wound. A monster uses its own strength only on gates.",
    also_called="damage, strong",
)
TOUGHNESS = Term(
    "toughness",
    "Toughness",
    "How hard a monster or a gate is to wound. It is set against the strength of the blow.",
    also_called="tough, armour",
)
WOUNDS = Term(
    "wounds",
    "Wounds",
    "How many times it must be wounded before it is taken off the table. Each roll to wound that"
    " succeeds takes one away.",
    also_called="health, hp, hit points, damage, kill, dead, dies",
)
RESISTANCE = Term(
    "resistance",
    "Resistance",
    "How easily a monster shakes off poison or slowing. In each Monsters phase, roll a d6 for each"
    " of them: it ends on this number or less.",
    also_called="resist, shake off, save, cure, recover, wear off, get rid of",
)
ELEMENT = Term(
    "element",
    "Element",
    'Fire, ice, poison or lightning. A monster with "Fire +2" has 2 more toughness against a'
    ' building of fire, and one with "Ice −1" has 1 less against ice. A house rule can change its'
    " defence instead.",
    also_called="elemental, fire, ice, lightning, modifier, weakness, weak, immune",
)
SPLASH = Term(
    "splash",
    "Splash",
    "A further attack on each monster within this distance of the target. It has its own attack"
    " and strength.",
    also_called="blast, explosion, cannon",
)
EFFECT = Term(
    "effect",
    "Effect",
    'Poison, slowing or knock-down. "Lands on 1–3" means that a monster which survives the hit'
    " gets the effect if you roll 1, 2 or 3 on a d6. For this roll, low is good. The highest"
    " number that works is called the effect's difficulty.",
    also_called="status, condition, debuff, lands on, difficulty, token, marker",
)
EFFECTS: dict[EffectKind, Term] = {
    "poison": Term(
        "poison",
        "Poison",
        "Poison rolls to wound in each Monsters phase, until the monster shakes it off. Its number"
        " is its strength.",
        also_called="venom, damage over time",
    ),
    "slow": Term(
        "slow",
        "Slowing",
        "A slowed monster's move is shorter by the distance after the word Slowing, until it shakes"
        " the slowing off.",
        also_called="freeze, frozen",
    ),
    "knock-down": Term(
        "knock-down",
        "Knock-down",
        "A monster that is knocked down is laid on its back, or given a yellow marker. It spends"
        " its next move standing up.",
        also_called="knockdown, stun, fall over, prone",
    ),
}
TRAP = Term(
    "trap",
    "Trap",
    'A building that lies on the route. "Every crossing" strikes each monster that walks over it.'
    ' "Once" strikes all the monsters on its path, when you choose, and is then used up. Its path'
    " is the straight piece of the route that leads up to it.",
    also_called="mine, every crossing",
)
GATE = Term(
    "gate",
    "Gate",
    "A building that blocks the route. Monsters stop at it, even those with wings, and attack it"
    " to get past. It does not block sight.",
    also_called="door, wall, barricade, block the route, block the road, block the path",
)
LEVEL = Term(
    "level",
    "Levels and XP",
    "A tower earns 1 XP, or experience, for each kill. With enough, it goes up a level and gets"
    f" better. You can buy the level sooner, at {GOLD_PER_XP} gold for each XP that is missing.",
    also_called="level, xp, experience, upgrade, level up, improve, better, stronger",
)
COUNTER = Term(
    "counter",
    "Counter",
    'It counts the turns between waves. "1/2" is the first turn of two, and the next wave comes'
    ' when the turn that shows "2/2" ends.',
    also_called="turn counter, next wave",
)
POWER = Term(
    "power",
    "Power",
    "How dangerous a monster is. A wave's power is that of all its monsters, added up.",
    also_called="worth, value, harder, easier",
    origin="ruling",
)
