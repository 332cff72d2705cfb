"""Screenshots of the odds, the forecast, a made game and each game's debrief."""

from tests.support.foresight import save_played
from tools.screenshots import played

SCREENS = (
    "forecast",
    "made-game",
    "odds-grid",
    "odds-table",
    "debrief-point-buy",
    "debrief-four-phase",
    "debrief-township",
)


def stage(folder):
    """Save the games, and return their routes by what each is to show."""
    return {
        "odds": played.save_moment(folder, played.border_war()),
        "point-buy": save_played(folder, "border-war", seed=3),
        "four-phase": save_played(folder, "the-horde"),
        "township": save_played(folder, "running-start", upto=400),
    }


def shoot_all(ui, server, shoot, routes):
    ui.open(server.at("/new/point-buy/preset-greenskin-tide/border-war")).tap("Forecast")
    ui.part("forecast").wait_for(state="attached", timeout=300_000)
    shoot("forecast")
    ui.tap("Close")
    ui.tap("Make me a game")
    ui.tap("Make it")
    ui.button("Play it").wait_for(timeout=300_000)
    shoot("made-game")
    ui.open(server.at("/workshop/preset-greenskin-tide")).tap("Odds")
    shoot("odds-grid")
    ui.open(server.at(routes["odds"])).tap("Menu")
    ui.tap("Show odds")
    ui.gone("Odds are on")
    shoot("odds-table")
    ui.tap("Menu")
    ui.tap("Hide odds")
    for game in ("point-buy", "four-phase", "township"):
        ui.open(server.at(routes[game])).tap("Menu")
        ui.press(ui.part("dialog").get_by_role("button", name="Debrief"))
        ui.see("Export")
        shoot(f"debrief-{game}")
        ui.tap("Close")
