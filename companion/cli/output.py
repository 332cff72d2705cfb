"""Results go to standard output; with --json, nothing else does."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from companion.engine.content.packs import BasePack
    from companion.exchange.rosters import Choices

FILE_HELP = "A pack (.toml, .companion), a preset's id, or a roster (.csv, .tsv, .txt, .xlsx)."
File = Annotated[str, typer.Argument(help=FILE_HELP)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="Keep games and the library here, not in your user data folder.",
    ),
]


def result(as_json: bool, data: Any, text: str) -> None:
    typer.echo(json.dumps(data) if as_json else text)


def warn(sentence: str) -> None:
    typer.echo(f"Warning: {sentence}", err=True)


def pack_in(file: str, choices: "Choices | None" = None) -> "BasePack":
    # Here, because the commands that read no file need no game.
    from companion.exchange.presets import find_reading
    from companion.exchange.rosters import UNSAID
    from companion.games import GAMES

    pack, warnings = find_reading(GAMES, file, choices or UNSAID)
    for warning in warnings:
        warn(warning)
    return pack


def examples(*commands: str) -> str:
    # "\b" keeps the lines from being wrapped into a paragraph.
    return "\n".join(
        ("\b", "Examples:", *(f"  companion {command}".rstrip() for command in commands))
    )
