"""The rules in our own words, with our rulings marked."""

from companion.defence.campaign.reference import heroes_chapter
from companion.defence.player_changes import reference_chapter
from companion.engine.distances import distance
from companion.engine.reference import START_HERE, Chapter, Reference, Rule, ours, switch_rules
from . import terms
from .profiles import LONGEST_RUN
from .scenario import SWITCHES

_SWITCH_RULES = switch_rules(SWITCHES)

_GAME = (
    Rule("Lay out terrain from a map or at random. The first wave begins at the start point."),
    ours("A map gives the table, the route and the terrain. Only water does not block sight."),
    Rule(
        "The turn counter begins at 1, lives at 5 or as you agree, and each player has 50 gold.",
        also_called="start with, starting gold, how many lives",
    ),
    ours(
        "Each player has a purse, and the lives are shared.",
        also_called="players, two players, multiplayer, co-op, together, friends, team",
    ),
    Rule("A turn has four phases: Building, Monsters, Combat and End of turn."),
    ours("A step with nothing to roll is passed over, as are Monsters and Combat with no monster."),
    ours("So are Combat with no tower, and an End of turn that brings no wave and no level."),
    ours(
        "The app cannot know real misses. A switch to app dice waits for the next step once a"
        " real roll has been reported, and during poison and resistance."
    ),
    ours("The last life loses the game. You win once the last wave is placed and none is left."),
    ours("Playing on keeps the first result on record. Leaks past the last life are counted."),
    ours("A wave is a set list, or is rolled from monsters' power values, as in Point-Buy."),
    ours("The text gives no profiles, so every stat and price in the preset is ours."),
)
_BUILDING = (
    Rule("From the second round, each player gains 10 gold. Buy as much as you can pay for."),
    _SWITCH_RULES["first_round"],
    Rule("A tower's next level costs 5 gold for each XP that it still lacks."),
    ours("A bought level counts at once and leaves 0 XP. You may buy several, up to the top one."),
    ours("Only a gate may close the route. Gates and traps have a price, and gates have wounds."),
    _SWITCH_RULES["selling"]._replace(also_called="sell, refund"),
    ours("A sale gives half the building's price, rounded down, and nothing for its levels."),
)
_MONSTERS = (
    Rule("First, poison hits with no roll. Roll to wound with the poison's strength."),
    Rule("Then roll a d6 for each effect on each monster. At or under its resistance, it ends."),
    Rule("Monsters move in full, less slowing, by the most direct route, and avoid dead ends."),
    ours(lambda: f"A slowed monster moves at least {distance(1)}. Resistance runs from 0 to 6."),
    Rule("A knocked-down monster stands up, and does not move."),
    ours("Knock-down is never rolled for, and always costs that one move."),
    Rule("A monster next to a blocking gate may attack it: strength against toughness, to wound."),
    ours("A monster attacks a gate once, after moving, for one wound. A gate with none is gone."),
    ours("Every monster that a gate holds up attacks it, in each turn. None flies over."),
    ours("A monster that is lying down cannot attack a gate. One that has just stood up can."),
    Rule("A monster that crosses a trap sets it off. A one-use trap fires when its owner likes."),
    ours(
        "A trap hits with no roll, and only in this phase. A lasting trap fires at each crossing."
    ),
    ours(
        lambda: (
            "A one-use trap's path runs from the trap back to the last bend, and is"
            f" {distance(LONGEST_RUN)} long at most. A gate does not stop it. Walking over it does"
            " nothing."
        ),
        also_called="log trap, stretch of road",
    ),
    ours("Traps strike before gates are attacked."),
    ours("Once movement has begun, a trap's slowing or knock-down counts from the next move."),
    Rule("A monster that reaches the exit is removed."),
    ours("A monster that exits costs one life."),
)
_COMBAT = (
    Rule("A single-target tower makes all its attacks, shared among targets as its owner likes."),
    Rule("An area tower attacks each monster in its area once."),
    Rule("Roll attack against defence to hit, and then strength against toughness to wound."),
    Rule(
        "The chart needs 3+ for equal values, and one more or less a point apart, from 2+ to 6+.",
        also_called="attack chart, attack table, to hit table",
    ),
    ours("The chart holds for values outside 1 to 10 too."),
    _SWITCH_RULES["elements"],
    ours("The modifier covers splash and poison too. Added to defence, it misses automatic hits."),
    Rule("A kill gives the tower 1 XP, and its owner the monster's gold."),
    ours("Splash and poison kills count as their tower's. A trap's pay gold, but earn no XP."),
    ours("Poison added by a correction is no building's. Its kill pays the first player."),
    Rule("If the monster lives, the tower's effect lands on a d6 at or under its difficulty."),
    _SWITCH_RULES["effects"],
    ours("Effects last until shaken off. The stronger of a kind stays, or the older if equal."),
    Rule("Splash attacks the monsters in its range, with its own attack and strength."),
    ours("Splash follows each hit on the target, has no effect and never splashes again."),
    _SWITCH_RULES["splash"],
)
_COMBAT_TERMS = (
    terms.ATTACKS,
    terms.AREA,
    terms.ATTACK,
    terms.DEFENCE,
    terms.STRENGTH,
    terms.TOUGHNESS,
    terms.WOUNDS,
    terms.ELEMENT,
    terms.SPLASH,
    terms.EFFECT,
)
_END_OF_TURN = (
    Rule("The turn counter goes up. At 3, the next wave is placed and the counter returns to 1."),
    Rule("How many turns lie between waves? 2 (the default), or from 1 to 10.", "switch"),
    Rule("The new monsters first move in the next Monsters phase. Waves may overlap."),
    ours("A wave lines up in single file, with its lowest number on the start point."),
    ours("A monster whose miniatures are all in use waits, and comes with the next wave."),
    ours("Waves are rolled to fit the miniatures owned. A monster with none is left out."),
    _SWITCH_RULES["miniatures"],
    ours(
        "A wave from the free miniatures takes at most half their power, unless it is the last."
        " It always has at least one monster."
    ),
    Rule("Towers with enough XP gain a level."),
    ours("Each level takes its own XP, and the rest is kept, so several may come at once."),
)

REFERENCE = Reference(
    "Four-Phase Tower Defence",
    "After an untitled, unsigned tower defence rule text. The game is its author's; the name, the"
    " wording here, the marked rulings and all profiles are ours.",
    about="Monsters march along a route across your table, one wave of them after another. You"
    " spend gold on towers, traps and gates, and roll dice to kill the monsters before they reach"
    " its end. Each monster that gets through costs a life, and you all win together if a"
    " life is left when the last monster has gone.",
    needs="A table, a few ordinary dice, a tape measure or a ruler, and any miniatures or small"
    " toys. String makes a route, and books and mugs make scenery. From one to eight can play.",
    chapters=(
        Chapter(START_HERE, terms=terms.BASICS),
        Chapter("A game", _GAME, (terms.POWER,)),
        Chapter("Building", _BUILDING, (terms.TRAP, terms.GATE, terms.LEVEL)),
        Chapter("Monsters", _MONSTERS, (terms.RESISTANCE, *terms.EFFECTS.values())),
        Chapter("Combat", _COMBAT, _COMBAT_TERMS),
        Chapter("End of turn", _END_OF_TURN, (terms.COUNTER,)),
        reference_chapter(
            ours("A player who sits out still gains gold each round. So does a newcomer."),
        ),
        heroes_chapter(
            ours(
                "A hero keeps its level and its XP. It is worth what it would cost to buy: its"
                " price, and 5 gold for each XP of its levels and towards the next. A trap or a"
                " gate cannot be a hero."
            )
        ),
    ),
)
