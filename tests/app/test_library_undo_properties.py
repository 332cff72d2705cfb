"""Random edits by real taps, each undone in a random order, leave only the edits that stand."""

import random

import pytest

from companion.engine.content.roles import ROLES
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from tests.support.controls import type_in
from tests.support.forms import taps
from tests.support.shoebox import FOUR_PHASE, POINT_BUY, ids, import_into, packs, stocked
from tests.support.workshop import pick_file

SIDES = {
    "Elf": "defender",
    "Dwarf": "defender",
    "Orc": "monster",
    "Wolf": "monster",
    "Ogre": "monster",
}
AGREEMENTS = ("Delete anyway", "Change anyway", "Undo them all")


class Editor:
    """Makes edits. `expected` follows only those that will not be undone."""

    def __init__(self, ui, seed):
        self.ui = ui
        self.chance = random.Random(seed)
        self.expected = dict(packs(ui))
        self.original = dict(packs(ui))
        self.sides = {ids(packs(ui)[POINT_BUY])[name]: side for name, side in SIDES.items()}
        self.undos = []
        self.number = 20  # never the same twice, so that each edit changes something

    async def act(self, edit):
        self.number += 1
        await self._go_to_my_miniatures()
        await edit(self)
        await self._agree()
        if message := self.ui.device.message:
            assert message.tap, message.text
            self.undos.append(message.tap)

    async def undo_one(self):
        await self._go_to_my_miniatures()
        await self.ui.device.run(self.undos.pop(self.chance.randrange(len(self.undos))))
        await self._agree()

    async def _go_to_my_miniatures(self):
        self.ui.device.clear_message()
        await self.ui.device.run(self.ui.device.dialogs.clear)
        await self.ui.browse_to("/miniatures")

    async def _agree(self):
        for agreement in AGREEMENTS:
            if agreement in map(self.ui.name, self.ui.buttons()):
                await self.ui.tap(agreement)

    def _miniature(self):
        """Pick the id and the name of one that is still in the box. Both are None if none is."""
        names = {}
        for place in (POINT_BUY, FOUR_PHASE):
            if place in packs(self.ui):
                for name, key in ids(packs(self.ui)[place]).items():
                    if key in self.sides:
                        names[key] = name
        return self.chance.choice(list(names.items()) or [(None, None)])

    def _entry(self, kinds):
        """Pick the collection, kind and id of an original entry that is still there."""
        places = [
            (place, kind, key)
            for place, pack in self.original.items()
            for kind in kinds(pack)
            for key in pack.of(kind)
            if place in packs(self.ui) and key in packs(self.ui)[place].of(kind)
            if key not in pack.bases(kind)  # such an upgrade is in no list
        ]
        return self.chance.choice(places)

    def _expect_of_miniature(self, key, **fields):
        for place, pack in self.expected.items():
            for kind in pack.kinds:
                if profile := pack.of(kind).get(key):
                    profiles = {**pack.of(kind), key: profile.replace(**fields)}
                    self.expected[place] = pack.replace(**{kind: profiles})

    async def _type_number(self, stepper):
        digits = "|".join(str(self.number))
        await taps(self.ui, f"{stepper}|{digits}|Set to {self.number}")

    async def delete_miniature(self):
        key, name = self._miniature()
        if key:
            await taps(self.ui, f"{name} |Delete")

    async def change_role(self):
        key, name = self._miniature()
        if key:
            role = self.chance.choice([r for r in ROLES if ROLES[r].side == self.sides[key]])
            await taps(self.ui, f"{name} |{role.capitalize()}")

    async def delete_profile(self):
        place, kind, key = self._entry(lambda pack: pack.kinds)
        await self.ui.browse_to(f"/workshop/{place}/{kind}")
        await taps(self.ui, f"Copy or delete {packs(self.ui)[place].of(kind)[key].name}|Delete")

    async def delete_scenario(self):
        place, _, key = self._entry(lambda _: ["scenarios"])
        await self.ui.browse_to(f"/workshop/{place}/scenarios")
        await taps(self.ui, f"More for {packs(self.ui)[place].scenarios[key].name}|Delete")

    async def delete_collection(self):
        place = self.chance.choice([key for key in packs(self.ui) if key != "hive"])
        await self.ui.browse_to(f"/workshop/{place}")
        await taps(self.ui, "Import, export and more|Delete this collection")

    async def import_over_a_miniature(self):
        if POINT_BUY in packs(self.ui):
            source = f'[creeps.c{self.number}]\nname = "Orc"\nmodels = {self.number}'
            await import_into(self.ui, POINT_BUY, source)
            if "Replace mine" in map(self.ui.name, self.ui.buttons()):
                await self.ui.tap(self.chance.choice(["Replace mine", "Keep both"]))
            await self.ui.tap("Import")

    async def import_a_collection(self):
        await self.ui.browse_to("/workshop")
        await pick_file(self.ui, "Import a file", f"list {self.number}.txt", b"12x Goblin")
        await self.ui.tap("Import")

    async def set_count(self):
        key, name = self._miniature()
        if key:
            await self._type_number(f"Set {name} owned")
            self._expect_of_miniature(key, models=self.number)

    async def rename(self):
        key, name = self._miniature()
        if key:
            await taps(self.ui, f"{name} |Rename")
            await type_in(self.ui, "Name", f"Beast{self.number}")
            await self.ui.tap("Save")
            self._expect_of_miniature(key, name=f"Beast{self.number}")
            self._expect_of_miniature(f"veteran-{key}", name=f"Veteran Beast{self.number}")
            self._expect_of_miniature(f"elite-{key}", name=f"Elite Beast{self.number}")

    async def set_lives(self):
        place, _, key = self._entry(lambda pack: [] if pack.game == "township" else ["scenarios"])
        await self.ui.browse_to(f"/workshop/{place}/scenarios/{key}")
        await self._type_number("Set lives")
        await self.ui.tap("Save scenario")
        pack = self.expected[place]
        saved = packs(self.ui)[place].scenarios[key]
        scenario = pack.scenarios[key].replace(lives=self.number, difficulty=saved.difficulty)
        self.expected[place] = pack.replace(scenarios={**pack.scenarios, key: scenario})


UNDOABLE = [
    Editor.delete_miniature,
    Editor.delete_miniature,
    Editor.change_role,
    Editor.delete_profile,
    Editor.delete_scenario,
    Editor.delete_collection,
    Editor.import_over_a_miniature,
    Editor.import_a_collection,
]
LASTING = [Editor.set_count, Editor.rename, Editor.set_lives]


@pytest.mark.parametrize("seed", range(6))
async def test_edits_undone_in_any_order_restore_the_library_exactly(seed, caplog):
    ui = await stocked()
    library = ui.device.data_folder.library
    await library.save(presets(GAMES)["hive-breach"], "hive")
    await library.save(presets(GAMES)["township"], "township")
    editor = Editor(ui, seed)
    chance = editor.chance
    for _ in range(12):
        await editor.act(chance.choice(UNDOABLE + LASTING))
        if editor.undos and chance.random() < 0.2:
            await editor.undo_one()
    while editor.undos:
        await editor.undo_one()

    assert library.packs == editor.expected
    for key, pack in library.packs.items():
        assert list(ids(pack)) == list(ids(editor.expected[key]))
    reopened = await DataFolder.open(GAMES, ui.device.data_folder.records)
    assert reopened.library.packs == library.packs
    assert not caplog.records
