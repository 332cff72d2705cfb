"""The rules in our own words, with our rulings marked."""

from companion.engine.reference import START_HERE, Chapter, Reference, Rule, ours, switch_rules
from . import terms
from .scenario import SWITCHES

_HOUSE_RULE = switch_rules(SWITCHES)


_PIECES = (
    Rule(
        "Each of the two players has five units and an abacus of ten coloured rows.",
        also_called="how many players, multiplayer, solo",
    ),
    Rule("A bead is free, or stands in L1 offence, L2 defence, L3 spell or L4 movement."),
    Rule(
        "On the real abacus, L1 and L2 are at the left, L3 and L4 at the right, and free between."
    ),
    ours("Spent beads become free, and a player may release beads at any time."),
    Rule(
        "A row has 10 beads (the default), another number, or no limit. What does not fit is lost.",
        "switch",
        also_called="full, maximum, no room",
    ),
    Rule("The abacuses start empty (the default), or with some income rolls each.", "switch"),
    Rule("Attackers have multipliers of ×2 attack and ×0.5 defence, or ×1.5 and ×1."),
    Rule("Defenders have ×0.5 attack and ×2 defence, or ×1 and ×1.5. The spellcaster has none."),
    Rule(
        "Positions 1–4 are the top-left platform, 5–8 the top-right, 9–12 the bottom-right,"
        " 13–16 the bottom-left, and 17–20 the path."
    ),
    ours("The players share one board. They judge moves on it, and the app records them."),
)
_TURN = (
    ours("Roll off with a d6 for the first turn, and place the units alternately."),
    ours("What the text calls a round is one player's turn."),
    Rule("Income: a d6 for the category (roll 5 and 6 again), a d10 for the row, a d6 for beads."),
    ours("A d10 that shows 0 is row 10. Only the active player has income, in a battle too."),
    Rule("Then, unless a battle is running, the player picks one of the three missions."),
    Rule("The first to the agreed kill count, 4 or 5, wins."),
)
_TRADE = (
    Rule("Four d8 give the digits a, b, c and d. The mission lasts one turn."),
    Rule(
        "The proposer stands to take a beads from at most c cells; the opponent, b from d.",
        also_called="steal, trade, swap, gamble, deal",
    ),
    Rule("Round (a + b − c) / d. If it is odd only the proposer takes; if even, the opponent."),
    _HOUSE_RULE["halves"],
    ours("Up is towards plus infinity. Zero is even, and negatives have their usual parity."),
    ours("The taker picks the cells, and may take less. Beads keep their row and category."),
    ours("The taker gets no more than exist and fit. If the other has none, the turn just ends."),
)
_POSITIONING = (
    Rule("Four d20 give the target positions. Units of either side may fill them."),
    _HOUSE_RULE["duplicates"],
    Rule(
        "There are three actions, in any mix: a unit one step along the path or onto a platform,"
        " a unit one leaf on its platform, or the controller, which moves 1, 2 or 4 platforms."
    ),
    _HOUSE_RULE["positioning"],
    ours("Living units must fill every target. With fewer than four alive, roll that many."),
    Rule("Success earns a d6 of beads, placed freely. The mission lasts one turn."),
    ours("An action may move a unit of either side. Units stay where they end up."),
    ours("Failure costs nothing."),
)
_BATTLE = (
    Rule("A battle lasts until a unit dies. Each unit has one life."),
    ours("A battle starts in the turn that launches it. A turn is moves, a spell, then an attack."),
    Rule(
        "Each unit may move once a turn, along the path or a bridge, for one L4 bead. A use of the"
        " controller costs one too.",
        also_called="move twice, times can I move, move cost",
    ),
    ours(
        "A move's L4 bead may be of any row. There is one attack a turn, and it ends the turn.",
        also_called="attack twice, how many attacks",
    ),
    Rule("Units that face each other may fight. Each player rolls a d10 for a row, and a d6."),
    ours("Each player spends the lesser of the d6 and the cell: L1 to attack, L2 to defend."),
    Rule("With no L1 in that row the turn is spent. With no L2 the defence is 0."),
    ours("An attack with no L1 costs the defender nothing."),
    Rule("The target dies if the attack is greater than the defence. Flip it over."),
    _HOUSE_RULE["combat"],
    ours(
        "The players may agree to break off. Either may, after ten turns with no attack rolled.",
        also_called="stop, run away, flee, retreat, stalemate",
    ),
    ours("Breaking off ends the turn, unless its player has yet to move or roll for a spell."),
)
_SPELLS = (
    Rule("A spellcaster uses neither L1 nor L2."),
    ours("A spellcaster cannot be boosted."),
    ours("Once a turn it rolls a d10. If that row holds L3, it may spend one bead on a spell."),
    ours("Spells work on the caster's own side. A revived unit may attack at once."),
    _HOUSE_RULE["revival"],
    ours("An attack boost holds in the caster's next turn, and a defence boost in the opponent's."),
    ours("Boosts end with the battle."),
)

# The printed page does not mark which rulings are ours, so its credit does not speak of marks.
PRINTED_CREDIT = (
    'After "Township - Rules and Gameplay". The game is its author\'s; the wording here and the'
    " rulings are ours."
)

REFERENCE = Reference(
    "Township",
    'After "Township - Rules and Gameplay". The game is its author\'s; the wording here and the'
    " marked rulings are ours.",
    about="Two players each lead five miniatures, called units, on one small board. Each turn"
    " brings you beads, which you save up and spend to move, attack, defend and cast spells. The"
    " first to make four kills wins, or five if you agree on that.",
    needs="Two players, five miniatures or small toys each, and a board of 20 positions, which you"
    " can draw on paper. The app can keep both abacuses and roll the dice: a d6, a d8, a d10 and a"
    " d20.",
    chapters=(
        Chapter(START_HERE, terms=terms.BASICS),
        Chapter("The pieces", _PIECES, (terms.ATTACKER, terms.DEFENDER)),
        Chapter("A turn", _TURN),
        Chapter("Resource gathering", _TRADE),
        Chapter("Positioning", _POSITIONING),
        Chapter("Battle", _BATTLE, (terms.ATTACK, terms.DEFENCE)),
        Chapter("Spells", _SPELLS, (terms.SPELLCASTER, terms.REVIVE, terms.BOOST)),
    ),
)
