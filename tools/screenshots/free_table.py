"""Free tables in mid-play, for screenshots and for checks of the layout."""

from companion.engine.content.lending import PlainUnit
from companion.engine.rules.statuses import Status
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from tests.support.browser.drive import UPRIGHT
from tests.support.free_table import GOBLIN, OGRE, POISON, TOWER, begin, skirmish
from tools.screenshots.saving import save_with_table_set

_RIDER = PlainUnit(name="Wolf Rider", icon="wolf-head", colour="teal", health=2, bounty=3)
_MAGE = PlainUnit(name="Fire Mage", icon="wizard-face", colour="orange", levels=(4,))
_WEB = Status(name="Webbed", icon="spider-web", turns=1)
_LIFE = Counter(name="Life", icon="hearts", start=20, each=True)


# Each scene returns a position, followed by the actions that fill its checklist.


def defence():
    """Return the scene of a tower defence in its fourth turn."""
    position = begin("tower-defence", TOWER, _MAGE).play(
        do.SetTurn(value=4),
        do.AddUnits(units=(OGRE, _RIDER, GOBLIN, GOBLIN), power=9),
        do.AddUnits(units=(GOBLIN, _RIDER, OGRE), queue=True),
        do.StepUnits(units=("u1", "u2"), stat="xp", by=2),
        do.SetStatus(units=("u3",), status=POISON),
        do.SetStatus(units=("u4",), status=_WEB, typed=True),
        do.StepCounter(key="lives", by=-3),
    )
    return (
        position,
        do.NextPhase(),
        do.StepUnits(units=("u1",), stat="xp", by=1),
        do.StepUnits(units=("u5",), stat="health", by=-1),
    )


def warbands():
    """Return the scene of two warbands of six, half way through a turn."""
    position = skirmish()
    red, blue = (position.game.table.warband(player) for player in (1, 2))
    position.play(
        do.AddUnits(units=red[1:3], owner="p1"),
        do.AddUnits(units=blue[2:], owner="p2"),
        do.SetTurn(value=2),
        do.Activate(units=("u1", "u3", "u6", "u7")),
        do.StepUnits(units=("u2", "u6"), stat="health", by=-3),
        do.StepUnits(units=("u8",), stat="health", by=-2),
    )
    return position, do.SetStatus(units=("u1",), status=POISON)


def life_counter(*names):
    """Return the scene of a life counter for these players, or for four if none is named."""
    players = names or ("Ada", "Ben", "Cleo", "Dev")
    position = begin("blank", players=players, counters=(_LIFE,), facing=True)
    return position, do.StepCounter(key="life.p1", by=-7), do.StepCounter(key="life.p2", by=3)


def duel():
    """Return the scene of two abacuses, with an arbitrary scatter of beads on every row."""
    position = begin("abacus-duel")
    for number, player in enumerate(("p1", "p2"), start=1):
        for row in range(1, 11):
            category = (row * number) % 4 + 1
            beads = (row * category) % 5 + 1
            position.play(do.Slide(player=player, row=row, category=category, by=beads))
    return position, do.StepCounter(key="kills.p1", by=2)


# Each screen's scene, and the name of its game.
SCENES = {
    "free-table": (defence, "Tower defence"),
    "free-counters": (life_counter, "Life counter"),
    "free-duel": (duel, "Abacus duel"),
    "warbands": (warbands, "Skirmish"),
}
SCREENS = ("free-setup", *SCENES)


def stage(folder):
    """Save a game for each scene, and return their routes by their screens."""
    return {
        screen: save_with_table_set(folder, *scene(), name=name)
        for screen, (scene, name) in SCENES.items()
    }


def shoot_all(ui, server, shoot, routes):
    ui.open(server.at("/new/free-table")).see("New Free table")
    shoot("free-setup")
    for screen, route in routes.items():
        ui.open(server.at(route)).see("Undo")
        shoot(screen, upright=UPRIGHT)
