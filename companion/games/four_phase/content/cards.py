"""What Four-Phase prints: cards, level tables, wave sheets, tokens and a reference."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.defence.dice_table import dice_listing
from companion.engine.distances import distance
from companion.engine.printout import (
    Card,
    Line,
    Listing,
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
    GOLD_PER_XP,
    KINDS,
    GateProfile,
    MonsterProfile,
    Profile,
    Roster,
    TowerProfile,
    chart,
)
from .reference import REFERENCE
from .scenario import SWITCHES, Pack, Scenario
from .wording import improvements, modifiers, stat_lines

_TOKENS = (
    *(Token(str(number)) for number in range(1, 51)),
    *(
        Token(kind.adjective.capitalize(), kind.colour, kind.icon)
        for kind in STATUSES.values()
        for _ in range(15)
    ),
    *(Token(f"Level {level}", "purple") for level in (2, 3, 4) for _ in range(6)),
    Token("Start", "teal", "entry-door"),
    Token("Exit", "red", "exit-door"),
)


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """A named scenario, or a pack's only one, gives the house rules and the dice table."""
    scenarios = order.scenarios_of(pack.scenarios)
    only = scenarios[0] if len(scenarios) == 1 else Scenario(name=pack.name)
    waves = (
        [_rolled(pack, order.wave, order.power)]
        if order.wave
        else [_set_waves(pack, s) for s in scenarios if s.waves]
    )
    rules = order.rules or only.rules
    interval = Line("Waves come every", f"{count(rules.interval, 'turn')}.")
    return Printout(
        pack.name,
        cards=[
            card(profile)
            for kind in (*KINDS[1:], KINDS[0])
            for profile in sorted(pack.of(kind).values(), key=lambda p: p.name.casefold())
        ],
        waves=[*waves, *dice_listing(pack.candidates(only.chosen(pack, "monsters")), "Monster")],
        tokens=[
            *_TOKENS,
            *portrait_tokens(p.appearance for k in KINDS for p in pack.of(k).values()),
        ],
        reference=quick_reference(
            REFERENCE, SWITCHES, rules, Topic("Waves", [interval]), _chart_topic()
        ),
    )


def card(profile: Profile) -> Card:
    lines = [Line("", line) for line in stat_lines(profile)]
    if isinstance(profile, MonsterProfile):
        kind = "Monster"
        figures = [
            ("Move", distance(profile.move)),
            ("Defence", str(profile.defence)),
            ("Tough", str(profile.toughness)),
            ("Wounds", str(profile.wounds)),
        ]
        shakes = f"shakes an effect off on {at_most(profile.resistance)}"
        lines = [
            Line(f"Strength {profile.strength},", "against gates"),
            Line(f"Resistance {profile.resistance},", shakes if profile.resistance else "none"),
            *(Line(modifier) for modifier in modifiers(profile)),
            Line(f"{profile.gold} gold,", f"power {profile.power}"),
        ]
    elif isinstance(profile, TowerProfile):
        kind = "Tower"
        figures = [("Price", str(profile.price)), ("Range", distance(profile.range))]
        figures += [("Attack", str(profile.attack)), ("Strength", str(profile.strength))]
        lines += [
            Line(
                f"Level {number}, {level.xp} XP ({level.xp * GOLD_PER_XP} gold):",
                str(improvements(profile, level)),
            )
            for number, level in enumerate(profile.levels, 2)
        ]
    elif isinstance(profile, GateProfile):
        kind = "Gate"
        figures = [("Price", str(profile.price)), ("Tough", str(profile.toughness))]
        figures.append(("Wounds", str(profile.wounds)))
    else:
        kind, figures = "Trap", [("Price", str(profile.price)), ("Strength", str(profile.strength))]
    noted = [*lines, Line("", profile.note)] if profile.note else lines
    return Card(kind, profile.name, profile.appearance, figures, noted, lines)


def _names(roster: Roster, wave: Iterable[str]) -> str:
    return tallied(roster.monsters[key].name for key in wave)


def _rolled(roster: Roster, keys: Sequence[str], power: int) -> Listing:
    rows = [
        (str(many), profile.name, str(profile.power), "; ".join(stat_lines(profile)))
        for key, many in Counter(keys).items()
        for profile in [roster.monsters[key]]
    ]
    intro = f"{count(len(keys), 'monster')}, worth {roster.power(keys)} of power {power}."
    return Listing("The wave", intro, {"Fetch": 2, "Monster": 5, "Power": 2, "Stats": 12}, rows)


def _set_waves(roster: Roster, scenario: Scenario) -> Listing:
    rows = [
        (
            str(index + 1),
            f"End of turn {index * scenario.rules.interval}" if index else "Set-up",
            str(roster.power(wave)),
            _names(roster, wave),
        )
        for index, wave in enumerate(scenario.waves[: scenario.last_wave])
    ]
    columns = {"Wave": 2, "Placed": 4, "Power": 2, "Monsters": 14}
    return Listing(f"{scenario.name}: set waves", "", columns, rows)


def _chart_topic() -> Topic:
    gaps = {-1: "1 or more lower", 0: "equal", 1: "1 higher", 2: "2 higher", 3: "3 or more higher"}
    lines = [Line(f"{chart(0, gap)}+", f"if the defender is {how}") for gap, how in gaps.items()]
    return Topic("The attack chart", lines)
