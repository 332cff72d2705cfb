"""Work that is timed in this process, with no browser."""

import asyncio
import random
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from companion.defence.waves import Candidate, roll_wave
from companion.engine import limits
from companion.engine.content import editing
from companion.engine.rules.dice import Roller
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless
from tests.support.point_buy import RULES, creep, tower
from tests.support.saved_games import in_thread, undo_label
from tools.benchmark.positions import USUAL_CREEPS, battle, round_of_play

REPEATS = 9


def milliseconds_since(began):
    return (time.perf_counter() - began) * 1000


def median_milliseconds(work, repeats):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(milliseconds_since(began))
    return median(times)


def measure_opening(report, folder, game_id, actions):
    async def reopen():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        assert undo_label(await data_folder.game(game_id))

    took = median_milliseconds(lambda: asyncio.run(reopen()), REPEATS)
    report.row(f"opening a game of {actions:,} actions", took, "ms", most=200)


def wave_milliseconds(power, profiles, fit):
    chance = random.Random(1)
    creeps = [
        Candidate(f"c{number}", "", chance.randint(1, 20), chance.randint(1, 6))
        for number in range(profiles)
    ]
    roll = partial(Roller(1).roll, "w")
    return median_milliseconds(lambda: roll_wave(creeps, power, roll, fit=fit), repeats=21)


def measure_waves(report, size):
    power = 1000 * size
    profiles = 200 * size
    rolled = wave_milliseconds(power, profiles, fit=False)
    report.row(f"a wave of power {power:,} from {profiles:,} profiles", rolled, "ms", most=50)
    fitted = wave_milliseconds(power, profiles, fit=True)
    report.row("the same, fitted to the miniatures owned", fitted, "ms", most=50)


async def collection_milliseconds(profiles):
    """Return how long it takes to list a large collection, to sort it, and to save a change."""
    towers = {f"t{n}": tower("pistol", f"Tower {n}") for n in range(profiles // 2)}
    creeps = {f"c{n}": creep("armour", f"Creep {n}") for n in range(profiles // 2)}
    pack = Pack(name="Big", towers=towers, creeps=creeps)
    listing = []
    sorting = []
    saving = []
    with tempfile.TemporaryDirectory() as name:
        data_folder = await DataFolder.open(GAMES, FileRecords(Path(name)))
        key = await data_folder.library.save(pack)
        for repeat in range(REPEATS):
            began = time.perf_counter()
            ui = await Headless().open(data_folder, f"/workshop/{key}", TABLET)
            listing.append(milliseconds_since(began))

            began = time.perf_counter()
            await ui.tap("Dearest")
            sorting.append(milliseconds_since(began))

            began = time.perf_counter()
            changed = editing.put(pack, "towers", "t1", tower("rifle", str(repeat)))
            await data_folder.library.save(changed, key)
            saving.append(milliseconds_since(began))
            await ui.close()
    return median(listing), median(sorting), median(saving)


def measure_collection(report, size):
    profiles = min(2000 * size, limits.PROFILES)
    listing, sorting, saving = in_thread(collection_milliseconds(profiles))
    report.row(f"a collection of {profiles:,} profiles: drawing its list", listing, "ms")
    report.row("the same: sorting it", sorting, "ms")
    report.row("the same: saving a change", saving, "ms")


def measure_rules(report):
    position = battle(USUAL_CREEPS)
    actions = round_of_play(position) * 300

    def apply_all():
        game = position.game
        for action in actions:
            game = RULES.apply(game, action).state

    seconds = median_milliseconds(apply_all, repeats=5) / 1000
    what = f"the rules alone, {USUAL_CREEPS} creeps"
    report.row(what, len(actions) / seconds, "actions a second")
