"""The photos of a template travel with it."""

import pytest

from companion.games.free_table.content.table import Counter, Pack, Table
from tests.support.free_table import OGRE
from tests.support.photos import plain
from tests.support.stored_campaigns import backup_of, opened


def with_a_warband(photo):
    return Table(name="Raid", units=True).with_warband(1, [OGRE.replace(photo=photo)])


def with_a_counter(photo):
    return Table(name="Raid", counters=(Counter(name="Loot", photo=photo),))


@pytest.mark.parametrize("template", [with_a_warband, with_a_counter])
async def test_a_backup_brings_back_a_template_with_its_photo(template):
    key, jpeg = await plain(3)
    pack = Pack(name="Club", scenarios={"raid": template(key)})
    source = await opened()
    async with source.adding_photos({key: jpeg}):
        await source.library.save(pack, "club")
    target = await opened()
    await target.restore_backup(await backup_of(source))
    assert target.library.packs["club"] == pack
    assert await target.photos.read([key]) == {key: jpeg}
