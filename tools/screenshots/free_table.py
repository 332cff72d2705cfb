"""Free tables in mid-play, for screenshots and for checks of the layout."""

from companion.engine.content.lending import PlainUnit
from companion.engine.rules.statuses import Status
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from tests.support.browser.drive import UPRIGHT
from tests.support.free_table import GOBLIN, OGRE, POISON, TOWER, begin
from tests.support.saved_games import save

_RIDER = PlainUnit(name="Wolf Rider", icon="wolf-head", colour="teal", health=2, bounty=3)
_MAGE = PlainUnit(name="Fire Mage", icon="wizard-face", colour="orange", levels=(4,))
_WEB = Status(name="Webbed", icon="spider-web", turns=1)
_LIFE = Counter(name="Life", icon="hearts", start=20, each=True)


def defence():
    """A position, and the actions that fill its checklist."""
    at = begin("tower-defence", TOWER, _MAGE).play(
        do.SetTurn(value=4),
        do.AddUnits(units=(OGRE, _RIDER, GOBLIN, GOBLIN), power=9),
        do.AddUnits(units=(GOBLIN, _RIDER, OGRE), queue=True),
        do.StepUnits(units=("u1", "u2"), stat="xp", by=2),
        do.SetStatus(units=("u3",), status=POISON),
        do.SetStatus(units=("u4",), status=_WEB, typed=True),
        do.StepCounter(key="lives", by=-3),
    )
    shot = do.StepUnits(units=("u5",), stat="health", by=-1)
    return at, do.NextPhase(), do.StepUnits(units=("u1",), stat="xp", by=1), shot


def life_counter(*names):
    at = begin(
        "blank", players=names or ("Ada", "Ben", "Cleo", "Dev"), counters=(_LIFE,), facing=True
    )
    return at, *(do.StepCounter(key=f"life.p{n}", by=by) for n, by in ((1, -7), (2, 3)))


def duel():
    cells = (
        (p, row, (row * n) % 4 + 1) for n, p in enumerate(("p1", "p2"), 1) for row in range(1, 11)
    )
    slides = (do.Slide(player=p, row=r, category=c, by=r * c % 5 + 1) for p, r, c in cells)
    return begin("abacus-duel").play(*slides), do.StepCounter(key="kills.p1", by=2)


SCENES = {"table": defence, "counters": life_counter, "duel": duel}
SCREENS = tuple(f"free-{screen}" for screen in ("setup", *SCENES))


def stage(folder):
    return {name: save(folder, *scene(), name=f"Free {name}") for name, scene in SCENES.items()}


def shoot_all(ui, server, shoot, routes):
    ui.open(server.at("/new/free-table")).see("New Free table")
    shoot("free-setup")
    for scene, route in routes.items():
        ui.open(server.at(route)).see("Undo")
        shoot(f"free-{scene}", upright=UPRIGHT)
