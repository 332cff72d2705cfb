"""Four-Phase profiles from a sheet, and back."""

import pytest

from companion.engine.errors import BadInput
from companion.exchange import collecting, formats
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content.profiles import Effect, MonsterProfile, Splash
from companion.games.four_phase.content.scenario import Pack
from tests.support.browser.drive import ROOT
from tests.support.rosters import read

VALLEY = presets(GAMES)["valley-road"]
AWKWARD = Pack(
    name="Awkward",
    monsters={
        "a": {"name": "=Imp", "gold": 0, "resistance": 0, "note": "a, b"},
        "b": {"name": "Total", "models": 0},
        "c": {"name": "total", "elements": {"ice": -9}},
    },
    towers={"a": {"name": "Towers", "area": True, "models": 2, "levels": [{}]}},
)


def profiles(pack):
    return [list(pack.of(kind).values()) for kind in pack.kinds]


@pytest.mark.parametrize("kind", ["csv", "tsv", "txt", "xlsx"])
@pytest.mark.parametrize(
    "pack", [VALLEY, AWKWARD, Pack(name="G", gates=VALLEY.gates)], ids=lambda pack: pack.name
)
def test_a_roster_keeps_all_that_a_profile_holds(pack, kind):
    back, warnings = read(formats.write(GAMES, pack, kind), f"a.{kind}")
    assert (profiles(back), warnings) == (profiles(pack), [])


def test_a_stored_roster_still_reads():
    pack = formats.read_file(GAMES, ROOT / "tests/fixtures/exchange-2/four-phase.csv").pack
    assert pack.monsters["imp"].elements == {"fire": 4, "ice": -2}
    assert pack.towers["mortar"].at(3).splash == Splash(range=3, attack=3, strength=4)
    assert pack.traps["log"].once and pack.gates["door"].wounds == 6


def test_what_is_missing_or_left_out_is_said():
    pack, warnings = read('Enemy;Move;Defense;T;HP;Gold;Qty\nYeti;5";2;6;4;9 gold;3')
    yeti = MonsterProfile(name="Yeti", move=5, defence=2, toughness=6, wounds=4, gold=9, models=3)
    assert pack.monsters == {"yeti": yeti}
    assert warnings[0].endswith("strength 3, resistance 2 and power 1")


def test_buildings_by_their_stats_or_their_section():
    pack, _ = read(
        "Name,Cost,Range,Attack,Strength,Effect\nBow,30,18,4,2,Slowing 2\n"
        'TRAPS\nPit,10,,,5,"Knock down, difficulty 4"'
    )
    assert (pack.towers["bow"].price, pack.towers["bow"].range) == (30, 18)
    assert pack.towers["bow"].effect == Effect(kind="slow", amount=2)
    assert pack.traps["pit"].effect == Effect(kind="knock-down", difficulty=4)


@pytest.mark.parametrize(
    ("source", "choices", "game"),
    [
        ("Name,Points,Move,Toughness\nOrc,6,6,4", {}, "point-buy"),
        ("Name,Cost,Toughness,Wounds\nOrc,6,4,1", {}, "point-buy"),
        ("Name,Move,Defence,Toughness,Abilities\nOrc,6,3,4,Shouts", {}, "four-phase"),
        ("Name,Kind,Cost,Range,Attack\nBow,tower,20,24,2", {}, "point-buy"),
        ("Name,Kind,Price,Strength\nPit,trap,20,2", {}, "four-phase"),
        ("3x Orc", {}, "point-buy"),
        ("3x Orc", {"into": VALLEY}, "four-phase"),
        ("3x Orc", {"game": "four-phase"}, "four-phase"),
    ],
)
def test_which_game_it_is_for(source, choices, game):
    assert read(source, **choices).pack.game == game


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Name,Defence,Gold\nA,3+,1", "row 2: the defence '3+' must be a whole number"),
        ("Name,Defence,Gold\nA,11,1", "row 2: defence must be a whole number from 1 to 10"),
        ("Name,Defence,Gold\nA,1,1\na,2,2", "row 3: 'a' is also in row 2"),
        ("Name,Defence,Gold,Tougness\nA,1,1,1", "did you mean 'Toughness'?"),
        ("Name,Price,Strength,Effect\nA,9,3,slow", "whether it is a tower or a trap"),
        ("Name,Move,Gold,Modifiers\nA,1,1,fir +1", "no element 'fir'; did you mean 'fire'?"),
        ("Name,Range,Attack,Levels\nA,9,3,xp=5 range=1 xp=9", "gives 'xp' twice"),
        ("Name,Range,Attack,Splash\nA,9,3,big", "'big' is not clear"),
    ],
)
def test_messages(source, message):
    with pytest.raises(BadInput) as refusal:
        read(source)
    assert message in str(refusal.value)


def replaced(source):
    """Return `VALLEY` after a sheet has been imported into it with "Replace mine"."""
    return collecting.added(VALLEY, read(source, into=VALLEY).pack, "replace").pack


def test_replacing_changes_only_the_columns_of_the_sheet():
    key, cannon = next(
        (key, tower) for key, tower in VALLEY.towers.items() if tower.name == "Cannon"
    )
    towers = {**VALLEY.towers, key: cannon.replace(strength=9)}
    assert replaced("Name,Strength\nCannon,9") == VALLEY.replace(towers=towers)


def test_replacing_cannot_make_an_impossible_tower():
    with pytest.raises(BadInput, match="attacks must be 1"):
        replaced("Name,Area\nArrow Tower,yes")
