"""The `build-app` command."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import output

app = typer.Typer()


@app.command(epilog=output.examples("build-app dist"))
def build_app(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The program goes in DIR/Companion.")
    ],
) -> None:
    """Make a program to double-click, which needs no Python, for computers like this one."""
    output.needs_python("build-app")
    from companion.program.build import build

    program, size = build(folder, on_start=lambda: typer.echo("Building takes a minute or two."))
    typer.echo(f"Built {program} ({size / 1e6:.0f} MB). Give people that whole folder.")
