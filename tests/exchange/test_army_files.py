"""Made-up rosters, with each way in which a game's data sets out a unit."""

import pytest

from companion.engine.errors import BadInput, OverLimit
from companion.exchange.archives import zipped
from companion.exchange.army_files import read_army_file


def selection(name, kind, number=1, *inner, stats=False):
    profiles = f'<profiles><profile name="{name}" typeName="Unit"/></profiles>' if stats else ""
    return (
        f'<selection name="{name}" type="{kind}" number="{number}">{profiles}'
        f'<selections>{"".join(inner)}</selections><costs><cost name="pts" value="40.0"/></costs>'
        "</selection>"
    )


def force(*selections, inner=""):
    return (
        f'<force name="Warband"><selections>{"".join(selections)}</selections>'
        f"<forces>{inner}</forces></force>"
    )


def roster(*forces):
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        '<roster name="Ferry" xmlns="http://www.battlescribe.net/schema/rosterSchema">'
        f"<forces>{''.join(forces)}</forces></roster>"
    )


def units(name, data):
    lines = read_army_file(name, data).lines
    return [(line.name, line.models) for line in lines if line.taken_for == "unit"]


HOOKS = selection("Boat hook", "upgrade", 4)
HANDS = selection("Oar Hand", "model", 4, HOOKS)
CREW = roster(force(selection("Färry Crew", "unit", 1, HANDS, selection("Mate", "model"))))


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (selection("Captain", "model", 1, HOOKS), [("Captain", 1)]),
        (selection("Captain", "unit", 1, HOOKS), [("Captain", 1)]),
        (selection("Captain", "upgrade", stats=True), [("Captain", 1)]),
        (
            selection("Barge", "model", 1, selection("Damage", "upgrade", stats=True)),
            [("Barge", 1)],
        ),
        (HANDS, [("Oar Hand", 4)]),
        (selection("Crew", "upgrade", 1, selection("Rowers", "upgrade", 1, HANDS)), [("Crew", 4)]),
        (
            selection("Crew", "unit", 1, HANDS, selection("Mate", "upgrade", stats=True)),
            [("Crew", 5)],
        ),
        (selection("Eel Men", "unit", 1, selection("6 Eel Men", "unit", 2)), [("Eel Men", 12)]),
        (selection("Eel Men", "unit", 1, selection("6 Eel Men", "model", 2)), [("Eel Men", 12)]),
        (
            selection("Captain", "upgrade", 1, selection("Captain", "model"), HANDS),
            [("Captain", 1), ("Oar Hand", 4)],
        ),
        (selection("Battle Size", "upgrade", 1, selection("Small", "upgrade")), []),
    ],
)
def test_a_selection_gives_its_models(unit, expected):
    assert units("Ferry.ros", roster(force(unit)).encode()) == expected


def test_forces_within_forces_are_read_in_order():
    first = force(selection("A", "model"), inner=force(selection("B", "model")))
    source = roster(first, force(selection("C", "model")))
    assert units("Ferry.ros", source.encode()) == [("A", 1), ("B", 1), ("C", 1)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Ferry.ROS", CREW.encode("utf-8-sig")),
        ("Ferry.ros", CREW.encode("utf-16")),
        ("Ferry.rosz", zipped({"Ferry.ros": CREW.encode()})),
        ("Ferry.rosz", zipped({"a/Ferry.ros": CREW.encode(), "__MACOSX/a/._Ferry.ros": b"\0"})),
        ("Pasted list", f"\n{CREW}"),
    ],
)
def test_a_roster_reads_the_same_however_it_comes(name, data):
    assert units(name, data) == [("Färry Crew", 5)]
    army = read_army_file(name, data)
    assert army.title == "Ferry"
    assert army.lines[1].weapons == ("Boat hook",)


def test_other_files_are_left_to_other_readers():
    assert read_army_file("box.csv", b"Name\nGoblin") is None
    assert read_army_file("Pasted list", "12x Goblin") is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CREW[:-20].encode(), "line 2: this roster is damaged"),
        (b"<catalogue/>", "not a roster from"),
        (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>', "DOCTYPE"),
        (roster(force(selection("Mate", "model", "1.5"))).encode(), "Mate: its number, '1.5'"),
        (zipped({"notes.txt": b"hello"}), "holds one .ros file, and this has 0"),
        (zipped({"Ferry.ros": CREW.encode()})[:-30], "damaged"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_army_file("Ferry.rosz", data)


def test_a_roster_past_a_limit_is_refused():
    nested = HANDS
    for _ in range(40):
        nested = selection("Group", "upgrade", 1, nested)
    too_much = {
        "nested at most 32 deep": roster(force(nested)).encode(),
        "at most 150,000 tags": roster("<a/>" * 150_000).encode(),
        "at most 10 MB": zipped({"Ferry.ros": b" " * (10 * 2**20 + 1)}),
    }
    for limit, data in too_much.items():
        with pytest.raises(OverLimit, match=limit):
            read_army_file("Ferry.rosz", data)
