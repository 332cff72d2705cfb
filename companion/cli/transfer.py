"""Commands that move content in and out: `check`, `import` and `export`."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar
from uuid import uuid4

import typer

from companion.cli import output
from companion.cli.files import write_whole
from companion.defence.maps.sight import survey
from companion.defence.scenario import WaveScenario
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.reach import Subject
from companion.engine.model import clean_name
from companion.engine.words import count, fold, listed, some, unknown
from companion.exchange import backups, collecting, formats, photos, presets, sharing, text
from companion.exchange.rosters import RosterChoices, spreadsheets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords

T = TypeVar("T")

_CHECK_EXAMPLES = ("check roster.csv", "check greenskin-tide --json")
_IMPORT_EXAMPLES = (
    "import roster.xlsx",
    "import more.csv --into Orcs --on-clash replace",
    "import all.zip",
)
_EXPORT_EXAMPLES = ("export library.toml", "export orcs.xlsx --collection Orcs", "export all.zip")


app = typer.Typer()


# What an import does when the collection has something else of the same name.
class Clash(StrEnum):
    KEEP_BOTH = "keep-both"
    SKIP = "skip"
    REPLACE = "replace"


_CLASH_OUTCOMES = {
    Clash.KEEP_BOTH: "The new ones have a number after their names; see --on-clash.",
    Clash.SKIP: "The new ones were left out.",
    Clash.REPLACE: "The old ones were replaced.",
}


class _Export(NamedTuple):
    """What `export` is about to write."""

    files: list[bytes]  # only a large backup has more than one
    summary: str
    lacks: list[str] | None = None  # the games that a backup could not take; None if not a backup


RosterGame = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="ID",
        help="The game that a roster is for; else as its columns show.",
        show_default=False,
    ),
]


def _roster_choices(game: str) -> RosterChoices:
    """Return how to read a roster, given `--game`. With "", its columns decide."""
    if game and game not in spreadsheets(GAMES):
        raise BadInput(unknown("game with rosters", game, spreadsheets(GAMES)))
    return RosterChoices(game)


@app.command(epilog=output.examples(*_CHECK_EXAMPLES))
def check(file: output.File, game: RosterGame = "", as_json: output.AsJson = False) -> None:
    """Show what a file holds. Nothing is stored."""
    pack = output.pack_in(file, _roster_choices(game))
    for scenario in pack.scenarios.values():
        if isinstance(scenario, WaveScenario) and scenario.map:
            survey(scenario.map).require_room()
    data: dict[str, Any] = {"name": pack.name, "towers": [], "creeps": []}
    data |= {kind: [] for kind in pack.kinds}
    lines = [f"{pack.name}: {pack.summary}"]
    for item in pack.items():
        data[f"{item.kind}s"].append({"name": item.name, **item.facts})
        remarks = "".join(f" ({remark})" for remark in item.remarks)
        lines.append(f"  {item.kind} {item.name}: {item.price}{remarks}")
    data["scenarios"] = [
        {"id": key, "name": scenario.name} for key, scenario in pack.scenarios.items()
    ]
    data["photos"] = len(formats.photos_in(GAMES, Path(file)))
    if data["photos"]:
        lines.append(f"  {count(data['photos'], 'photo')}")
    output.result(as_json, data, "\n".join(lines))


@app.command("import", epilog=output.examples(*_IMPORT_EXAMPLES))
def import_(
    file: Annotated[str, typer.Argument(help=f"{output.FILE_HELP} Or a backup (.zip).")],
    into: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The collection to add to or make; else the file's own."),
    ] = None,
    on_clash: Annotated[
        Clash, typer.Option(help="When the collection has something else by the same name.")
    ] = Clash.KEEP_BOTH,
    game: RosterGame = "",
    data: output.DataFolder = None,
    as_json: output.AsJson = False,
) -> None:
    """Add a file to the library, or restore a backup. It is all or nothing."""
    extension = formats.extension(file)
    contents = b""  # a preset's id names no file
    if extension == backups.EXTENSION or os.path.isfile(file):  # noqa: PTH113 (it never raises)
        contents = text.read_bytes(Path(file))
    if formats.is_a_backup(extension, contents):
        if into is not None or on_clash is not Clash.KEEP_BOTH:
            raise BadInput("A backup is restored whole, so leave out --into and --on-clash.")
        _restore(backups.read(GAMES, Path(file).name, contents), data, as_json)
        return

    choices = _roster_choices(game)
    # It is read once beforehand, so that a refusal touches no folder.
    pack = presets.find_reading(GAMES, file, choices).pack
    name = pack.name if into is None else clean_name(into)
    add = partial(_add_to_library, file=file, choices=choices, name=name, on_clash=on_clash)
    collection, clashes = _with_data_folder(data, add)
    if clashes:
        outcome = _CLASH_OUTCOMES[on_clash]
        output.warn(f"{collection.name} already had {some(clashes, 10)}. {outcome}")
    result = {"collection": collection.name, "clashes": clashes}
    output.result(as_json, result, f"Imported. {collection.name} now holds {collection.summary}.")


def _restore(backup: backups.Backup, folder: Path | None, as_json: bool) -> None:
    """Add what a backup holds to the data folder, and print what was added."""
    plan = _with_data_folder(folder, lambda data_folder: data_folder.restore_backup(backup))
    output.warn(*plan.remarks)
    added = {"games": len(plan.games), "collections": plan.collections}
    if backup.campaigns:
        added["campaigns"] = len(plan.campaigns)
    output.result(as_json, added, f"Restored {plan.adds}.")


async def _add_to_library(
    data_folder: DataFolder, *, file: str, choices: RosterChoices, name: str, on_clash: Clash
) -> tuple[BasePack, list[str]]:
    """Add a file to the collection of this name, which is made if need be.

    Return the collection as it then stands, and the names that it already had.
    """
    library = data_folder.library
    key = _collection_key(data_folder, name) or uuid4().hex
    existing = library.packs.get(key)
    incoming = output.pack_in(file, choices._replace(into=existing))
    collection = incoming.replace(name=name)
    clashes: list[str] = []
    if existing is not None:
        merged = collecting.added(existing, incoming, on_clash.value)
        collection = merged.pack
        clashes = merged.clashes

    edit = library.saving({key: collection}, f"Imported {name}.", Subject(key))
    side_effects = edit.reach(library.contents)
    async with data_folder.adding_photos(formats.photos_in(GAMES, Path(file))):
        await library.apply(edit)
    for effect in side_effects:
        output.warn(f"In {effect.collection}: {effect.sentence}")
    return collection, clashes


@app.command(epilog=output.examples(*_EXPORT_EXAMPLES))
def export(
    out: Annotated[
        Path,
        typer.Argument(
            help="A pack (.toml), a roster (.csv, .tsv, .txt, .xlsx), a pack with its photos"
            " (.companion) or a backup (.zip)."
        ),
    ],
    collection: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this collection, or this preset pack's id."),
    ] = None,
    data: output.DataFolder = None,
    as_json: output.AsJson = False,
) -> None:
    """Write the library to a file. A backup holds every game too."""
    kind = formats.extension(out.name)
    gather = partial(_gather_export, kind=kind, collection=collection)
    exported = _with_data_folder(data, gather, only_reads=True)
    later_parts = [
        out.with_stem(f"{out.stem}.part{number}") for number in range(2, len(exported.files) + 1)
    ]
    paths = [out, *later_parts]
    for path, contents in zip(paths, exported.files, strict=True):
        try:
            write_whole(path, contents)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror or error}.") from None
    output.warn(*backups.in_several_files(len(paths)))

    result: dict[str, Any] = {"file": str(out)}
    if exported.lacks is not None:
        result["lacks"] = exported.lacks
    if later_parts:
        result["more_files"] = [str(path) for path in later_parts]
    output.result(as_json, result, f"Wrote {exported.summary} to {listed(map(str, paths))}.")


async def _gather_export(data_folder: DataFolder, *, kind: str, collection: str | None) -> _Export:
    """Return what goes in a file with this extension, and warn of anything that it leaves out."""
    if kind == backups.EXTENSION:
        if collection is not None:
            raise BadInput("A backup holds everything, so leave out --collection.")
        backup = await data_folder.backup()
        output.warn(*backup.warnings)
        return _Export(backups.write_files(backup), backup.summary, list(backup.lacks))

    if collection is None:
        pack = _whole_library(data_folder)
    else:
        pack = _pack_called(data_folder, collection)
    if kind == sharing.EXTENSION:
        jpegs = await data_folder.photos.read(pack.photos)
        output.warn(*photos.lacking(len(pack.photos) - len(jpegs)))
        return _Export([sharing.write(pack, jpegs)], pack.summary)

    contents = formats.write(GAMES, pack, kind)
    if kind != "toml":
        output.warn(formats.left_out_of_a_roster(pack))
    elif pack.photos:
        output.warn(f"A pack leaves out the photos; a .{sharing.EXTENSION} file holds them.")
    return _Export([contents], pack.summary)


def _collection_key(data_folder: DataFolder, name: str) -> str | None:
    """Return the key of the collection that has this name or key, or None if none has."""
    packs = data_folder.library.packs
    keys = [key for key, pack in packs.items() if name == key or fold(name) == fold(pack.name)]
    if len(keys) > 1:
        raise BadInput(f"Several collections are called {name!r}; choose {listed(keys, 'or')}.")
    return keys[0] if keys else None


def _pack_called(data_folder: DataFolder, name: str) -> BasePack:
    """Return the collection of this name, or else the preset with this id."""
    packs = data_folder.library.packs
    key = _collection_key(data_folder, name)
    if key is not None:
        return packs[key]
    preset_packs = presets.presets(GAMES)
    if name in preset_packs:
        return preset_packs[name]
    names = [pack.name for pack in packs.values()]
    raise BadInput(unknown("collection", name, [*names, *preset_packs]))


def _whole_library(data_folder: DataFolder) -> BasePack:
    """Return all the collections as one pack."""
    packs = data_folder.library.packs
    if not packs:
        raise BadInput("The library is empty. Import a file, or name a preset with --collection.")
    try:
        whole = collecting.together(list(packs.values()))
    except BadInput as error:
        raise BadInput(f"{error}. Pick one with --collection, or export a .zip backup.") from None
    if len(packs) > 1:
        output.warn(f"{len(packs)} collections go in as one; a .zip backup keeps them apart.")
    return whole


def _with_data_folder(
    chosen_folder: Path | None,
    work: Callable[[DataFolder], Awaitable[T]],
    *,
    only_reads: bool = False,
) -> T:
    """Lock and open the data folder, and return what `work` makes of it.

    With no `chosen_folder`, it is the usual one. Work that `only_reads` may go ahead on a read-only
    disk.
    """
    from companion.storage import folder, lock  # the other commands need not load the lock

    path = folder.find(chosen_folder)

    async def run() -> T:
        data_folder = await DataFolder.open(GAMES, FileRecords(path))
        output.warn(*data_folder.notices)
        return await work(data_folder)

    with ExitStack() as stack:
        try:
            stack.enter_context(lock.locked(path))
        except BadInput:  # no lock can be made, so no other Companion is writing here either
            exists = os.path.isdir(path)  # noqa: PTH112 (it never raises)
            if not (only_reads and exists):
                raise
        return asyncio.run(run())
