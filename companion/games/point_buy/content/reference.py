"""The rules in our own words, with our rulings marked.

`ours` makes a rule that is our ruling. `_SWITCH` holds the rules that players can choose between.
"""

from companion.defence.campaign.reference import heroes_chapter
from companion.defence.player_changes import reference_chapter
from companion.engine.distances import distance, rolled_distance
from companion.engine.reference import START_HERE, Chapter, Reference, Rule, ours, switch_rules
from . import catalogue, terms
from .scenario import SWITCHES

_SWITCH = switch_rules(SWITCHES)


_PLAY = (
    Rule("Agree on a spawn point, an exit, the lives, and a last wave if you want one."),
    ours("A map gives the table, the routes and the terrain. Only water does not block sight."),
    Rule("Starting points are a set number, or some d6 plus the price of the cheapest tower."),
    ours("Ten lives is the default. Starting points are never less than the cheapest tower."),
    Rule(
        "Between waves, buy, upgrade and sell. Then the sides alternate, enemy first.",
        also_called="when can I buy, when do I buy, build",
    ),
    Rule("A wave is over when a defender turn ends with no creep on the table or still to come."),
    ours("The last life ends the game at once, even on the last creep."),
    ours("You win after the last wave, or at the end of a set list. You may always play on."),
    ours("Playing on keeps the first result on record. Leaks past the last life are counted."),
    ours("A defender turn with no creep on the table is passed over. It still pays income."),
)
_ENEMY = (
    Rule("The next creep is placed, and then all creeps move, the new one too."),
    _SWITCH["entry"],
    ours("In groups, a third of the wave enters each turn, but two at least. Larger groups lead."),
    Rule("Creeps pass through each other, but not through towers or obstacles."),
    _SWITCH["heading"],
    ours("Towers may not seal the route, and creeps stop at the edge of the table."),
    Rule("A creep that reaches the exit is removed and costs a life."),
    ours("A leak pays no bounty and does not explode. A transport costs one life, loaded or not."),
    Rule("After moving come summoning and unloading, which you may skip, and then creep stuns."),
    ours("A creep that has lost its turn cannot summon, unload or stun, but its auras hold."),
    ours("A stunned tower misses one defender turn. Its buffs and income go on."),
    ours("The enemy turn ends with the first shot. What you recall later counts as if in time."),
    ours("While a stun is due, a switch to app dice waits for the turn to end, unless made twice."),
)
_DEFENDER = (
    Rule("Each tower shoots or fights. A shot is one d6, and hits on 4+ before modifiers."),
    ours("A tower uses all its ranged weapons or all its melee ones, each shot at any target."),
    Rule("You judge range and sight: half of the creep must be in view."),
    Rule(
        "The usual target is the creep nearest the exit, unless you note another priority.",
        also_called="shoot at, aim at, which creep",
    ),
    ours("Creeps out of range or sight are passed over. If two are level, you choose."),
    ours("Towers attack in any order, and only where creeps have stopped."),
    ours("A blast rolls once, against its target. Each creep caught uses its own armour."),
    Rule("A kill pays the creep's value. Poison and burn hurt, or “tick”, when the turn ends."),
    _SWITCH["income"],
)
_STATUSES = (
    _SWITCH["statuses"],
    ours("The first tick comes in the turn of the hit. Ticks ignore armour."),
    ours(
        "A repeat sets the ticks back to 3 and takes the credit, even if the tower is then sold.",
        also_called="stack, poisoned twice",
    ),
    ours("Poison and burn run side by side. Poison ticks first."),
    Rule("Burn on a frozen creep, or freeze on a burning one, leaves it with neither."),
    ours("Immunity counts before burn and freeze cancel. A tower with both picks one a shot."),
    ours("Stun and freeze together cost one turn. Slowed ends after that turn, even a lost one."),
    ours("Deaths come as a batch: all damage, then each explosion once, and last the children."),
    ours("Armour applies to explosions, and their kills pay whoever began the chain."),
    ours("An aura protects against the hit that kills its bearer, but not against what follows."),
)
_WAVES = (
    Rule("A wave is a set list, or is rolled to a power that grows by one step with each wave."),
    Rule("Creeps are drawn until their values add up to the power, and enter in that order."),
    ours("Only creeps that leave the rest reachable are drawn, so a roll never dead-ends."),
    ours("If the power cannot be made, the wave is the largest total below it."),
    ours("If every creep is worth more than the power, the wave is one of the cheapest."),
    ours("Rolling a set wave again keeps its total. Playing on past a set list rolls waves."),
    _SWITCH["first_wave"],
    _SWITCH["miniatures"],
    ours("A wave fits if you own enough for it and for all the children that it can bring."),
    ours("Set waves with no creeps chosen for rolling are rolled again from their own."),
    ours("Later creeps overtake one that waits. A child with no miniature heads the queue."),
    ours("A creep of which you own no miniature is left out. Towers need a miniature too."),
    ours("A creep takes the lowest free number. A freed number rests for the rest of that turn."),
    ours("A number freed by a tick also rests through the next turn."),
)
_TOWERS = (
    Rule(
        f"A tower costs {catalogue.BASE_COST}, plus each weapon that it carries,"
        " plus its abilities."
    ),
    Rule(
        "It never moves, and sells for half its cost, rounded down.",
        also_called="move towers, move my towers, move a tower, refund, money back, get rid of",
    ),
    Rule("An upgrade is another profile, and costs the difference."),
    ours("A cheaper upgrade is free, with no refund. A tower needs no weapon."),
    ours("Abilities cover all weapons, and only income can be taken again, up to 5 times."),
    ours("Armour-piercing and detector beat the auras too."),
    ours(
        lambda: (
            f"A titan's shotgun does 4 within {distance(12)} and 2 to {distance(24)}."
            " Its auras and ticks are unchanged."
        )
    ),
)
_CREEPS = (
    Rule(
        lambda: (
            f"A creep is worth {catalogue.BASE_VALUE} plus its traits,"
            f" and moves {distance(catalogue.MOVE)}."
        )
    ),
    ours("A creep has 1 health, is never worth less than 1, and cannot be both fast and slow."),
    Rule("Two auras of one kind do not add up.", also_called="stack"),
    ours("An aura does add to a creep's own armour or stealth."),
    ours("The rate of summoning or unloading is free. A summoner's stock is lost on death."),
    ours("Children pay their own bounty, inherit no status and act from the next enemy turn."),
    ours("A child at a set position stands where its parent is. Any child may be shot at once."),
    ours(
        lambda: f"A child at a random position goes {rolled_distance(3)} away, on a d12 clock face."
    ),
)
_FLAGS_AND_PATHS = (
    Rule("Flags can replace lives. A creep that reaches one takes it back, or by an escape route."),
    ours("A creep carries one flag, and drops it when it dies. It is stolen only at the exit."),
    ours("A carrier heads for the exit. Others head for the nearest loose flag, else the exit."),
    ours("Dropped flags go home between waves. You lose when every flag is stolen."),
    Rule("With alternate paths, a creep rolls for one at the junction, or its profile fixes one."),
    ours("Each path is as likely as the next. A child keeps the path that its parent has."),
)
_PLAYERS = (
    Rule(
        "Players who co-operate have a purse each. A bounty goes to the killer, or is shared.",
        also_called="players, two players, multiplayer, co-op, together, friends, team",
    ),
    ours("The killer's larger share is a double one. Fractions are kept, so no point is lost."),
    ours("On one map, you share the lives and divide the starting points, rounding down."),
    Rule("Rivals play for score or to survive: on one map, on twin maps or from opposite ends."),
    ours("Score is the bounty earned, and lives break a tie. Buffs never help a rival."),
    ours("With a lane each, rivals have their own lives and meet the same waves."),
    ours("From opposite ends, any tower may shoot any creep. Nothing crosses between twin maps."),
    ours("A rival with no lives is out. Two who fall in one enemy turn are ranked by bounty."),
    ours("If several survive the last wave, the most lives wins, and then the most bounty."),
    Rule("One player may command the enemy, choosing its waves and moving it."),
    ours("A commander's wave stays within its power. The commander wins if the defence falls."),
    Rule("Rivals may buy creeps, at their value, into one another's next wave."),
    ours("A bought creep joins the end of the wave, and pays its bounty like any other."),
)
_COMING_AND_GOING = (
    ours("A player who sits out still gets their share of each bounty, and their towers' income."),
    ours("A newcomer shares in bounties from then on, and in a starting roll that is still due."),
    ours("A newcomer among rivals starts with no score. Only the game master plays for a rival."),
    ours("Where each rival has a lane, nobody joins or hands over. A seat can be taken over."),
    ours("The enemy commander cannot sit out, but a newcomer can take over that seat."),
)

_TOWER_OPTIONS = [terms.PRICED[key] for key in (*catalogue.WEAPONS, *catalogue.ABILITIES)]
_CREEP_OPTIONS = [terms.PRICED[key] for key in (*catalogue.TRAITS, *catalogue.BROODS)]

REFERENCE = Reference(
    "Point-Buy Tower Defence",
    'After "Tower Defence" by Brendon Sterma, published by Orcs in the Webbe in 2020. The game is'
    " his; the wording here and the marked rulings are ours.",
    about="Enemy miniatures, called creeps, march along a route across your table. You buy"
    " defenders, called towers, stand them beside it, and roll dice to stop the creeps before"
    " they reach its end. Each creep that gets through costs you a life, and you win if you have"
    " a life left after the last wave of them.",
    needs="A table, a few ordinary dice, a tape measure or a ruler, and any miniatures or small"
    " toys. String makes a route, and books and mugs make scenery. One can play, or several.",
    chapters=(
        Chapter(START_HERE, terms=terms.BASICS),
        Chapter("A game", _PLAY),
        Chapter("The enemy turn", _ENEMY, (terms.STUNNED_TOWER,)),
        Chapter("The defender turn", _DEFENDER, (terms.SHOTS, terms.BLAST, terms.MELEE)),
        Chapter("Statuses and deaths", _STATUSES, (terms.STATUS, terms.TICK)),
        Chapter("Waves", _WAVES, (terms.POWER,)),
        Chapter("Towers", _TOWERS, (terms.UPGRADE, *_TOWER_OPTIONS)),
        Chapter("Creeps", _CREEPS, (terms.AURA, *_CREEP_OPTIONS)),
        Chapter("Flags and paths", _FLAGS_AND_PATHS, (terms.FLAG,)),
        Chapter("Several players", _PLAYERS),
        reference_chapter(*_COMING_AND_GOING),
        heroes_chapter(ours("A hero keeps its upgrade, and is worth that upgrade's whole cost.")),
    ),
)
