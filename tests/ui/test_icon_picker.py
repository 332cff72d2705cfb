from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.township.content.factions import Faction
from tests.support.controls import type_in
from tests.support.workshop import HIVE, opened


async def saved_icon(data_folder, key, ui, name):
    """Save the open creep under this name, and return the icon that it was saved with."""
    await type_in(ui, "Name", name)
    await ui.tap("Save creep")
    return next(c.icon for c in data_folder.library.packs[key].creeps.values() if c.name == name)


async def test_a_new_profiles_icon_follows_its_name():
    data_folder, key, ui = await opened(HIVE, "/new/creeps")
    await type_in(ui, "Name", "Giant")
    assert await saved_icon(data_folder, key, ui, "Giant Rat") == "rat"


async def test_a_picked_icon_stays_whatever_is_typed():
    data_folder, key, ui = await opened(HIVE, "/new/creeps")
    await ui.tap("Photo, icon and colour")
    await type_in(ui, "Search icons", "gorgon")
    await ui.tap("Medusa head icon")
    await ui.tap("Done")
    assert await saved_icon(data_folder, key, ui, "Ogre") == "medusa-head"


async def test_renaming_a_saved_profile_keeps_its_icon():
    data_folder, key, ui = await opened(HIVE, "/creeps/larva")
    assert await saved_icon(data_folder, key, ui, "Ogre") == "maggot"


async def test_a_factions_units_take_icons_from_their_names_or_else_their_roles():
    township = presets(GAMES)["township"]
    pack = township.replace(factions={**township.factions, "sea": Faction.standard("Sea")})
    data_folder, key, ui = await opened(pack, "/factions/sea")
    await type_in(ui, "Attacker 1", "Shark")
    await ui.tap("Icon of spellcaster")
    await type_in(ui, "Search icons", "siren")
    await ui.tap("Mermaid icon")
    await ui.tap("Done")
    await type_in(ui, "Spellcaster", "Sea Witch")
    await ui.tap("Save faction")
    sea = data_folder.library.packs[key].factions["sea"]
    icons = [sea.appearance_of(role).icon for role in ("attacker_1", "defender_1", "spellcaster")]
    assert icons == ["shark-jaws", "shield", "mermaid"]
