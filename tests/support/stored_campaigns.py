"""A small campaign in a data folder, and its evenings, which take a few actions each."""

from companion.analysis.campaigns import new_campaign
from companion.defence.campaign.hero_events import KeepHero
from companion.exchange import backups
from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.campaigns import standing_of
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.point_buy import creep, tower
from tests.support.saved_games import play

GAME = GAMES["point-buy"]
BOX = GAME.pack_type(
    name="Box",
    towers={"scout": tower("pistol", "Scout"), "sniper": tower("rifle", "Sniper")},
    creeps={"rat": creep(name="Rat"), "ogre": creep("extra-health=3", "Ogre")},
)


async def opened(records=None):
    return await DataFolder.open(GAMES, records or MemoryRecords())


async def add_campaign(data_folder, key="march", name="The March", pack=BOX, collection="box"):
    """Store a campaign of three evenings, and not the collection that it draws on."""
    campaign = new_campaign(
        GAME, pack, id=key, name=name, collection=collection, evenings=3, difficulty="easy", seed=1
    )
    await data_folder.campaigns.add(campaign)
    return campaign


async def begin_evening(data_folder, key="march"):
    """Begin a campaign's next evening for Ann, with her hero or else a Scout."""
    standing = await standing_of(data_folder, key)
    heroes = standing.heroes
    scenario = GAME.tuning.prepared(GAME.scenario_type(name="Test", heroes=heroes), ("Ann",))
    opening = GAME.begin(data_folder.campaigns.get(key).pack, scenario, ("Ann",), 1, True)
    opening = opening._replace(state=opening.state.replace(evening=standing.next))
    game = await data_folder.start(GAME.id, f"Night {standing.next.number}", opening)
    if not heroes:
        await play(game, do.AddTower(profile="scout"))
    return game


async def kill(game, number):
    """Give Ann so many kills."""
    for _ in range(number):
        await play(game, do.AddCreep(profile="rat"))
        (rat,) = game.state.creeps
        await play(game, do.RemoveCreep(creep=rat, killed=True))


async def finish(game):
    """Lose the evening, and after the first keep its one tower as the hero Rex."""
    await play(game, do.CorrectCounter(counter="lives", value=0))
    (scout,) = game.state.towers.values()
    if game.state.evening.number == 1:
        await play(game, KeepHero(player=scout.owner, tower=scout.id, name="Rex"))


async def play_evening(data_folder, kills, key="march"):
    game = await begin_evening(data_folder, key)
    await kill(game, kills)
    await finish(game)
    return game


async def progress(data_folder, key="march"):
    """Return each evening's status, and Ann's evenings and kills."""
    standing = await standing_of(data_folder, key)
    ann = standing.honour_of("Ann")
    return [evening.status for evening in standing.evenings], ann.evenings, ann.kills


async def backup_of(data_folder):
    """Return a data folder's backup, as it is read back from its file."""
    return backups.read(GAMES, "backup.zip", backups.write(await data_folder.backup()))
