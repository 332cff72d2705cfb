"""What the commands share: their common arguments, and how they print.

Results go to standard output; with --json, nothing else does.
"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.engine.errors import BadInput

if TYPE_CHECKING:
    from companion.engine.content.packs import BasePack
    from companion.exchange.rosters import RosterChoices

FILE_HELP = (
    "A pack (.toml, .companion), a preset's id, a roster (.csv, .tsv, .txt, .md, .xlsx) or an army"
    " list (.ros, .rosz, .txt)."
)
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
    """Print a command's result: `data` as JSON if that was asked for, or else `text`."""
    typer.echo(json.dumps(data) if as_json else text)


def warn(*sentences: str) -> None:
    """Print each sentence as a warning, on standard error. An empty one is passed over."""
    for sentence in sentences:
        if sentence:
            typer.echo(f"Warning: {sentence}", err=True)


def needs_python(command: str) -> None:
    """Refuse a command in the program that `build-app` makes, which has no source to build from."""
    if getattr(sys, "frozen", False):
        raise BadInput(
            f"The program to double-click cannot run {command}. With Python and Companion's source,"
            f" run `python3 start.py {command} DIR`."
        )


def pack_in(file: str, choices: "RosterChoices | None" = None) -> "BasePack":
    """Return the pack that a file or a preset's id holds, and print any warnings about it."""
    # Imported here, because the commands that read no file need no game.
    from companion.exchange.presets import find_reading
    from companion.exchange.rosters import UNSAID
    from companion.games import GAMES

    pack, warnings = find_reading(GAMES, file, choices or UNSAID)
    warn(*warnings)
    return pack


def examples(*commands: str) -> str:
    """Return the list of examples that ends a command's help."""
    lines = [f"  companion {command}".rstrip() for command in commands]
    # "\b" keeps the lines from being wrapped into a paragraph.
    return "\n".join(["\b", "Examples:", *lines])
