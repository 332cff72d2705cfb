"""Each house rule that is not the default: set in the set-up, and played until it shows."""

import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four_phase
from companion.games.point_buy.content import scenario as point_buy
from tests.support import four_phase as fp
from tests.support.host_and_guests import part, shown
from tests.support.point_buy import creep, tower
from tests.support.workshop import opened


def guns(options="pistol", traits="", models=None, waves=(("imp",), ("imp",))):
    return point_buy.Pack(
        name="Box",
        towers={"gun": tower(options, "Gun")},
        creeps={"imp": creep(traits, "Imp", models=models)},
        scenarios={"only": point_buy.Scenario(name="Only", waves=waves, scale=5)},
    )


def valley(**gun):
    return four_phase.Pack(
        name="Box",
        towers={"gun": fp.tower("Gun", price=25, attack=3, strength=3, **gun)},
        monsters={"imp": fp.monster("Imp", defence=3, toughness=3, wounds=3, elements={"ice": -1})},
        scenarios={"only": four_phase.Scenario(name="Only", waves=[["imp", "imp"], ["imp"]])},
    )


TOWN = presets(GAMES)["township"]
SHOOT = "Buy Gun|>|>"
COMBAT = "Buy Gun|>|>"
ONE_ROLL_EACH = "Raise starting income"
ATTACK = "Battle|#attacker-attacker_1|#target-attacker_1|>|1|3"

# A step taps a name, #identifier, a die's face or the primary button (>). It may instead say what
# the screen must show (=) or must not (!).
CASES = {
    "income": (
        guns("pistol income", "extra-health"),
        "Once, after each wave",
        f"{SHOOT}|#hit-A-1|>|=Points 25|#hit-A-1|=Points 27|>|=Points 28",
    ),
    "entry": (guns(waves=[["imp"] * 2]), "In groups", ">|=They enter in groups|>|=Imp #2"),
    "first_wave": (guns(), "Before building", "=Wave 1, worth 1 point|=Start wave 1"),
    "statuses": (
        guns("pistol poison", "armour"),
        "Only when the hit",
        f"{SHOOT}|=no damage|#hit-A-1|=Imp #1 is unhurt|!oison",
    ),
    "miniatures": (
        guns(models=2, waves=()),
        "Roll waves to fit",
        ">|=worth 2 points in place of 5|=2 × Imp",
    ),
    "heading": (guns(), "In a random", ">|>|=roll d12 for direction|Dice|=o'clock"),
    "first_round": (
        valley(),
        "No, the whole",
        "=Move every monster|=Lay out the terrain|>|=Gold 60|=Buy Gun|!Lay out the terrain",
    ),
    "selling": (
        valley(),
        "Yes, for half",
        "Buy Gun|Tower|Sell for 12|=Gold 37|=Remove Gun (A)",
    ),
    "elements": (valley(element="ice"), "Its defence", f"{COMBAT}|=2+ 3+ wounds"),
    "effects": (
        valley(effect={"kind": "slow", "difficulty": 3}),
        "Only after a wound",
        f"{COMBAT}|=1–3 slows, after a wound|#hit-A-1-effect|=needs a wound first",
    ),
    "splash": (
        valley(splash={"range": 2}),
        "Only the others",
        f'{COMBAT}|#hit-A-1|=splash 2"|#hit-A-1-splash|=no splash left that could reach Imp #1',
    ),
    "interval": (
        valley(),
        "Raise turns between",
        ">|>|>|>|=Counter 3 /3|!#3|>|>|=Place Imp #3",
    ),
    "row_beads": (
        TOWN,
        f"{ONE_ROLL_EACH}|Lower beads in",
        "1|1|6|1|1|2|6|1|1|1|6|=L1 offence: 9|=3 beads lost, row 1 is full",
    ),
    "starting_rolls": (
        TOWN,
        f"{ONE_ROLL_EACH}|Unlimited beads",
        "=Starting income|1|1|6|1|1|2|6|1|1|1|6|=L1 offence: 12|!lost",
    ),
    "halves": (TOWN, "Down", "6|1|1|1|6|Resource|6|1|5|4|=0.5, rounded to 0: even|=Taking: Fiends"),
    "duplicates": (TOWN, "It stands", "6|1|1|1|6|Positioning|3|3|7|9|=Fill 3, 7 and 9"),
    "positioning": (
        TOWN,
        "One L4",
        "6|1|4|1|1|Positioning|3|4|7|9|=one L4 each|Step from leaf to leaf|"
        "=L4: 0 beads (was 1)|=No L4",
    ),
    "combat": (
        TOWN,
        f"{ONE_ROLL_EACH}|Beads first",
        f"1|1|3|2|2|4|6|1|3|1|1|{ATTACK}|2|4|=3 beads, ×2 does not beat Ghostblade 4 beads",
    ),
    "revival": (
        TOWN,
        f"{ONE_ROLL_EACH}|It is taken back",
        f"1|1|3|3|2|4|6|1|3|1|1|{ATTACK}|5|=Light's kills 1|3|2|1|Battle|2. |2|Revive"
        "|=Light's kills 0",
    ),
}


def test_every_house_rule_has_a_case():
    rules = {type(s.rules) for pack, *_ in CASES.values() for s in pack.scenarios.values()}
    assert {field for kind in rules for field in kind.model_fields} == CASES.keys()


@pytest.mark.slow
@pytest.mark.parametrize("rule", CASES)
async def test_the_screen_follows_the_rule(rule):
    pack, setting, steps = CASES[rule]
    _, key, ui = await opened(pack)
    await ui.browse_to(f"/new/{pack.game}/{key}")
    for step in f"House rules|{setting}|Start game|{steps}".split("|"):
        if step.startswith("="):
            assert step.removeprefix("=") in shown(ui)
        elif step.startswith("!"):
            assert step.removeprefix("!") not in shown(ui)
        elif step.startswith("#"):
            await ui.click(part(ui, step.removeprefix("#")))
        elif step == ">":
            await ui.click(part(ui, "primary"))
        elif step.isdigit():
            await ui.tap(f"Die shows {step}")
        else:
            await ui.tap(step)
