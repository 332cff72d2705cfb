"""Games of Township in mid-play, for screenshots and for checks of the layout."""

from companion.games.township.content.factions import ROLES, as_typed, from_typed
from companion.games.township.rules import actions as do
from tests.support.browser.drive import PHONE, UPRIGHT
from tests.support.township import FIENDS, LIGHT, PACK, at_mission
from tools.screenshots.saving import save_with_table_set
from tools.screenshots.scenes import LONG, WIDE

# Each player's beads, as counts by (row, category).
_LIGHT_BEADS = {
    (1, 2): 1,
    (1, 3): 3,
    (1, 4): 3,
    (2, 1): 3,
    (3, 2): 3,
    (4, 1): 7,
    (5, 4): 3,
    (6, 3): 1,
    (6, 4): 3,
    (7, 1): 3,
    (7, 3): 2,
    (8, 2): 2,
    (8, 3): 3,
    (9, 1): 1,
    (10, 2): 10,
}
_FIENDS_BEADS = {
    (1, 1): 1,
    (1, 3): 2,
    (2, 1): 3,
    (2, 2): 2,
    (2, 3): 3,
    (2, 4): 2,
    (3, 1): 2,
    (3, 4): 3,
    (4, 2): 3,
    (4, 4): 2,
    (6, 2): 7,
    (7, 1): 1,
    (8, 2): 2,
    (9, 3): 3,
    (10, 4): 3,
}


def midgame(**options):
    """Return a game in turn 23, in which Light has lost a unit and is to choose a mission."""
    return at_mission(_LIGHT_BEADS, _FIENDS_BEADS, **options).play(
        do.CorrectTurn(value=23),
        do.CorrectLife(player=LIGHT, unit="attacker_2", alive=False),
        do.CorrectKills(player=FIENDS, value=1),
        do.NotePosition(player=LIGHT, unit="attacker_1", position=18),
        do.NotePosition(player=FIENDS, unit="defender_2", position=19),
        do.NotePosition(player=FIENDS, unit="spellcaster", position=7),
    )


def a_turn_earlier(position):
    """Set `midgame` back to the Fiends' mission in the turn before, and return it.

    Playing `LEAD_IN` then returns to turn 23, with that turn's orders as the latest.
    """
    position.play(do.CorrectTurn(value=22), do.CorrectActive(player=FIENDS))
    return position.past_income()


def _all_named(faction, name):
    """Return the faction with this name for itself and every unit, and with one wide stat."""
    fields = as_typed(faction)
    fields |= dict.fromkeys(("name", *ROLES), name)
    fields["attacker_1.attack"] = "9.75"
    return from_typed(fields)


def long_names():
    """Return `midgame` with names that strain the layout."""
    light, fiends = PACK.factions.values()
    factions = {"light": _all_named(light, LONG), "fiends": _all_named(fiends, WIDE)}
    return midgame(pack=PACK.replace(factions=factions), positioning="paid")


# The Fiends fail their mission, and Light rolls its income.
LEAD_IN = (do.RollTargets(faces=(1, 2, 3, 4)), do.ReportFailure(), do.RollIncome(faces=(1, 9, 2)))
BOOST = (
    do.StartBattle(),
    do.RollSpell(faces=(8,)),
    do.CastSpell(spell="defence", unit="defender_2"),
)
BLOW = do.Attack(unit="attacker_1", target="defender_2", faces=(4, 3))
KILL = (do.StartBattle(), BLOW, do.Defend(faces=(6, 3)))
# What is played after `LEAD_IN`, for each scene.
SCENES = {
    "kill": KILL,
    "battle": BOOST,
    "trade": (do.RollTrade(faces=(6, 6, 5, 6)),),
    "positioning": (do.RollTargets(faces=(3, 7, 14, 18)), do.SpendAction(manoeuvre="leaf")),
    "face-to-face": (do.SitAcross(player=FIENDS), *KILL, do.RollIncome(faces=(1, 5, 4))),
}
SCREENS = tuple(f"township-{screen}" for screen in ("setup", *SCENES, "abacus"))


def stage(folder):
    """Save a game for each scene, and return their routes by the scenes' names."""
    routes = {}
    for scene, actions in SCENES.items():
        position = a_turn_earlier(midgame())
        routes[scene] = save_with_table_set(
            folder, position, *LEAD_IN, *actions, name=f"Township, {scene}"
        )
    return routes


def shoot_all(ui, server, shoot, routes):
    ui.open(server.at("/new/township")).see("New Township game")
    shoot("township-setup")
    for scene, route in routes.items():
        ui.open(server.at(route)).see("Undo")
        ui.page.wait_for_timeout(1500)
        shoot(f"township-{scene}", upright=UPRIGHT)
    # A tablet shows both abacuses already, and ignores the tab.
    ui.resize(PHONE)
    ui.tap("Abacus of Fiends")
    shoot("township-abacus")
