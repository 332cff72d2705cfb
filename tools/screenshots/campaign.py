"""Screenshots of a campaign in mid-story, whose first two evenings the automatic player plays."""

import tempfile
from pathlib import Path

from companion.analysis.campaigns import EveningComposer, new_campaign
from companion.defence.campaign.hero_events import KeepHero
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.foresight import buyer, player
from companion.session.campaigns import standing_of
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.files import FileRecords
from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.foresight import actions_played_by, at_once
from tests.support.saved_games import in_thread, play

SCREENS = ("campaign", "heroes", "poster")

_GAME = GAMES["point-buy"]
_PRESET = "greenskin-tide"
_TABLE = (48, 36)
_SEED = 1
_WHO_CAME = (("Ada", "Ben"), ("Ada", "Ben", "Cleo"))  # to each evening
_HERO_NAMES = {"Ada": "Old Faithful", "Ben": "Thornwick", "Cleo": "Lady Ember"}


async def _play_evening(data_folder, campaign, names):
    """Compose the next evening for these players, play it to its end, and return its open game."""
    standing = await standing_of(data_folder, campaign.id)
    composer = EveningComposer(_GAME, campaign, standing, campaign.pack, names, _TABLE, _SEED)
    tuned = await composer.run(at_once)
    opening = composer.opening(tuned.scenario, _SEED, app_dice=True)

    ground = tuned.job.course.ground()
    waves = tuned.scenario.last_wave
    shopper = buyer.buyer_for(opening.state, ground, waves)
    automatic = player.Player(player.opening(opening.state, ground), shopper)
    actions = actions_played_by(automatic, automatic.play(waves))

    open_game = await data_folder.start(_GAME.id, composer.evening.title, opening)
    await play(open_game, *actions)
    return open_game


async def _name_heroes(open_game):
    """Name the tower that each player keeps, unless it has its name from an earlier evening."""
    for key, defender in _GAME.heroes.players(open_game.state).items():
        kept = _GAME.heroes.kept(open_game.state, key)
        if not kept.is_old:
            name = _HERO_NAMES[defender.name]
            await play(open_game, KeepHero(player=key, tower=kept.tower, name=name))


async def _stage(folder):
    """Save the campaign and its games, and return the route of the latest game."""
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    campaign = new_campaign(
        _GAME,
        presets(GAMES)[_PRESET],
        id="march",
        name="The Winter March",
        collection=f"preset-{_PRESET}",
        evenings=4,
        difficulty="normal",
        seed=_SEED,
    )
    await data_folder.campaigns.add(campaign)
    for names in _WHO_CAME:
        open_game = await _play_evening(data_folder, campaign, names)
        await open_game.tick(open_game.checklist.to_do, done=True, actor=GAME_MASTER)
        await _name_heroes(open_game)
    return f"/game/{open_game.id}"


def _shoot(ui, camera, screen):
    for device, size in {"phone": PHONE, "tablet": TABLET}.items():
        picture = f"{screen}-{device}"
        if camera.wants(picture):
            ui.resize(size)
            camera.take(ui, picture, settle_ms=2000)


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as folder:
        route = in_thread(_stage(Path(folder)))
        with Server(folder) as server:
            ui = Tablet(chromium).open(server.at(route))
            ui.see("Back to the campaign")
            _shoot(ui, camera, "heroes")
            ui.tap("Picture to post")
            ui.see("Copy the words")
            _shoot(ui, camera, "poster")
            ui.tap("Close")
            ui.tap("Back to the campaign")
            ui.see("Begin evening 3")
            _shoot(ui, camera, "campaign")
            ui.assert_healthy()
            ui.context.close()
