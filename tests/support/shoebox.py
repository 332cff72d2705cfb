"""My miniatures, stocked with miniatures that other things use."""

from companion.games.four_phase.content.scenario import Scenario as FourPhaseScenario
from companion.games.point_buy.content.profiles import Brood
from companion.games.point_buy.content.scenario import Scenario
from tests.support.controls import type_in
from tests.support.forms import at, taps
from tests.support.workshop import pick_file

POINT_BUY = "miniatures-point-buy"
FOUR_PHASE = "miniatures-four-phase"


def packs(ui):
    """Return the packs in the device's library, by id."""
    return ui.device.data_folder.library.packs


def ids(pack):
    """Return each profile's id, by its name."""
    return {profile.name: key for kind in pack.kinds for key, profile in pack.of(kind).items()}


def called(pack, name):
    """Return the pack's only profile with that name."""
    (profile,) = (p for kind in pack.kinds for p in pack.of(kind).values() if p.name == name)
    return profile


def waves(pack, scenario="raid"):
    """Return a scenario's set waves, by name."""
    names = {key: name for name, key in ids(pack).items()}
    return [[names[key] for key in wave] for wave in pack.scenarios[scenario].waves]


async def add(ui, role, name, many):
    """Add `many` miniatures with that role and name, on the My miniatures screen."""
    await ui.tap(f"New {role}")
    await type_in(ui, "Name", name)
    await ui.tap(f"Add {many}")


async def import_into(ui, key, source, rule=None, name="more.toml"):
    """Import text into the collection `key`, tap `rule` if given, and stop at the preview."""
    await ui.browse_to(f"/workshop/{key}")
    await ui.tap("Import, export and more")
    await pick_file(ui, "Import a file", name, source.encode())
    if rule:
        await ui.tap(rule)


async def delete_collection(ui, key):
    """Delete a collection in the workshop, although other things use it."""
    await ui.browse_to(f"/workshop/{key}")
    await taps(ui, "Import, export and more|Delete this collection|Delete anyway")


async def stocked():
    """Open a box in which Elf upgrades to Dwarf, Ogre splits into Orcs, and Raid has set waves."""
    ui = await at("/miniatures")
    await add(ui, "archer", "Elf", 3)
    await add(ui, "gunner", "Dwarf", 2)
    await add(ui, "grunt", "Orc", 8)
    await add(ui, "runner", "Wolf", 5)
    await add(ui, "brute", "Ogre", 2)

    library = ui.device.data_folder.library
    pack = library.packs[POINT_BUY]
    elf, dwarf, orc, wolf, ogre = map(ids(pack).get, ("Elf", "Dwarf", "Orc", "Wolf", "Ogre"))
    raid = {"name": "Raid", "waves": ((orc, orc), (wolf, orc, wolf), (ogre,))}
    upgrading = pack.towers[elf].replace(upgrades=(*pack.towers[elf].upgrades, dwarf))
    splitting = pack.creeps[ogre].replace(splitting=Brood(units=(orc, orc)))
    linked = pack.replace(
        towers={**pack.towers, elf: upgrading},
        creeps={**pack.creeps, ogre: splitting},
        scenarios={"raid": Scenario(**raid)},
    )
    await library.save(linked, POINT_BUY)
    scenarios = {"raid": FourPhaseScenario(**raid)}
    await library.save(library.packs[FOUR_PHASE].replace(scenarios=scenarios), FOUR_PHASE)
    return ui
