"""A stored library with gear, upgrades and kept casts, and a cast game that is under way."""

from pathlib import Path

from companion.storage.records import MemoryRecords
from companion.ui.workshop.collections import shoebox
from tests.support.forms import at, started, taps
from tests.support.shoebox import POINT_BUY, called, packs
from tests.ui.test_foresight import shown

FIXTURE = Path(__file__).parents[1] / "fixtures" / "casting-1"


async def opened(route="/"):
    records = MemoryRecords()
    for path in FIXTURE.rglob("*.*"):
        await records.replace(path.relative_to(FIXTURE).as_posix(), path.read_bytes())
    return await at(route, records=records)


async def test_the_box_has_its_gear_upgrades_children_and_photo():
    ui = await opened("/miniatures")
    data_folder = ui.device.data_folder
    assert not data_folder.notices
    box = shoebox(ui.device)
    assert (box.owned("defender"), box.owned("monster")) == (6, 25)
    assert not any(box.refined_in(key) for key in box.contents.miniatures)
    pack = packs(ui)[POINT_BUY]
    assert called(pack, "Ice Wizard").has("freeze") and called(pack, "Wolf").has("armour")
    summoned = [pack.creeps[key].name for key in called(pack, "Necromancer").children]
    assert summoned == ["Skeleton"] * 3
    assert len(pack.bases("towers")) == 6
    (photo,) = (await data_folder.backup()).photos
    assert called(pack, "Elite Elf Archer").photo == photo


async def test_the_kept_casts_start_and_the_last_picks_are_remembered():
    ui = await opened()
    kept = {pack.game: key for key, pack in packs(ui).items() if pack.scenarios}
    await ui.browse_to(f"/new/four-phase/{kept['four-phase']}")
    assert (await started(ui)).roster.monsters["orc"].name == "Goblin (tough)"
    await ui.browse_to(f"/new/point-buy/{kept['point-buy']}")
    assert (await started(ui)).roster.creeps["warboss"].name == "Necromancer"
    await ui.browse_to("/new/point-buy/preset-greenskin-tide/border-war")
    assert (await started(ui)).roster.creeps["warboss"].name.startswith("Skeleton")


async def test_the_cast_game_plays_on_with_its_upgrade():
    ui = await opened()
    (listing,) = ui.device.data_folder.games()
    game = await ui.device.data_folder.game(listing.id)
    await ui.browse_to(f"/game/{listing.id}")
    assert "Elf Archer (Ballista)" in shown(ui)
    # Of 105 points, two archers took 40 and the upgrade 20, and a goblin has paid 1.
    assert game.state.purses == {"purse-1": 46}
    await taps(ui, "B at #2|End turn")
    assert game.state.purses == {"purse-1": 47}
