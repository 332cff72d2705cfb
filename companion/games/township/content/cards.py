"""What Township prints: a card and a token for each unit, and the rules on one page."""

from companion.engine.printout import (
    Card,
    Line,
    PrintOrder,
    Printout,
    QuickReference,
    Topic,
    portrait_tokens,
)
from companion.engine.words import count
from .factions import FIGHTERS, ROLES, Faction, Role, figure, role_name
from .reference import REFERENCE
from .scenario import HouseRules, Pack, Scenario

_SPELLS = (
    Line("Roll a d10", "once a turn. If that row holds L3, spend one bead on a spell."),
    Line("Revive", "a dead attacker or defender of yours that the spellcaster touches."),
    Line("Attack +1", "on one multiplier, from anywhere, in your next turn."),
    Line("Defence +1", "on one multiplier, from anywhere, in the opponent's next turn."),
)


def printout(pack: Pack, order: PrintOrder) -> Printout:
    chosen = order.scenarios_of(pack.scenarios)[0] if order.scenario else None
    rules = order.rules or (chosen.rules if chosen else HouseRules())
    playing = chosen.sides(pack.factions) if chosen else tuple(pack.factions)[:2]
    topics = [*_topics(rules, chosen), *(_roster(pack.factions[key]) for key in playing)]
    credit = REFERENCE.credit.replace("marked ", "")
    return Printout(
        pack.name,
        cards=[_card(f, role, rules) for f in pack.factions.values() for role in ROLES],
        tokens=portrait_tokens(f.appearance_of(r) for f in pack.factions.values() for r in ROLES),
        reference=QuickReference(REFERENCE.title, credit, topics),
    )


def _times(faction: Faction, role: Role) -> tuple[str, str]:
    attack, defence = faction.multiplier(role, "attack"), faction.multiplier(role, "defence")
    return f"×{figure(attack)}", f"×{figure(defence)}"


def _card(faction: Faction, role: Role, rules: HouseRules) -> Card:
    name, kind, whose = faction.unit(role).name, role_name(role), Line("Faction", faction.name)
    if role == "spellcaster":
        lines = [whose, *_SPELLS]
        return Card(
            kind,
            name,
            faction.appearance_of(role),
            [("Attack", "–"), ("Defence", "0")],
            lines,
            lines,
        )
    figures = list(zip(("Attack", "Defence"), _times(faction, role), strict=True))
    values = [
        Line(f"{stat.capitalize()} with 1 to 6 beads:", ", ".join(_values(faction, role, stat)))
        for stat in ("attack", "defence")
        if rules.combat == "multiply"
    ]
    return Card(kind, name, faction.appearance_of(role), figures, [whose, *values], [whose])


def _values(faction: Faction, role: Role, stat: str) -> list[str]:
    return [figure(beads * getattr(faction.unit(role), stat)) for beads in range(1, 7)]


def _roster(faction: Faction) -> Topic:
    fighters = (
        Line(faction.unit(role).name, "attack {}, defence {}".format(*_times(faction, role)))
        for role in FIGHTERS
    )
    return Topic(faction.name, [*fighters, Line(faction.spellcaster.name, "spellcaster")])


def _topics(rules: HouseRules, scenario: Scenario | None) -> list[Topic]:
    size = "A row has no limit."
    if rules.row_beads != "unlimited":
        size = f"A row has {count(rules.row_beads, 'bead')}; what does not fit is lost."
    start = "The abacuses start empty."
    if rules.starting_rolls:
        start = f"Each player starts with {count(rules.starting_rolls, 'income roll')}."
    again = "is rolled again" if rules.duplicates == "roll-again" else "stands, as one target"
    cost = "free" if rules.positioning == "free" else "for one L4 bead each"
    compare = "Beads × multiplier. The target dies if the attack is greater."
    if rules.combat == "tie-break":
        compare = "The target dies to more beads, or to as many with a greater multiplier."
    kill = "still counts" if rules.revival == "kill-counts" else "is taken back"
    topics = {
        "The abacus": [
            Line("L1 offence, L2 defence, L3 spell, L4 movement."),
            Line("A cell", "is one row and one category. A d10 that shows 0 is row 10."),
            Line("Beads", f"that are spent or released become free. {size}"),
        ],
        "A turn": [
            Line("Start.", f"{start} Roll off, and place the units alternately."),
            Line("1. Income.", "d6 for the category (roll 5 and 6 again), d10 row, d6 beads."),
            Line("2. A mission,", "unless a battle is running."),
            Line("Winning.", f"The first to {scenario.kills if scenario else '4 or 5'} kills."),
        ],
        "Resource gathering, one turn": [
            Line("Roll four d8:", "a, b, c, d."),
            Line("Round (a + b − c) / d.", f"An exact half goes {rules.halves}. Zero is even."),
            Line("Odd:", "the proposer takes a beads from at most c cells."),
            Line("Even:", "the opponent takes b beads from at most d cells."),
            Line("Beads", "keep their row and category. No more are taken than exist and fit."),
        ],
        "Positioning, one turn": [
            Line("Roll four d20", f"for targets, or one for each living unit. A repeat {again}."),
            Line(
                "Platforms:", "1–4 top left, 5–8 top right, 9–12 bottom right, 13–16 bottom left."
            ),
            Line("The path:", "17–20."),
            Line(
                f"Three actions, {cost}:",
                "a step along the path or onto a platform, a step to another leaf, or the"
                " controller (1, 2 or 4 platforms).",
            ),
            Line("Success:", "living units of either side fill all targets. Place a d6 of beads."),
        ],
        "Battle, until a unit dies": [
            Line("1. Moves.", "One L4 bead for each unit, once a turn, or for the controller."),
            Line("2. A spell."),
            Line("3. One attack,", "between units that face each other."),
            Line("Each rolls", "a d10 row and a d6, and spends that much L1 or L2, or the cell."),
            Line("No L1:", "the turn is spent, and the defender pays nothing."),
            Line("No L2,", "or a spellcaster: the defence is 0."),
            Line("Compare.", compare),
            Line("Break off", "by agreement, or alone after ten turns with no attack."),
        ],
        "Spells": [
            *_SPELLS,
            Line("", f"Boosts end with the battle. After a revival the kill {kill}."),
        ],
    }
    return [Topic(title, lines) for title, lines in topics.items()]
