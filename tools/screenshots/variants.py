"""Screenshots of Point-Buy's variants."""

import tempfile
from pathlib import Path

from companion.games.point_buy.content.scenario import HouseRules
from companion.games.point_buy.rules import actions as do
from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join, user_agent
from tests.support.point_buy import preset
from tests.support.point_buy_variants import BLUE, GREEN, RED, arrive
from tests.support.saved_games import save
from tools.screenshots import played

SCREENS = (
    "variant-setup",
    "variant-flags",
    "variant-commander",
    "variant-result",
    "variant-rivals",
    "variant-seat",
)


def _with_towers(scenario, towers, **changes):
    """Return a new game of River Forts with these towers, each a (player, profile)."""
    position = preset("river-forts", scenario, **changes)
    return position.play(*(do.AddTower(profile=key, player=player) for player, key in towers))


def raid():
    """Return a game in which three co-operate.

    One flag is being carried off, and another lies where its carrier fell.
    """
    towers = [(RED, "musketeer"), (BLUE, "grenadier"), (GREEN, "net-thrower"), (RED, "lookout")]
    wave = ("raider", "brute", "sapper", "captain")
    position = _with_towers("the-pay-chests", towers, waves=(wave,) * 5, rules=HouseRules())
    position.play(do.RevealWave(), do.StartWave())
    position.play(*(do.AddCreep(profile=key) for key in ("longboat", "outrider", "smuggler")))
    position.play(do.TakePath(creep=position.creep(2).id, path="Quay"))
    arrive(position, 1, 3)
    position.play(do.EndEnemyTurn())
    position.hit(tower=1, creep=1)
    return position.play(do.EndTurn())


def rivals():
    """Return a competitive game, two rounds into a wave in which Red has sent Blue a creep."""
    towers = [(RED, "musketeer"), (BLUE, "volley-gun"), (RED, "grenadier"), (BLUE, "lookout")]
    wave = ("raider", "brute", "outrider", "sapper")
    position = _with_towers("hired-blades", towers, waves=(wave,) * 6)
    position.play(do.SendCreep(profile="captain", player=RED, rival=BLUE))
    position.play(do.RevealWave(), do.StartWave(), do.EndEnemyTurn())
    position.hit(tower=1, creep=1).next_round()
    return position.hit(tower=2, creep=2).next_round()


def commanded():
    """Return a game in which the creeps' commander is about to pick a wave."""
    towers = [(RED, "musketeer"), (RED, "grenadier")]
    return _with_towers("the-raider-king", towers, scale=9).play(do.RevealWave())


def decided():
    """Return `rivals` after Blue's last life has gone."""
    position = rivals()
    position.play(do.CorrectCounter(counter="lives", value=1, player=BLUE), do.EndTurn())
    in_blues_lane = [creep for creep in position.game.units_in_order() if creep.lane == "lane-2"]
    arrive(position, in_blues_lane[0].number)
    return position.play(do.EndEnemyTurn())


def _stage(folder):
    """Save the games, and return their routes by the scenes' names."""
    return {
        "raid": played.save_moment(folder, played.pay_chests()),
        "commanded": save(folder, commanded(), name="The Raider King"),
        "decided": save(folder, decided(), name="Hired Blades 2"),
        "rivals": save(folder, rivals(), name="Hired Blades"),
    }


def _shoot(ui, camera, screen):
    """Take the screen on a phone, and then on a tablet."""
    for device, size in {"phone": PHONE, "tablet": TABLET}.items():
        ui.resize(size)
        camera.take(ui, f"{screen}-{device}", settle_ms=1500)


def _shoot_game_master(ui, server, camera, routes):
    """Take the game master's screens, and leave the rivals' game open."""
    ui.open(server.at("/new/point-buy")).tap("Competitive")
    ui.tap_start("Last Fort Standing")
    _shoot(ui, camera, "variant-setup")
    ui.open(server.at(routes["raid"]))
    played.report_a_hit(ui)
    _shoot(ui, camera, "variant-flags")
    ui.open(server.at(routes["commanded"])).tap_start("Pick Brute")
    ui.tap_start("Pick Outrider")
    _shoot(ui, camera, "variant-commander")
    ui.open(server.at(routes["decided"])).see("Red wins")
    _shoot(ui, camera, "variant-result")
    ui.open(server.at(routes["rivals"])).tap("Tick all orders")
    _shoot(ui, camera, "variant-rivals")


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as folder:
        routes = _stage(Path(folder))
        with Server(folder) as server:
            master = Tablet(chromium)
            _shoot_game_master(master, server, camera, routes)

            address, code = invite(master)
            phone = Tablet(chromium, PHONE, user_agent=user_agent(PHONE))
            join(phone, address, code, "Blue").expect("primary", "End turn")
            camera.take(phone, "variant-seat-phone", settle_ms=2000)
            display = Tablet(chromium, TELEVISION, user_agent=user_agent(TELEVISION))
            join(display, address, code, "Display").expect("wave", "Wave")
            camera.take(display, "variant-rivals-television", settle_ms=2000)
            for ui in (master, phone, display):
                ui.assert_healthy()
                ui.context.close()
