"""Home, what a set-up says that you need, and searching the rules."""

import flet as ft
import pytest

from companion.engine.content.icons import ICONS, glyph
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content.needs import needs as four_phase_needs
from companion.games.point_buy.content.needs import needs
from companion.games.point_buy.content.profiles import Brood
from companion.games.point_buy.content.scenario import HouseRules, Pack, Scenario
from companion.games.point_buy.content.variant import Variant
from companion.ui import emblem
from companion.ui.game_screens import screens_of
from tests.support.browser.drive import PHONE, TABLET
from tests.support.controls import controls, type_in
from tests.support.forms import at, restarted, shown, started, taps
from tests.support.legibility import contrast
from tests.support.point_buy import creep, tower

EGG = creep("", "Egg").replace(splitting=Brood(units=("grub", "grub")))
BOX = Pack(
    name="Box",
    towers={
        "gun": tower("pistol", "Gun").replace(upgrades=("twin",)),
        "twin": tower("pistol pistol light-melee poison", "Twin"),
        "lost": tower("rifle burn", "Lost").replace(models=0),
    },
    creeps={"grub": creep("", "Grub"), "egg": EGG, "ogre": creep("", "Ogre").replace(models=2)},
)
SET = Scenario(name="Set", waves=(("grub", "egg", "egg"), ("grub", "ogre", "ogre", "ogre")))


def counts(group):
    return {miniature.name: miniature.many for miniature in group.miniatures}


def test_set_waves_need_the_most_of_each_in_any_wave_with_children_up_to_what_is_owned():
    found = needs(BOX, SET.replace(towers=("gun", "lost")))
    assert counts(found.groups[0]) == {"Grub": 1 + 2 * 2, "Egg": 2, "Ogre": 2}
    assert list(counts(found.groups[1])) == ["Gun"]
    assert found.dice == {6: 2}  # for its upgrade
    assert [thing.words for thing in found.things][2:] == [
        "Numbered markers, 1 to 7",
        "Markers for poison",
    ]


def test_a_lane_each_needs_a_wave_each_and_variants_add_their_pieces():
    twins = Variant(players=("A", "B", "C"), contest="score", lanes="twin")
    found = needs(BOX, SET.replace(variant=twins))
    assert counts(found.groups[0]) == {"Grub": 15, "Egg": 6, "Ogre": 2}
    flags = SET.replace(lives=3, variant=Variant(goal="flags"), rules=HouseRules(heading="random"))
    assert needs(BOX, flags).things[1].words == "A spawn point and 3 flags"
    assert needs(BOX, flags).dice == {6: 2, 12: 1}


@pytest.mark.parametrize(("last", "grubs"), [(5, 3 * 5), (None, 3 * 8)])
def test_rolled_waves_are_estimated_from_the_strongest(last, grubs):
    group = needs(BOX, Scenario(name="Rolled", creeps=("grub",), wave_limit=last)).groups[0]
    assert counts(group) == {"Grub": grubs}
    assert "estimate" in group.remark


def test_four_phase_needs_the_most_of_each_monster_in_any_wave():
    valley = presets(GAMES)["valley-road"]
    waves = (("goblin", "goblin", "orc"), ("orc", "orc", "orc", "goblin"), ("dragon",))
    scenario = valley.scenarios["first-raid"].replace(waves=waves, wave_limit=2)
    assert counts(four_phase_needs(valley, scenario).groups[0]) == {"Goblin": 2, "Orc": 3}


REFEREED = [game for game in GAMES.ids if game != "free-table"]  # which needs nothing
SCENARIOS = [
    (pack.game, key, scenario)
    for key, pack in presets(GAMES).items()
    if pack.game in REFEREED
    for scenario in pack.scenarios
]


@pytest.mark.parametrize(("game", "pack", "scenario"), SCENARIOS)
async def test_every_preset_says_what_it_needs_and_is_ready_to_start(game, pack, scenario):
    ui = await at(f"/new/{game}/preset-{pack}/{scenario}", PHONE)
    assert ui.device.message is None
    assert any(line.startswith("Dice: ") for line in shown(ui))
    labels = [c.label or "" for c in controls(ui.page.controls[0], ft.Semantics)]
    assert any(label.startswith(("A drawing of", "Map of")) for label in labels)
    await ui.tap("Start game")
    assert ui.page.route.startswith("/game/")


@pytest.mark.parametrize("game", GAMES.ids)
async def test_an_empty_collection_can_be_looked_at(game):
    ui = await at("/")
    key = await ui.device.data_folder.library.save(GAMES[game].pack_type(name="Empty"))
    await ui.device.go(f"/new/{game}/{key}")
    await ui.settle()
    assert ui.device.message is None
    assert ("WHAT YOU NEED" in shown(ui)) == (game in REFEREED)
    assert ui.find("Start game")


async def test_on_a_phone_the_dice_come_before_the_scenarios_and_house_rules_are_folded():
    ui = await at("/new/point-buy", PHONE)
    names = [ui.name(button) for button in ui.buttons()]
    assert names[:3] == ["Back", "Change the scenario", "Make me a game"]
    assert names[3:5] == ["We roll real dice", "The app rolls"]
    assert "Once, after each wave" not in names
    await taps(ui, "The app rolls|Change the scenario|Harvest Raid")
    assert ui.device.dialogs == []
    assert "No dice: the app rolls" in shown(ui)
    assert (await started(ui)).plan.last_wave == 5


def test_each_game_has_an_emblem_of_its_own_that_can_be_read():
    emblems = [screens_of(game).emblem for game in GAMES]
    assert len({e.icon for e in emblems}) == len({e.accent for e in emblems}) == len(emblems)
    assert all(e.icon in ICONS and contrast(emblem.BANNER_INK, e.accent) >= 4.5 for e in emblems)


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_home_shows_what_stands_in_the_latest_game(size):
    ui = await at("/", size)
    await taps(ui, "Play Point-Buy|Start game|Buy Militia")
    await ui.device.go("/")
    ui = await restarted(ui)
    await ui.settle()
    drawn = [c.value for c in controls(ui.page.controls[0], ft.Text)]
    assert glyph(presets(GAMES)["greenskin-tide"].towers["militia"].icon) in drawn
    await ui.tap("Bin")
    assert ui.page.route == "/bin"


@pytest.mark.parametrize("in_play", [False, True])
async def test_the_rules_can_be_searched(in_play):
    ui = await at("/")
    await taps(ui, "Play Point-Buy|Start game|Menu|Rules" if in_play else "Rules of Point-Buy")
    await type_in(ui, "Search the rules", " ARMOUR  ticks")
    assert "The first tick comes in the turn of the hit. Ticks ignore armour." in shown(ui)
    await type_in(ui, "Search the rules", "sniper")
    assert {"Towers", "Sniper", "1 match"} <= set(shown(ui))
    await type_in(ui, "Search the rules", "zebra")
    assert "Nothing in the rules matches that. Try another word." in shown(ui)
    await type_in(ui, "Search the rules", "")
    assert "chosen: Start here" in shown(ui)
