"""What Township prints: a card and a token for each unit, and the rules on one page."""

from companion.engine.printout import (
    Card,
    PrintedLine,
    PrintOrder,
    Printout,
    QuickReference,
    Topic,
    portrait_tokens,
)
from companion.engine.words import count
from .factions import FIGHTERS, ROLES, STATS, Faction, Role, Stat, figure, role_name
from .reference import PRINTED_CREDIT, REFERENCE
from .scenario import HouseRules, Pack, Scenario
from .terms import BOOST, REVIVE

_SPELLS = (
    PrintedLine("Roll a d10", "once a turn. If that row holds L3, spend one bead on a spell."),
    PrintedLine(f"{REVIVE.name}:", REVIVE.text),
    PrintedLine(f"{BOOST.name}:", BOOST.text),
    PrintedLine(
        "Your own units only.", "Attack holds in your next turn, defence in the opponent's."
    ),
)


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """Return every faction's cards and tokens, and a rules page for the two that play."""
    if order.scenario:
        scenario = order.scenarios_of(pack.scenarios)[0]
        rules = order.rules or scenario.rules
        playing = scenario.sides(pack.factions)
    else:
        scenario = None
        rules = order.rules or HouseRules()
        playing = tuple(pack.factions)[:2]
    topics = _topics(rules, scenario)
    topics += [_roster(pack.factions[key]) for key in playing]
    units = [(faction, role) for faction in pack.factions.values() for role in ROLES]
    return Printout(
        pack.name,
        cards=[_card(faction, role, rules) for faction, role in units],
        tokens=portrait_tokens(faction.appearance_of(role) for faction, role in units),
        reference=QuickReference(REFERENCE.title, PRINTED_CREDIT, topics),
    )


def _multiplier_text(faction: Faction, role: Role, stat: Stat) -> str:
    return f"×{figure(faction.multiplier(role, stat))}"


def _card(faction: Faction, role: Role, rules: HouseRules) -> Card:
    lines = [PrintedLine("Faction", faction.name)]
    if role == "spellcaster":
        figures = [("Attack", "–"), ("Defence", "0")]
        lines += _SPELLS
        brief = lines
    else:
        figures = [(stat.capitalize(), _multiplier_text(faction, role, stat)) for stat in STATS]
        brief = list(lines)
        if rules.combat == "multiply":
            lines += [_times_table(faction, role, stat) for stat in STATS]
    name = faction.unit(role).name
    return Card(role_name(role), name, faction.appearance_of(role), figures, lines, brief)


def _times_table(faction: Faction, role: Role, stat: Stat) -> PrintedLine:
    """Return the line that gives a fighter's strength for each number of beads on a d6."""
    multiplier = faction.multiplier(role, stat)
    strengths = [figure(beads * multiplier) for beads in range(1, 7)]
    return PrintedLine(f"{stat.capitalize()} with 1 to 6 beads:", ", ".join(strengths))


def _roster(faction: Faction) -> Topic:
    """Return the topic that lists a faction's units with their multipliers."""
    lines = []
    for role in FIGHTERS:
        attack = _multiplier_text(faction, role, "attack")
        defence = _multiplier_text(faction, role, "defence")
        lines.append(PrintedLine(faction.unit(role).name, f"attack {attack}, defence {defence}"))
    lines.append(PrintedLine(faction.spellcaster.name, "spellcaster"))
    return Topic(faction.name, lines)


def _topics(rules: HouseRules, scenario: Scenario | None) -> list[Topic]:
    """Return the rules of the game, as these house rules have them."""
    return [
        _abacus_topic(rules),
        _turn_topic(rules, scenario),
        _gathering_topic(rules),
        _positioning_topic(rules),
        _battle_topic(rules),
        _spells_topic(rules),
    ]


def _abacus_topic(rules: HouseRules) -> Topic:
    if rules.row_beads == "unlimited":
        row_size = "A row has no limit."
    else:
        row_size = f"A row has {count(rules.row_beads, 'bead')}; what does not fit is lost."
    lines = [
        PrintedLine("L1 offence, L2 defence, L3 spell, L4 movement."),
        PrintedLine("A cell", "is one row and one category. A d10 that shows 0 is row 10."),
        PrintedLine("Beads", f"that are spent or released become free. {row_size}"),
    ]
    return Topic("The abacus", lines)


def _turn_topic(rules: HouseRules, scenario: Scenario | None) -> Topic:
    if rules.starting_rolls:
        start = f"Each player starts with {count(rules.starting_rolls, 'income roll')}."
    else:
        start = "The abacuses start empty."
    kills = str(scenario.kills) if scenario else "4 or 5"
    lines = [
        PrintedLine("Start.", f"{start} Roll off, and place the units alternately."),
        PrintedLine("1. Income.", "d6 for the category (roll 5 and 6 again), d10 row, d6 beads."),
        PrintedLine("2. A mission,", "unless a battle is running."),
        PrintedLine("Winning.", f"The first to {kills} kills."),
    ]
    return Topic("A turn", lines)


def _gathering_topic(rules: HouseRules) -> Topic:
    lines = [
        PrintedLine("Roll four d8:", "a, b, c, d."),
        PrintedLine("Round (a + b − c) / d.", f"An exact half goes {rules.halves}. Zero is even."),
        PrintedLine("Odd:", "the proposer takes a beads from at most c cells."),
        PrintedLine("Even:", "the opponent takes b beads from at most d cells."),
        PrintedLine("Beads", "keep their row and category. No more are taken than exist and fit."),
    ]
    return Topic("Resource gathering, one turn", lines)


def _positioning_topic(rules: HouseRules) -> Topic:
    if rules.duplicates == "roll-again":
        repeats = "A repeat is rolled again."
    else:
        repeats = "A repeat stands, as one target."
    if rules.positioning == "free":
        three_actions = "Three actions, free:"
    else:
        three_actions = "Three actions, for one L4 bead each:"
    lines = [
        PrintedLine("Roll four d20", f"for targets, or one for each living unit. {repeats}"),
        PrintedLine(
            "Platforms:", "1–4 top left, 5–8 top right, 9–12 bottom right, 13–16 bottom left."
        ),
        PrintedLine("The path:", "17–20."),
        PrintedLine(
            three_actions,
            "a step along the path or onto a platform, a step to another leaf, or the"
            " controller (1, 2 or 4 platforms).",
        ),
        PrintedLine(
            "Success:", "living units of either side fill all targets. Place a d6 of beads."
        ),
    ]
    return Topic("Positioning, one turn", lines)


def _battle_topic(rules: HouseRules) -> Topic:
    if rules.combat == "tie-break":
        comparison = "The target dies to more beads, or to as many with a greater multiplier."
    else:
        comparison = "Beads × multiplier. The target dies if the attack is greater."
    lines = [
        PrintedLine("1. Moves.", "One L4 bead for each unit, once a turn, or for the controller."),
        PrintedLine("2. A spell."),
        PrintedLine("3. One attack,", "between units that face each other."),
        PrintedLine(
            "Each rolls", "a d10 row and a d6, and spends that much L1 or L2, or the cell."
        ),
        PrintedLine("No L1:", "the turn is spent, and the defender pays nothing."),
        PrintedLine("No L2,", "or a spellcaster: the defence is 0."),
        PrintedLine("Compare.", comparison),
        PrintedLine("Break off", "by agreement, or alone after ten turns with no attack."),
    ]
    return Topic("Battle, until a unit dies", lines)


def _spells_topic(rules: HouseRules) -> Topic:
    if rules.revival == "kill-counts":
        revival = "After a revival the kill still counts."
    else:
        revival = "After a revival the kill is taken back."
    return Topic("Spells", [*_SPELLS, PrintedLine("", f"Boosts end with the battle. {revival}")])
