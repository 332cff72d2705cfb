"""What each of Point-Buy's words means. The Rules screen, the cards and the shop all show these.

The text of a weapon, an ability or a trait is in the catalogue, beside its price.
"""

from functools import partial

from companion.defence.terms import INCHES, MEASURING, OVERTAKING, TERRAIN
from companion.engine.distances import distance
from companion.engine.reference import Term
from companion.engine.words import signed
from . import catalogue

CREEP = Term(
    "creep",
    "Creep",
    "An enemy miniature. Creeps come on at the spawn point and walk towards the exit. You move"
    " them yourself, as the app tells you.",
    also_called="enemy, monster, baddie, bad guy, mob, zombie, attacker",
)
TOWER = Term(
    "tower",
    "Tower",
    "Any miniature that defends for you, such as a soldier or a cannon. You buy it with points"
    " between waves and stand it on the table. It attacks from there, and never moves.",
    also_called="defender, turret, soldier, hero, troops, place, put",
)
WAVE = Term(
    "wave",
    "Wave",
    "One batch of creeps. It is over when they have all been killed or have got through. Then you"
    " may buy and upgrade towers before the next.",
    also_called="horde, level, stage",
)
ROUTE = Term(
    "route",
    "Route",
    "The way that the creeps follow, from the spawn point to the exit. The map shows it. Mark it"
    " with string or tape, and keep your towers off it.",
    also_called="road, track, lane, which way, direction, where do creeps go",
    origin="ruling",
)
SPAWN_POINT = Term(
    "spawn-point",
    "Spawn point",
    "The start of the route, where each new creep is placed.",
    also_called="entrance, entry, come from, appear, start point",
)
EXIT = Term(
    "exit",
    "Exit",
    'The end of the route, which you defend. A creep that reaches it has "got through", or'
    ' "leaked": take it off the table, and lose a life.',
    also_called="objective, goal, end, finish, leak, got through, get through, escape, castle",
)
LIVES = Term(
    "lives",
    "Lives",
    "How many creeps it takes to beat you. Each that gets through costs one life, and you lose"
    " the game when none is left.",
    also_called="life, lose, lost, game over, defeat, hearts",
)
WINNING = Term(
    "winning",
    "Winning",
    "You win if you still have a life when the last wave is over.",
    also_called="victory, goal, aim, beat, game end, how long",
    origin="ruling",
)
POINTS = Term(
    "points",
    "Points",
    "Your money. You begin with some, earn more by killing creeps, and spend them on towers and"
    " upgrades between waves.",
    also_called="money, coins, gold, cash, currency, purse, buy, shop, afford, price, cost",
)
BOUNTY = Term(
    "bounty",
    "Bounty",
    "The points that you are paid for killing a creep. It is also called the creep's worth, or"
    " its value.",
    also_called="reward, worth, value, loot, prize, earn, money",
)
SETTING_UP = Term(
    "setting-up",
    "Setting up",
    "Clear a table or a patch of floor. Mark the spawn point and the exit, and put some terrain"
    " between them. Then spend your starting points on towers, and stand them on the table.",
    also_called="set up, setup, start, begin, prepare, lay out, board, table, map",
)
TURN = Term(
    "turn",
    "A turn",
    "The enemy goes first: a new creep comes on, and every creep moves. Then each of your towers"
    " attacks. The two sides take turns like this until the wave is over.",
    also_called="round, turn order, order of play, goes first, how to play, how do I play",
)
MOVE = Term(
    "move",
    "Move",
    lambda: (
        "How far a creep walks towards the exit in each enemy turn. Most move"
        f" {distance(catalogue.MOVE)}."
    ),
    also_called="movement, speed, walk, run, go, how far",
)
RANGE = Term(
    "range",
    "Range",
    "How far a weapon reaches. It is the first figure after the weapon's name. A tower cannot"
    " attack a creep that is further away.",
    also_called="reach, distance, how far, shoot",
)
SIGHT = Term(
    "sight",
    "Sight",
    "A tower can attack only a creep that it can see. Look from the tower's place: at least half"
    " of the creep must be in view.",
    also_called="line of sight, los, see, visible, hidden, hide, behind, cover, blocked",
)
ROLL = Term(
    "roll",
    "The roll to hit",
    'Roll one ordinary six-sided die, a "d6", for each shot. "4+" means that a 4, 5 or 6 hits, and'
    ' anything less misses. "3+" means 3 or more, and so on.',
    also_called="dice, die, d6, 2+, 3+, 4+, 5+, 6+, plus, hit, miss, attack, shoot, fire, fight",
)
HEALTH = Term(
    "health",
    "Health",
    "How much damage it takes to kill a creep. At 0, take the creep off the table.",
    also_called="hp, hit points, wounds, kill, dead, dies",
)
DAMAGE = Term(
    "damage",
    "Damage",
    "How much health a creep loses when this weapon hits it.",
    also_called="dmg, hurt, harm, strength",
)

BASICS = (
    CREEP,
    TOWER,
    WAVE,
    ROUTE,
    SPAWN_POINT,
    EXIT,
    LIVES,
    WINNING,
    POINTS,
    BOUNTY,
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
    HEALTH,
    DAMAGE,
)

SHOTS = Term(
    "shots",
    "Shots",
    "How many dice a weapon rolls in a turn. Hit or miss, each is rolled only once. A weapon that"
    " names no number has one.",
    also_called="how many times, how many dice, twice, rate of fire",
)
BLAST = Term(
    "blast",
    "Blast",
    "A hit also strikes every other creep within this distance of the target.",
    also_called="splash, area, area of effect, radius, template",
)
MELEE = Term(
    "melee",
    "Melee",
    "Fighting hand to hand, with a creep that has stopped right beside the tower, but not one that"
    " walks past. In one turn a tower either fights or shoots.",
    also_called="close combat, hand to hand, sword, axe",
)
UPGRADE = Term(
    "upgrade",
    "Upgrade",
    "Between waves, you can turn a tower into a better one where it stands. You pay only the"
    " difference in their costs.",
    also_called="improve, level up, better, stronger, tech tree",
)
STATUS = Term(
    "status",
    "Status",
    "Something that a hit leaves on a creep for a while: it is stunned, frozen, slowed, poisoned or"
    " burning. Put a marker beside the creep, to remember.",
    also_called="effect, condition, debuff, token, marker",
)
TICK = Term(
    "tick",
    "Tick",
    "The 1 health that poison or burn takes from a creep at the end of your turn, with no roll.",
    also_called="damage over time",
)
STUNNED_TOWER = Term(
    "stunned-tower",
    "Stunned tower",
    "A creep has stunned it, so it makes no attack in its next turn.",
    also_called="attack towers, attack my towers, hurt my towers, fight back, shoot back",
)
AURA = Term(
    "aura",
    "Aura",
    lambda: (
        f"Help that a creep gives to every other creep within {distance(catalogue.AURA_RANGE)},"
        " but not to itself."
    ),
)
POWER = Term(
    "power",
    "Power",
    "How strong a wave is: the bounties of all its creeps, added up.",
    also_called="difficulty, harder, easier",
)
FLAG = Term(
    "flag",
    "Flag",
    "Something that the creeps come to steal. Kill a creep that has one before it gets away.",
    also_called="capture the flag, treasure",
)

# What players may call the catalogue's entries, besides their names.
_ALSO_CALLED = {
    "sniper": "heavy rifle",
    "flamer": "sprayer, flamethrower",
    "aoe": "area of effect",
    "explosive": "grenade, bomb, rocket",
    "buffs": "buffed, leader",
    "stuns": "stunned",
    "poison": "acid, venom",
    "freeze": "frozen, ice",
    "burn": "burnt, fire",
    "armour-piercing": "ap",
    "titan": "giant",
    "armour": "shield",
    "stealthy": "stealth, invisible, sneaky",
    "explode": "explosion, blow up",
    "splitting": "children",
    "summoning": "children",
    "transport": "aboard, unload, vehicle, children",
}


def _price(key: str, option: catalogue.Option) -> str:
    if key == "titan":
        return "×2"
    if key in catalogue.BROODS:
        return f"{signed(option.cost)} a unit"
    if option.most > 1:
        return f"{signed(option.cost)} each"
    return signed(option.cost)


def weapon_meaning(weapon: catalogue.Weapon) -> str:
    """Return a weapon's stats, with a name for the figure that a card leaves bare."""
    return f"Range {weapon.effect}."


def _priced_term(key: str, entry: catalogue.Weapon | catalogue.Option) -> Term:
    also_called = _ALSO_CALLED.get(key, "")
    if isinstance(entry, catalogue.Weapon):
        meaning = partial(weapon_meaning, entry)
        return Term(key, entry.name, meaning, also_called, price=signed(entry.cost))
    return Term(key, entry.name, entry.wording, also_called, price=_price(key, entry))


# A term for each weapon, ability and trait, by its id.
PRICED = {key: _priced_term(key, entry) for key, entry in catalogue.ENTRIES.items()}
