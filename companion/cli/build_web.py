"""The `build-web` command."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import output

app = typer.Typer()


@app.command(epilog=output.examples("build-web dist/web"))
def build_web(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier build.")
    ],
) -> None:
    """Make a static site that installs on a tablet and plays with no computer or network."""
    output.needs_python("build-web")
    from companion.standalone.build import build

    size = build(folder)
    typer.echo(
        f"Built {folder} ({size / 1e6:.0f} MB). Put it on any https site, and open it there."
    )
