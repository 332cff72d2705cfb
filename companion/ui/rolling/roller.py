"""The wave roller's state on one device: the collection in hand and its run of waves.

Every change is stored at once, so the roller keeps its place through Back, a reload or a restart.
"""

from functools import partial

from companion.defence.definition import defences
from companion.defence.roller.wave_run import Pool, RolledWave, WaveRun
from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.engine.model import Frozen
from companion.engine.rules.dice import Roller
from companion.storage.formats import roller_draft
from companion.ui.device import Device
from companion.ui.reactive.once import once
from companion.ui.rolling.source import RollSource, sources
from companion.ui.setup.new_game import new_seed, open_new_game
from companion.ui.workshop.collections import collections
from companion.ui.workshop.printing import open_print


class RollerDraft(Frozen):
    """All that the roller remembers."""

    game: str = ""  # the id of the defence that was last shown
    collections: dict[str, str] = {}  # the key of the one that was chosen, by game
    runs: dict[str, WaveRun] = {}  # by collection


class WaveRoller:
    source: RollSource
    run: WaveRun

    def __init__(self, device: Device, source: RollSource | None = None) -> None:
        """Open on the collection of a workshop address, or with None where it was left."""
        self.device = device
        self.games = {game.id: game for game in defences(device.games)}
        self.play = once(self._play)
        self._roll = partial(Roller(new_seed()).roll, "waves")
        if source is None:
            self.turn_to_game(self._read().game)
        else:
            self._store(self._read(opened_at=source.key), opened_at=source.key)
            self.choose(source)

    @property
    def wave(self) -> RolledWave:
        return self.run.wave

    @property
    def pool(self) -> Pool:
        return self.source.pool(self.run.left_out, self.run.fit)

    def turn_to_game(self, game_id: str) -> None:
        """Show the collection that was chosen for a defence, or else its likeliest."""
        game = self.games.get(game_id) or next(iter(self.games.values()))
        offered = sources(self.device, game)
        chosen = self._read().collections.get(game.id, "")
        self._turn_to(offered.get(chosen) or next(iter(offered.values())))

    def choose(self, source: RollSource) -> None:
        """Show a collection, and remember it as the choice for its defence."""
        self._turn_to(source)
        self.set_run(self.run)

    def set_run(self, run: WaveRun) -> None:
        """Change the run. A collection that has been worked on counts as chosen."""
        self.run = run
        draft = self._draft_with_run()
        chosen = draft.collections | {self.source.game.id: self.source.key}
        self._store(draft.replace(collections=chosen))

    def set_wave(self, wave: RolledWave) -> None:
        self.set_run(self.run.with_wave(wave))

    def go_to_number(self, number: int) -> None:
        self.set_run(self.run.at_number(number, self.pool, self._roll))

    def next_wave(self) -> None:
        if self.wave.number == limits.WAVE_POWER:
            raise OverLimit(f"A wave's number can be at most {limits.WAVE_POWER:,}.")
        self.go_to_number(self.wave.number + 1)

    def roll_again(self) -> None:
        run = self.run.rolled_again(self.pool, self._roll)
        self._set_with_undo(run, f"Wave {self.wave.number} is rolled again.")

    def start_again(self) -> None:
        run = self.run.started_again(self.pool, self._roll)
        self._set_with_undo(run, "The earlier waves are cleared.")

    def print(self) -> None:
        pack = self.source.pack
        pool = self.pool
        picked = tuple(creep.id for creep in pool.picked)
        # The sheet takes its table for real dice from a pack's only scenario.
        scenario = self.source.game.rolling.scenario(pack.name, picked, fit=pool.fit)
        to_print = pack.replace(scenarios={"rolled": scenario})
        open_print(self.device, to_print, wave=self.wave.wave(pool))

    async def _play(self) -> None:
        """Start a game with this wave. Playing on rolls from the picked creeps and its own."""
        game = self.source.game
        pool = self.pool
        name = f"Wave of {self.wave.wave(pool).total}"
        creeps = {creep.id for creep in pool.picked} | set(self.wave.profiles)
        scenario = game.rolling.scenario(name, tuple(sorted(creeps)), fit=pool.fit)
        scenario = scenario.replace(waves=(self.wave.profiles,), scale=self.run.scale)
        app_dice = self.device.preferences.app_dice
        opening = game.rolling.new_game(
            self.source.pack, scenario, seed=new_seed(), app_dice=app_dice
        )
        await open_new_game(self.device, game.id, name, opening)

    def _turn_to(self, source: RollSource) -> None:
        usual = WaveRun(scale=source.game.scenario_type(name="Usual").scale)
        self.source = source
        self.run = self._read().runs.get(source.key, usual).among(source.creeps)
        if not self.run.waves:
            self.run = self.run.started_again(self.pool, self._roll)
        self._store(self._draft_with_run())

    def _set_with_undo(self, run: WaveRun, message: str) -> None:
        source = self.source
        before = self.run

        def undo() -> None:
            self.source = source
            self.set_run(before)

        self.set_run(run)
        self.device.say(message, "Undo", undo)

    def _draft_with_run(self) -> RollerDraft:
        """Return the stored draft with this run in it, and none for a deleted collection."""
        draft = self._read()
        existing = collections(self.device)
        runs = {key: run for key, run in draft.runs.items() if key in existing}
        runs[self.source.key] = self.run
        return draft.replace(game=self.source.game.id, runs=runs)

    def _read(self, opened_at: str = "") -> RollerDraft:
        """Return the draft as it is stored now, since another device may have changed it."""
        drafts = self.device.data_folder.drafts
        try:
            return RollerDraft.model_validate(roller_draft.read(drafts, opened_at))
        except (ValueError, LookupError, TypeError, AttributeError):
            self.device.say("The earlier waves cannot be read, so this starts afresh.")
            # If only the workshop's draft is damaged, the other waves are not given up with it.
            return self._read() if opened_at else RollerDraft()

    def _store(self, draft: RollerDraft, opened_at: str = "") -> None:
        drafts = self.device.data_folder.drafts
        roller_draft.store(drafts, draft.model_dump(mode="json"), opened_at)
        self.device.later(drafts.write())
