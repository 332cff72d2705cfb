"""Screenshots of Point-Buy's variants."""

import tempfile
from pathlib import Path

from companion.games.point_buy.rules import actions as do
from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join, user_agent
from tests.support.point_buy import preset
from tests.support.point_buy_variants import BLUE, GREEN, RED, arrive
from tests.support.saved_games import save

SCREENS = (
    "variant-setup",
    "variant-flags",
    "variant-commander",
    "variant-result",
    "variant-rivals",
    "variant-seat",
)


def _build(scenario, *towers, **changes):
    at = preset("river-forts", scenario, **changes)
    return at.play(*(do.AddTower(profile=key, player=player) for player, key in towers))


def raid():
    """Three co-operate. One flag is being carried off, and another lies where its carrier fell."""
    towers = [(RED, "musketeer"), (BLUE, "grenadier"), (GREEN, "net-thrower"), (RED, "lookout")]
    at = _build("the-pay-chests", *towers, waves=(("raider", "brute", "sapper", "captain"),) * 5)
    at.play(do.RevealWave(), do.StartWave())
    at.play(*(do.AddCreep(profile=key) for key in ("longboat", "outrider", "smuggler")))
    at.play(do.TakePath(creep=at.creep(2).id, path="Quay"))
    return arrive(at, 1, 3).play(do.EndEnemyTurn()).hit(1, 1).play(do.EndTurn())


def rivals():
    towers = [(RED, "musketeer"), (BLUE, "volley-gun"), (RED, "grenadier"), (BLUE, "lookout")]
    at = _build("hired-blades", *towers, waves=(("raider", "brute", "outrider", "sapper"),) * 6)
    at.play(do.SendCreep(profile="captain", player=RED, rival=BLUE))
    at.play(do.RevealWave(), do.StartWave(), do.EndEnemyTurn()).hit(1, 1).next_round()
    return at.hit(2, 2).next_round()


def commanded():
    at = _build("the-raider-king", (RED, "musketeer"), (RED, "grenadier"), scale=9)
    return at.play(do.RevealWave())


def decided():
    at = rivals().play(do.CorrectCounter(counter="lives", value=1, player=BLUE), do.EndTurn())
    doomed = next(creep for creep in at.game.units_in_order() if creep.lane == "lane-2")
    return arrive(at, doomed.number).play(do.EndEnemyTurn())


def _laid_out(ui, size):
    """The primary button sits at the right-hand edge once the new layout has arrived."""
    ui.page.wait_for_function(
        """([width, height]) => {
            const box = document.querySelector('[flt-semantics-identifier=primary]')
                ?.getBoundingClientRect();
            return box && Math.abs(box.right - width) < 30 && Math.abs(box.bottom - height) < 14;
        }""",
        arg=size,
    )


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as name:
        routes = {
            scene: save(Path(name), scene(), name=title)
            for scene, title in (
                (raid, "The Pay Chests"),
                (commanded, "The Raider King"),
                (decided, "Hired Blades 2"),
                (rivals, "Hired Blades"),
            )
        }
        with Server(name) as server:
            ui = Tablet(chromium)

            def shoot(screen):
                for device, size in {"phone": PHONE, "tablet": TABLET}.items():
                    ui.resize(size)
                    _laid_out(ui, size)
                    camera.take(ui, f"variant-{screen}-{device}", 1500)

            ui.open(server.at("/new/point-buy")).tap("Competitive")
            ui.tap_start("Last Fort Standing")
            shoot("setup")
            ui.open(server.at(routes[raid])).tap("Tick all orders")
            ui.tap("Reached a flag, #4")
            shoot("flags")
            ui.open(server.at(routes[commanded])).tap_start("Pick Brute")
            ui.tap_start("Pick Outrider")
            shoot("commander")
            ui.open(server.at(routes[decided])).see("Red wins")
            shoot("result")
            ui.open(server.at(routes[rivals])).tap_start("Tower A")
            shoot("rivals")

            address, code = invite(ui)
            phone = Tablet(chromium, PHONE, user_agent=user_agent(PHONE))
            join(phone, address, code, "Blue").tap_start("Tower B")
            camera.take(phone, "variant-seat-phone", 2000)
            display = Tablet(chromium, TELEVISION, user_agent=user_agent(TELEVISION))
            join(display, address, code, "Display").expect("wave", "Wave")
            camera.take(display, "variant-rivals-television", 2000)
            for tablet in (ui, phone, display):
                tablet.assert_healthy()
                tablet.context.close()
