"""A way to every screen and dialog that needs no second device and no file."""

import re
from functools import partial

from companion.games.four_phase.rules import actions as four_phase
from companion.storage.files import FileRecords
from tests.support import four_phase as valley
from tests.support import stored_campaigns
from tests.support.point_buy import preset
from tests.support.saved_games import in_thread, save
from tools.screenshots import four_phase as four_phase_scenes
from tools.screenshots import free_table as free_scenes
from tools.screenshots import scenes
from tools.screenshots import township as township_scenes
from tools.screenshots import variants as variant_scenes

HIVE = "/workshop/preset-hive-breach"
VALLEY = "/workshop/preset-valley-road"
FACTIONS = "/workshop/preset-township"
GO = "to => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')) }"

# From each route, taps that lead to something new. Each begins with every dialog closed.
# A step that begins with "hold" is a long press on the part with that identifier.
PAGES = {
    "/": ["Rename First Watch"],
    "/settings": [],
    "/miniatures": ["New archer > Add 2", "Archer"],
    "/roll": ["Next wave", "Change the collection"],
    "/rules/four-phase": [],
    "/new/point-buy": ["Set lives", "Miniatures you own", "Add alternate paths", "House rules"],
    "/new/four-phase": [
        "Raise players > Choose a map",
        "Map of",
        "Another size of table",
        "Make me a game > Change the collection",
    ],
    "/new/township": ["Edit Light", "Another faction for player 1", "1 Red"],
    "/new/free-table": ["Lives", "Add a status"],
    "/workshop/preset-free-table/scenarios/skirmish": ["Red's warband > Bring a warband"],
    "/workshop": ["Township"],
    HIVE: ["Odds", "Print", "Import, export > Export", "Copy or delete Gunner", "Trees > Trooper"],
    f"{HIVE}/towers/trooper": ["Photo, icon and colour"],
    f"{HIVE}/creeps/queen": ["Add a splitting unit"],
    f"{HIVE}/roll": ["Pick creeps", "Table for real dice", "Arrange"],
    f"{HIVE}/scenarios/night-shift": ["Choose towers", "Wave 3"],
    VALLEY: ["Monsters > Copy or delete Orc", "Scenarios"],
    f"{VALLEY}/towers/fire-cannon": ["Level 2"],
    f"{VALLEY}/roll": ["Pick monsters", "Next wave"],
    f"{VALLEY}/monsters/dragon": [],
    f"{VALLEY}/scenarios/first-raid": [],
    FACTIONS: ["Copy or delete Light"],
    f"{FACTIONS}/factions/light": [],
}


def _games(folder):
    """Save a game for each scene, and return their routes with taps, in the form of `PAGES`."""

    def point_buy(at, name):
        return save(folder, at, name=name)

    def town(scene):
        taps = township_scenes.SCENES[scene]
        return save(folder, township_scenes.long_names(), *taps, name=scenes.LONG)

    menu = ["Menu", *(f"Menu > {item}" for item in ("Log", "On the table", "Rules", "Debrief"))]
    building = valley.preset("first-raid", players=("Anna", scenes.LONG))
    building.play(four_phase.Buy(among="towers", profile="arrow-tower"))
    return {
        point_buy(preset("greenskin-tide", "first-watch"), "Building"): ["Buy Archer > Archer"],
        point_buy(scenes.skirmish(), "Border War"): [
            *menu,
            "hold creep-1",
            "hold hit-A-1",
            "Menu > Remembered late",
            "Menu > Still to come",
            "Menu > New profile",
            "Menu > Add a tower",
            "Menu > Show odds > Ranger",
        ],
        point_buy(scenes.crowded_with_long_names(), scenes.LONG): [
            "A at #1",
            "More, #1",
            "hold tower-1",
        ],
        point_buy(scenes.victory(), "First Watch"): ["Debrief"],
        point_buy(variant_scenes.raid(), "The Pay Chests"): ["At the junction", "Menu > Players"],
        point_buy(variant_scenes.commanded(), "The Raider King"): [],
        point_buy(variant_scenes.rivals(), "Hired Blades"): [],
        save(folder, building, name="First Raid"): ["Arrow Tower", "Monsters"],
        save(folder, four_phase_scenes.siege(), name="The Long Road"): [
            "Menu > Attack chart",
            "hold creep-1",
            "hold hit-A-1",
            "Menu > Players",
            "Menu > The next wave > Change it",
            "Ice Tower",
        ],
        save(folder, four_phase_scenes.crowded_with_long_names(), name="Crowd"): ["hold creep-1"],
        town("battle"): ["Menu > Units", "Menu > Positions", "Turn", "Menu > Debrief"],
        save(folder, *free_scenes.defence(), name="Free table"): [
            "Add units > Type a name",
            "Roll a wave",
            "The queue",
            "Roll dice > Roll 1d20",
            "Menu > Change the table",
            "Menu > End the game",
            "Ogre #3",
            "More",
        ],
        save(folder, *free_scenes.warbands(), name="Warbands"): ["Damage #1", "Menu > Players"],
        save(folder, *free_scenes.life_counter(), name="Life"): [],
        save(folder, *free_scenes.duel(), name="Duel"): [],
        town("trade"): [],
        town("positioning"): [],
    }


async def _campaigns(folder):
    """Save two campaigns in mid-story, and return their routes with taps, as in `PAGES`."""
    data_folder = await stored_campaigns.opened(FileRecords(folder))
    for key, name in (("march", scenes.LONG), ("siege", "The Siege")):
        await stored_campaigns.add_campaign(data_folder, key, name)
        played = await stored_campaigns.play_evening(data_folder, kills=2, key=key)
    begun = await stored_campaigns.begin_evening(data_folder, "siege")
    return {
        "/campaigns": [],
        "/campaigns/new": [],
        "/campaigns/march": ["Rename campaign"],
        "/campaigns/march/evening": ["Add a player"],
        "/campaigns/siege/evening": [],
        f"/game/{played.id}": ["Menu > Honours"],
        f"/game/{begun.id}": ["To the table"],
        f"/display/{begun.id}": [],
    }


def stops(folder):
    """Return every route of the tour, with the taps to make there.

    This saves the games that the tour needs, so call it before the server starts.
    """
    campaigns = in_thread(_campaigns(folder))  # first, so that the home screen lists the others
    return {**PAGES, **_games(folder), **campaigns}


def _changing(ui, act):
    """Call `act`, and wait until the screen has changed and come to rest."""
    host = ui.page.locator("flt-semantics-host")
    with ui.acting():
        before = host.inner_html()
        act()
        has_changed = "before => document.querySelector('flt-semantics-host').innerHTML != before"
        ui.page.wait_for_function(has_changed, arg=before)


def go(ui, route):
    """Go to a route as a link inside the app would, without loading the page again."""
    _changing(ui, lambda: ui.page.evaluate(GO, route))


def walk(ui, route, paths):
    """Go to a route and follow each path of taps, yielding each stop's name while it shows."""
    go(ui, route)
    yield route
    for path in paths:
        for name in path.split(" > "):
            if name.startswith("hold "):
                _changing(ui, partial(ui.hold, name.removeprefix("hold ")))
                continue
            # Not a real tap, so that a button below the fold needs no scrolling.
            target = ui.button(re.compile(rf"^(Tower [A-Z]+\s+)?{re.escape(name)}")).first
            _changing(ui, lambda target=target: target.dispatch_event("click"))
        yield f"{route} > {path}"
        while ui.has(ui.part("dialog")):
            _changing(ui, lambda: ui.button("Close").last.dispatch_event("click"))
