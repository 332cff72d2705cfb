"""Four-Phase in mid-play, for screenshots and for checks of the layout."""

from companion.engine.rules.player_changes import RenamePlayer
from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import fight, gate, monster, preset, tower, trap
from tools.screenshots import played
from tools.screenshots.scenes import LONG, WIDE

SCREENS = (
    "four-phase-setup",
    "four-phase-building",
    "four-phase-table",
    "four-phase-chart",
    "four-phase-editor",
)


def siege(app_dice=False, step="combat"):
    """Return two players' game at this step of its third wave, with slow and poison markers."""
    position = preset(
        "the-long-road", app_dice=app_dice, players=("Anna", "Ben"), gold=50, income=10
    )
    position.play(
        do.AddBuilding(among="towers", profile="arrow-tower", player="player-1"),
        do.AddBuilding(among="towers", profile="ice-tower", player="player-1"),
        do.AddBuilding(among="gates", profile="gate", player="player-1"),
        do.AddBuilding(among="towers", profile="fire-cannon", player="player-2"),
        do.AddBuilding(among="towers", profile="poison-tower", player="player-2"),
        do.AddBuilding(among="traps", profile="log-trap", player="player-2"),
    )
    # The scenario's own first wave makes way, and frees its numbers for the monsters below.
    position.play(*(do.RemoveMonster(monster=key) for key in position.game.monsters))
    position.game = position.game.replace(freed=(), turn=5)
    position.play(do.CorrectCounter(counter="wave", value=3))
    for profile in ("orc", "goblin", "fire-imp", "frost-troll", "wolf", "skeleton"):
        position.play(do.AddMonster(profile=profile))
    position.play(do.CorrectBuilding(building=position.building(1).id, stat="xp", value=7))
    position.play(do.CorrectBuilding(building=position.building(4).id, stat="xp", value=3))
    if step == "combat":
        position.until(step)  # before the markers are placed, so that none has yet taken effect
    position.mark("slow", amount=3, at=1)
    position.mark("poison", amount=4, at=1)
    position.mark("poison", amount=4, at=4)
    if position.game.step != step:
        position.until(step)
    return position


def crowded_with_long_names():
    """Return a position that strains the layout with long names, many units and big numbers."""
    poison = {"kind": "poison", "amount": 10}
    buildings = [
        tower(LONG, attacks=20, effect=poison, splash={"range": 12}, levels=[{"xp": 999}]),
        trap(LONG.upper()),
        gate(WIDE),
    ]
    elements = {"fire": -9, "ice": 9, "poison": 1, "lightning": 2}
    monsters = [monster(LONG, wounds=120, elements=elements)] * 30
    position = fight(buildings, monsters, players=8, lives=1000)
    position.play(
        RenamePlayer(player="player-1", name=LONG),
        do.CorrectCounter(counter="gold", value=123456),
    )
    return position.wound().affect().mark("slow", amount=9)


def stage(folder):
    """Save the game, and return its route."""
    return played.save_moment(folder, played.long_road())


def shoot_all(ui, server, shoot, route):
    ui.open(server.at("/new/four-phase")).tap("Raise players")
    shoot("four-phase-setup")
    ui.tap("Start game")
    ui.tap_start("Buy Arrow Tower")
    shoot("four-phase-building")
    ui.open(server.at(route))
    played.report_a_hit(ui)
    shoot("four-phase-table")
    ui.tap("Menu")
    ui.tap("Attack chart")
    shoot("four-phase-chart")
    ui.open(server.at("/workshop/preset-valley-road/towers/ice-tower")).see("Single target")
    shoot("four-phase-editor")
