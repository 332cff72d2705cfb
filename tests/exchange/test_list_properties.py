"""A list that is written from known profiles is read rightly or refused, and never misread."""

import csv
import io
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from companion.engine.errors import BadInput
from companion.engine.sheets.results import TakenFor
from companion.exchange import formats
from companion.exchange.rosters import RosterChoices
from companion.games import GAMES
from tests.support.rosters import held, read

LISTS_OF_EACH_MANNER = 25
NAMES = [
    "Fen Lurker",
    "Ögre",
    "King's Guard",
    "Mk2 Drone",
    "T-34",
    "Hex",
    "Pistol Pete",
    "Fast Ned",
]
# Options as they are typed, with the kind and the price that the rules' tables give them.
OPTIONS = {
    "Rifle": ("tower", 10 + 10),
    "Pistol x2": ("tower", 10 + 5 + 5),
    "2x pistol, Ranged Training": ("tower", 10 + 5 + 5 + 10),
    "Heavy Rifle/Sniper": ("tower", 10 + 20),
    "Income (2)": ("tower", 10 + 20 + 20),
    "Armour": ("creep", 1 + 1),
    "Extra Health x3, Armour": ("creep", 1 + 3 + 1),
    "Immune: burn": ("creep", 1 + 1),
    "Stun (Ranged), fast": ("creep", 1 + 1 + 1),
}


class Known(NamedTuple):
    """One row that is to be written. A manner says only some of it."""

    name: str
    count: int
    price: int
    options: str
    points: int  # in another game


def known_rows(rng, repeats):
    """Return a few rows. With `repeats`, one profile is listed twice, with a count of its own."""
    rows = [
        Known(name, rng.randint(2, 30), rng.randint(10, 60), rng.choice(list(OPTIONS)), 5 * index)
        for index, name in enumerate(rng.sample(NAMES, rng.randint(1, 4)), start=17)
    ]
    if repeats:
        rows.append(rng.choice(rows)._replace(count=rng.randint(2, 30)))
    return rows


def meant(rows, said):
    """Return what `held` should give for rows of which only the fields in `said` are written."""
    counts = Counter()
    for row in rows:
        counts[row.name] += row.count
    profiles = set()
    for row in rows:
        kind, price = OPTIONS[row.options] if "options" in said else ("creep", 1)
        price = row.price if "price" in said else price
        profiles.add((kind, row.name, price, counts[row.name] if "count" in said else None))
    return sorted(profiles)


def check(source, expected, may_refuse=False):
    """Check a list as the command line reads it, and as the app does."""
    try:
        assert sorted(held(read(source, "list.txt").pack)) == expected, source
    except BadInput:
        assert may_refuse, source
    preview = formats.preview(GAMES, "Pasted", source, RosterChoices(skips_unclear=True))
    unclear = [line for line in preview.lines if line.taken_for is TakenFor.UNCLEAR]
    assert all(line.cause for line in unclear)
    if not unclear:
        assert sorted(held(preview.outcome.pack)) == expected, source


CLEAR_LINES = [
    "{name}",
    "{name} : {price}",
    "{name} ({price} pts)",
    "{count}x {name}",
    "{count} {name}",
    "{name} ×{count}",
    "{name} ({count} models)",
    "{count}x {name} : {price}",
    "{name}, {price} points each, {count} models",
    "{name}: {options}",
    "{name} ({options})",
    "{name} [{options}]",
    "{count}x {name} ({options})",
    "{name} ({options}) x{count}",
    "{name} x{count} ({options})",
    "{name} ({options}) {price} pts",
    "{count}x {name}: {options} ({price})",
]
AMBIGUOUS_LINES = [
    "{name} {count}",
    "{name} ({price})",
    "{name};{count}",
    "{name},{price}",
    "{count}\t{name}",
    "{name};Marsh Clans;{count}",
    "{name},{count},{price}",
    "{name}: {options} ({price})",
    "{name}: {options} {count}",
    "{name} ({options}) ({count})",
    "{name} - {options}",
    "{name} - {options} x{count}",
    "{name} ({options}, x{count})",
]


@pytest.mark.parametrize("manner", CLEAR_LINES + AMBIGUOUS_LINES)
def test_plain_lines(manner):
    rng = Random(manner)
    said = {field for field in Known._fields if f"{{{field}}}" in manner}
    for _ in range(LISTS_OF_EACH_MANNER):
        rows = known_rows(rng, repeats="count" in said and rng.random() < 0.5)
        mark = rng.choice(["", "- ", "• ", "1. "])
        lines = [mark + manner.format(**row._asdict()) for row in rows]
        above = rng.choice([[], ["# My box"], ["Top shelf:"], ["Creep List"]])
        source = rng.choice(["\n", "\r\n", "\n\n"]).join(above + lines)
        check(source, meant(rows, said), may_refuse=manner in AMBIGUOUS_LINES)


HEADINGS = {
    "name": ["Name", "Unit", "Miniature", "Item"],
    "count": ["Qty", "Models", "Count"],
    "price": ["Value", "Points"],
    "options": ["Options", "Traits"],
    "points": ["Shelf"],
}


def as_delimited(rng, header, body):
    out = io.StringIO()
    above = rng.choice([[], [["My box"]]])
    csv.writer(out, delimiter=rng.choice(",;\t")).writerows([*above, header, *body])
    return out.getvalue()


def as_markdown(rng, header, body):
    """Return the rows as two tables, with a heading and prose before each."""
    edge = rng.choice(["", "|"])
    lines = []
    for part in (body[:1], body[1:]):
        lines += ["## A shelf", "", "Counted twice: 3 are bent, and 2 | 3 need glue.", ""]
        for cells in (header, ["---"] * len(header), *part):
            lines.append(f"{edge} {' | '.join(map(str, cells))} {edge}")
        lines.append("")
    return "\n".join(lines)


@pytest.mark.parametrize("write", [as_delimited, as_markdown])
def test_tables(write):
    rng = Random(write.__name__)
    for _ in range(4 * LISTS_OF_EACH_MANNER):
        said = ["name", *rng.sample(["count", "price", "options"], rng.randint(1, 3))]
        said += rng.choice([[], ["points"]])
        rng.shuffle(said)
        rows = known_rows(rng, repeats="count" in said)
        header = [rng.choice(HEADINGS[field]) for field in said]
        body = [[row._asdict()[field] for field in said] for row in rows]
        check(write(rng, header, body), meant(rows, said))


# For each program, what stands above the units, and one unit. A leader is one of its miniatures.
ARMIES = {
    "BattleScribe": (
        "++ Warband (Reavers) [310pts] ++\n\n+ Infantry +\n",
        "{name} [{points}pts]\n. {others}x {name}: {others}x Rifle\n. {name} Chief: Pistol\n",
    ),
    "Army Forge": (
        "++ Drift Swarm [GF 400pts] ++\n",
        "{name} [{count}] Q5+ D6+ | {points}pts | Fast\n{count}x Rifle (A1)\n",
    ),
    "Games Workshop": (
        "Night Shift (335 points)\n\nLamp Wardens\nSkirmish (500 points)\n\nBATTLELINE\n",
        "{name} ({points} points)\n  • 1x Corporal\n    • 1x Pistol\n"
        "  • {others}x Trooper\n    • {others}x Rifle\n",
    ),
    "New Recruit": (
        "++++++++++++\n+ FACTION KEYWORD: Court\n+ TOTAL ARMY POINTS: 250pts\n++++++++++++\n",
        "{count}x {name} ({points} pts): {count} with Rifle\n",
    ),
    "a roster file": (
        '<roster name="Ferry"><forces><force name="Warband"><selections>',
        '<selection name="{name}" number="1" type="unit"><selections>'
        '<selection name="Hand" number="{count}" type="model"/></selections>'
        '<costs><cost name="pts" value="{points}"/></costs></selection>',
    ),
}


@pytest.mark.parametrize("program", ARMIES)
def test_army_lists(program):
    rng = Random(program)
    above, unit = ARMIES[program]
    below = "</selections></force></forces></roster>" if above.startswith("<") else ""
    for _ in range(LISTS_OF_EACH_MANNER):
        rows = known_rows(rng, repeats=rng.random() < 0.5)
        units = [unit.format(others=row.count - 1, **row._asdict()) for row in rows]
        check("\n".join([above, *units, below]), meant(rows, {"name", "count"}))
