"""What Four-Phase prints: cards, level tables, wave sheets, tokens and a reference."""

from collections import Counter
from collections.abc import Sequence

from companion.defence.roller.dice_table import dice_listing
from companion.engine.distances import distance
from companion.engine.printout import (
    Card,
    PrintedLine,
    PrintedTable,
    PrintOrder,
    Printout,
    Token,
    Topic,
    portrait_tokens,
    quick_reference,
)
from companion.engine.words import at_most, count, tallied
from .effects import STATUSES
from .profiles import (
    BUILDINGS,
    GOLD_PER_XP,
    KINDS,
    GateProfile,
    MonsterProfile,
    Profile,
    Roster,
    TowerProfile,
    TrapProfile,
    chart,
)
from .reference import REFERENCE
from .scenario import SWITCHES, Pack, Scenario
from .wording import improvements, modifiers, stat_lines

_NUMBER_TOKENS = 50  # numbered from 1, for the monsters' bases
_TOKENS_PER_STATUS = 15
_TOKENS_PER_LEVEL = 6


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """Return all that can be printed of a pack.

    The house rules and the dice table come from the scenario that the order names, or from the
    pack's only scenario. If the order has a rolled wave, it is printed in place of the set waves.
    """
    scenarios = order.scenarios_of(pack.scenarios)
    main_scenario = scenarios[0] if len(scenarios) == 1 else Scenario(name=pack.name)

    if order.wave:
        waves = [_rolled_wave(pack, order.wave, order.power)]
    else:
        waves = [_set_waves(pack, scenario) for scenario in scenarios if scenario.waves]
    candidates = pack.candidates(main_scenario.chosen(pack, "monsters"))
    waves += dice_listing(candidates, "Monster")

    rules = order.rules or main_scenario.rules
    interval = PrintedLine("Waves come every", f"{count(rules.interval, 'turn')}.")
    reference = quick_reference(
        REFERENCE, SWITCHES, rules, Topic("Waves", [interval]), _chart_topic()
    )
    return Printout(
        pack.name, cards=_cards(pack), waves=waves, tokens=_tokens(pack), reference=reference
    )


def _tokens(roster: Roster) -> list[Token]:
    tokens = [Token(str(number)) for number in range(1, _NUMBER_TOKENS + 1)]
    for status in STATUSES.values():
        tokens += [
            Token(status.adjective.capitalize(), status.colour, status.icon)
        ] * _TOKENS_PER_STATUS
    for level in (2, 3, 4):
        tokens += [Token(f"Level {level}", "purple")] * _TOKENS_PER_LEVEL
    tokens.append(Token("Start", "teal", "entry-door"))
    tokens.append(Token("Exit", "red", "exit-door"))
    appearances = [profile.appearance for kind in KINDS for profile in roster.of(kind).values()]
    return tokens + portrait_tokens(appearances)


def _cards(roster: Roster) -> list[Card]:
    """Return a card for each profile: buildings first, and each kind in order of name."""
    cards = []
    for kind in (*BUILDINGS, "monsters"):
        profiles = sorted(roster.of(kind).values(), key=lambda profile: profile.name.casefold())
        cards += [card(profile) for profile in profiles]
    return cards


def card(profile: Profile) -> Card:
    """Return a profile's card. Its brief form leaves out only the note."""
    if isinstance(profile, MonsterProfile):
        return _monster_card(profile)
    if isinstance(profile, TowerProfile):
        return _tower_card(profile)
    if isinstance(profile, GateProfile):
        return _gate_card(profile)
    return _trap_card(profile)


def _monster_card(monster: MonsterProfile) -> Card:
    figures = [
        ("Move", distance(monster.move)),
        ("Defence", str(monster.defence)),
        ("Tough", str(monster.toughness)),
        ("Wounds", str(monster.wounds)),
    ]
    if monster.resistance:
        resistance = f"shakes an effect off on {at_most(monster.resistance)}"
    else:
        resistance = "none"
    lines = [
        PrintedLine(f"Strength {monster.strength},", "against gates"),
        PrintedLine(f"Resistance {monster.resistance},", resistance),
        *(PrintedLine(modifier) for modifier in modifiers(monster)),
        PrintedLine(f"{monster.gold} gold,", f"power {monster.power}"),
    ]
    return _card_with_note("Monster", monster, figures, lines)


def _tower_card(tower: TowerProfile) -> Card:
    figures = [
        ("Price", str(tower.price)),
        ("Range", distance(tower.range)),
        ("Attack", str(tower.attack)),
        ("Strength", str(tower.strength)),
    ]
    lines = _printed_stats(tower)
    for number, level in enumerate(tower.levels, start=2):
        lead = f"Level {number}, {level.xp} XP ({level.xp * GOLD_PER_XP} gold):"
        lines.append(PrintedLine(lead, str(improvements(tower, level))))
    return _card_with_note("Tower", tower, figures, lines)


def _gate_card(gate: GateProfile) -> Card:
    figures = [
        ("Price", str(gate.price)),
        ("Tough", str(gate.toughness)),
        ("Wounds", str(gate.wounds)),
    ]
    return _card_with_note("Gate", gate, figures, _printed_stats(gate))


def _trap_card(trap: TrapProfile) -> Card:
    figures = [("Price", str(trap.price)), ("Strength", str(trap.strength))]
    return _card_with_note("Trap", trap, figures, _printed_stats(trap))


def _printed_stats(profile: Profile) -> list[PrintedLine]:
    return [PrintedLine("", text) for text in stat_lines(profile)]


def _card_with_note(
    kind: str, profile: Profile, figures: list[tuple[str, str]], lines: list[PrintedLine]
) -> Card:
    with_note = [*lines, PrintedLine("", profile.note)] if profile.note else lines
    return Card(kind, profile.name, profile.appearance, figures, lines=with_note, brief=lines)


def _rolled_wave(roster: Roster, wave: Sequence[str], power: int) -> PrintedTable:
    """Return the sheet for a wave that was rolled for this power."""
    rows = []
    for key, copies in Counter(wave).items():
        monster = roster.monsters[key]
        rows.append((str(copies), monster.name, str(monster.power), "; ".join(stat_lines(monster))))
    intro = f"{count(len(wave), 'monster')}, worth {roster.power(wave)} of power {power}."
    column_widths = {"Fetch": 2, "Monster": 5, "Power": 2, "Stats": 12}
    return PrintedTable("The wave", intro, column_widths, rows)


def _set_waves(roster: Roster, scenario: Scenario) -> PrintedTable:
    """Return the sheet of a scenario's set waves, with the turn at which each is placed."""
    rows = []
    for index, wave in enumerate(scenario.waves[: scenario.last_wave]):
        placed = "Set-up" if index == 0 else f"End of turn {index * scenario.rules.interval}"
        monsters = tallied(roster.monsters[key].name for key in wave)
        rows.append((scenario.wave_title(index + 1), placed, str(roster.power(wave)), monsters))
    wave_width = 6 if any(scenario.wave_names) else 2
    column_widths = {"Wave": wave_width, "Placed": 4, "Power": 2, "Monsters": 14}
    return PrintedTable(f"{scenario.name}: set waves", "", column_widths, rows)


def _chart_topic() -> Topic:
    """Return the attack chart in words: the roll needed, by how the two stats differ."""
    lines = [
        PrintedLine(f"{chart(0, -1)}+", "if the defender is 1 or more lower"),
        PrintedLine(f"{chart(0, 0)}+", "if the defender is equal"),
        PrintedLine(f"{chart(0, 1)}+", "if the defender is 1 higher"),
        PrintedLine(f"{chart(0, 2)}+", "if the defender is 2 higher"),
        PrintedLine(f"{chart(0, 3)}+", "if the defender is 3 or more higher"),
    ]
    return Topic("The attack chart", lines)
