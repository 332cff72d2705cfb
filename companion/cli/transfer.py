"""Commands that move content in and out: `check`, `import` and `export`."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar
from uuid import uuid4

import typer

from companion.cli import output
from companion.cli.files import write_whole
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.reach import Subject
from companion.engine.model import clean_name
from companion.engine.words import count, fold, listed, some, unknown
from companion.exchange import backups, collecting, formats, photos, presets, sharing, text
from companion.exchange.rosters import Choices, spreadsheets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords

T = TypeVar("T")

CHECK = ("check roster.csv", "check greenskin-tide --json")
IMPORT = ("import roster.xlsx", "import more.csv --into Orcs --on-clash replace", "import all.zip")
EXPORT = ("export library.toml", "export orcs.xlsx --collection Orcs", "export all.zip")


app = typer.Typer()


class Clash(StrEnum):
    KEEP_BOTH = "keep-both"
    SKIP = "skip"
    REPLACE = "replace"


RosterGame = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="ID",
        help="The game that a roster is for; else as its columns show.",
        show_default=False,
    ),
]


def _choices(game: str) -> Choices:
    if game and game not in spreadsheets(GAMES):
        raise BadInput(unknown("game with rosters", game, spreadsheets(GAMES)))
    return Choices(game)


@app.command(epilog=output.examples(*CHECK))
def check(file: output.File, game: RosterGame = "", as_json: output.AsJson = False) -> None:
    """Show what a file holds. Nothing is stored."""
    pack = output.pack_in(file, _choices(game))
    data: dict[str, Any] = {"name": pack.name, "towers": [], "creeps": []}
    data |= {kind: [] for kind in pack.kinds}
    said = [f"{pack.name}: {pack.summary}"]
    for item in pack.items():
        data[f"{item.kind}s"].append({"name": item.name, **item.facts})
        remarks = "".join(f" ({remark})" for remark in item.remarks)
        said.append(f"  {item.kind} {item.name}: {item.price}{remarks}")
    data["scenarios"] = [{"id": key, "name": s.name} for key, s in pack.scenarios.items()]
    data["photos"] = len(formats.photos_in(GAMES, Path(file)))
    if data["photos"]:
        said.append(f"  {count(data['photos'], 'photo')}")
    output.result(as_json, data, "\n".join(said))


@app.command("import", epilog=output.examples(*IMPORT))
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
    kind = formats.extension(file)
    held = b""
    if kind == backups.EXTENSION or os.path.isfile(file):  # noqa: PTH113 (it never raises)
        held = text.read_bytes(Path(file))
    if formats.is_a_backup(kind, held):
        if into is not None or on_clash is not Clash.KEEP_BOTH:
            raise BadInput("A backup is restored whole, so leave out --into and --on-clash.")
        backup = backups.read(GAMES, Path(file).name, held)
        done = _with_data_folder(data, lambda data_folder: data_folder.restore_backup(backup))
        for remark in done.remarks:
            output.warn(remark)
        added = {"games": len(done.games), "collections": done.collections}
        output.result(as_json, added, f"Restored {done.adds}.")
        return
    choices = _choices(game)
    pack = presets.find_reading(GAMES, file, choices).pack  # so that a refusal touches no folder
    name = pack.name if into is None else clean_name(into)

    async def store(data_folder: DataFolder) -> tuple[BasePack, list[str]]:
        key = _key(data_folder, name)
        mine = data_folder.library.packs.get(key or "")
        coming = output.pack_in(file, choices._replace(into=mine))
        whole = coming.replace(name=name)
        clashes: list[str] = []
        if mine is not None:
            merged = collecting.added(mine, coming, on_clash.value)
            whole = merged.pack
            clashes = merged.clashes
        library = data_folder.library
        key = key or uuid4().hex
        edit = library.saving({key: whole}, f"Imported {name}.", Subject(key))
        reached = edit.reach(library.contents)
        async with data_folder.adding_photos(formats.photos_in(GAMES, Path(file))):
            await library.apply(edit)
        for one in reached:
            output.warn(f"In {one.collection}: {one.sentence}")
        return whole, clashes

    whole, clashes = _with_data_folder(data, store)
    if clashes:
        outcome = {
            Clash.KEEP_BOTH: "The new ones have a number after their names; see --on-clash.",
            Clash.SKIP: "The new ones were left out.",
            Clash.REPLACE: "The old ones were replaced.",
        }
        output.warn(f"{whole.name} already had {some(clashes, 10)}. {outcome[on_clash]}")
    result = {"collection": whole.name, "clashes": clashes}
    output.result(as_json, result, f"Imported. {whole.name} now holds {whole.summary}.")


@app.command(epilog=output.examples(*EXPORT))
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
    result: dict[str, Any] = {"file": str(out)}

    async def gather(data_folder: DataFolder) -> tuple[list[bytes], str]:
        if kind == backups.EXTENSION:
            if collection is not None:
                raise BadInput("A backup holds everything, so leave out --collection.")
            backup = await data_folder.backup()
            for warning in backup.warnings:
                output.warn(warning)
            result["lacks"] = list(backup.lacks)
            held = (
                f"{count(len(backup.games), 'game')} and {count(len(backup.packs), 'collection')}"
            )
            return backups.write_files(backup), held
        pack = _chosen(data_folder, collection)
        if kind == sharing.EXTENSION:
            jpegs = await data_folder.photos.read(pack.photos)
            for warning in photos.lacking(len(pack.photos) - len(jpegs)):
                output.warn(warning)
            return [sharing.write(pack, jpegs)], pack.summary
        written = formats.write(GAMES, pack, kind)
        if kind == "toml" and pack.photos:
            output.warn(f"A pack leaves out the photos; a .{sharing.EXTENSION} file holds them.")
        if kind != "toml" and (why := formats.left_out_of_a_roster(pack)):
            output.warn(why)
        return [written], pack.summary

    files, held = _with_data_folder(data, gather, only_reads=True)
    paths = [out, *(out.with_stem(f"{out.stem}.part{n}") for n in range(2, len(files) + 1))]
    for path, contents in zip(paths, files, strict=True):
        try:
            write_whole(path, contents)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror or error}.") from None
    for warning in backups.in_several_files(len(files)):
        output.warn(warning)
    if len(paths) > 1:
        result["more_files"] = [str(path) for path in paths[1:]]
    output.result(as_json, result, f"Wrote {held} to {listed(map(str, paths))}.")


def _key(data_folder: DataFolder, name: str) -> str | None:
    packs = data_folder.library.packs
    keys = [key for key, pack in packs.items() if name == key or fold(name) == fold(pack.name)]
    if len(keys) > 1:
        raise BadInput(f"Several collections are called {name!r}; choose {listed(keys, 'or')}.")
    return keys[0] if keys else None


def _chosen(data_folder: DataFolder, name: str | None) -> BasePack:
    packs = data_folder.library.packs
    if name is not None:
        if (key := _key(data_folder, name)) is not None:
            return packs[key]
        if name in presets.presets(GAMES):
            return presets.presets(GAMES)[name]
        known = [*(pack.name for pack in packs.values()), *presets.presets(GAMES)]
        raise BadInput(unknown("collection", name, known))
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
    chosen: Path | None, work: Callable[[DataFolder], Awaitable[T]], only_reads: bool = False
) -> T:
    from companion.storage import folder  # the other commands need not load the lock

    async def run() -> T:
        data_folder = await DataFolder.open(GAMES, FileRecords(path))
        for notice in data_folder.notices:
            output.warn(notice)
        return await work(data_folder)

    path = folder.find(chosen)
    with ExitStack() as held:
        try:
            held.enter_context(folder.locked(path))
        except BadInput:  # no lock can be made, so no other Companion is writing here either
            if not (only_reads and os.path.isdir(path)):  # noqa: PTH112 (it never raises)
                raise
        return asyncio.run(run())
