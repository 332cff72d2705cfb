"""Four-Phase in mid-play, for screenshots and for checks of the layout."""

from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import fight, gate, monster, preset, tower, trap
from tests.support.saved_games import save
from tools.screenshots.scenes import LONG

SCREENS = (
    "four-phase-setup",
    "four-phase-building",
    "four-phase-table",
    "four-phase-chart",
    "four-phase-editor",
)


def siege(app_dice=False, step="combat"):
    at = preset("the-long-road", app_dice=app_dice, players=("Anna", "Ben"), gold=50, income=10)
    built = {
        "player-1": [("towers", "arrow-tower"), ("towers", "ice-tower"), ("gates", "gate")],
        "player-2": [("towers", "fire-cannon"), ("towers", "poison-tower"), ("traps", "log-trap")],
    }
    for player, buildings in built.items():
        at.play(*(do.AddBuilding(among=a, profile=p, player=player) for a, p in buildings))
    at.play(*(do.RemoveMonster(monster=key) for key in at.game.monsters))
    at.game = at.game.replace(freed=(), turn=5)
    present = ["orc", "goblin", "fire-imp", "frost-troll", "wolf", "skeleton"]
    at.play(
        do.CorrectCounter(counter="wave", value=3), *(do.AddMonster(profile=p) for p in present)
    )
    at.play(do.CorrectBuilding(building=at.building(1).id, stat="xp", value=7))
    at.play(do.CorrectBuilding(building=at.building(4).id, stat="xp", value=3))
    if step == "combat":
        at.until(step)
    at.mark("slow", 3, at=1).mark("poison", 4, at=1).mark("poison", 4, at=4)
    return at if at.game.step == step else at.until(step)


def crowded_with_long_names():
    effect, splash = {"kind": "poison", "amount": 10}, {"range": 12}
    buildings = [
        tower(LONG, attacks=20, effect=effect, splash=splash, levels=[{"xp": 999}]),
        trap(LONG.upper()),
        gate("W" * 80),
    ]
    elements = {"fire": -9, "ice": 9, "poison": 1, "lightning": 2}
    at = fight(
        buildings, [monster(LONG, wounds=120, elements=elements)] * 30, players=8, lives=1000
    )
    at.play(do.RenamePlayer(player="player-1", name=LONG))
    return at.play(do.CorrectCounter(counter="gold", value=123456)).wound().affect().mark("slow", 9)


def stage(folder):
    return save(folder, siege(app_dice=True), name="The Long Road")


def shoot_all(ui, server, shoot, route):
    ui.open(server.at("/new/four-phase")).tap("Raise players")
    shoot("four-phase-setup")
    ui.tap("Start game")
    ui.tap_start("Buy Arrow Tower")
    shoot("four-phase-building")
    ui.open(server.at(route)).tap("Tick all orders")
    ui.tap_start("Tower A")
    ui.creep(4)
    ui.tap_start("Tower D")
    shoot("four-phase-table")
    ui.tap("Attack chart")
    shoot("four-phase-chart")
    ui.open(server.at("/workshop/preset-valley-road/towers/ice-tower")).see("Single target")
    shoot("four-phase-editor")
