"""The `companion` command."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion import __version__
from companion.cli import cards, cost, foresight, output, packs, transfer
from companion.engine.errors import BadInput, CompanionError

_WAVE = "wave greenskin-tide --power 15 --seed 7"

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=output.examples("", "serve --lan", cost.TOWER, _WAVE, "presets"),
)


@app.callback(invoke_without_command=True)
def companion(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A game master's app for miniatures games. With no command, it serves the app."""
    if version:
        typer.echo(f"companion {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


@app.command(epilog=output.examples("serve --lan", "serve --port 9000 --no-browser --data games"))
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Remembered for next time. 0 picks a free port."),
    ] = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address only.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let tablets on your network join, by a QR code.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    window: Annotated[
        bool, typer.Option("--window", help="Open a desktop window, or failing that the browser.")
    ] = False,
    data: output.DataFolder = None,
) -> None:
    """Serve the app, to this computer only unless told otherwise."""
    if window:
        if lan or host:
            raise BadInput("No other device can join a window. Leave out --window to let them.")
        from companion.host.window import show

        if not (obstacle := show(data)):
            return
        output.warn(f"No window can open: {obstacle}. Companion will run in your browser instead.")
    # Flet takes most of a second to import, which the other commands need not pay.
    from companion.host.server import serve as run

    run(port=port, host=host, lan=lan, open_browser=not no_browser, folder=data)


app.command(epilog=cards.EXAMPLES)(cards.cards)


@app.command(epilog=output.examples("build-web dist/web"))
def build_web(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier build.")
    ],
) -> None:
    """Make a static site that installs on a tablet and plays with no computer or network."""
    from companion.standalone.build import build

    size = build(folder)
    typer.echo(
        f"Built {folder} ({size / 1e6:.0f} MB). Put it on any https site, and open it there."
    )


app.add_typer(cost.app, name="cost")
app.command(epilog=output.examples(_WAVE, "wave roster.csv --power 9 --count 3 --json"))(packs.wave)
app.command(epilog=output.examples(*foresight.ODDS))(foresight.odds)
app.command(epilog=output.examples(*foresight.SIMULATE))(foresight.simulate)
app.command(epilog=output.examples("presets --json"))(packs.presets)
app.command(epilog=output.examples(*transfer.CHECK))(transfer.check)
app.command("import", epilog=output.examples(*transfer.IMPORT))(transfer.import_)
app.command(epilog=output.examples(*transfer.EXPORT))(transfer.export)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not have every script
    arguments = sys.argv[1:]
    if arguments and arguments[0].startswith("--") and arguments[0] not in ("--help", "--version"):
        arguments.insert(0, "serve")  # `companion --lan` means `companion serve --lan`
    try:
        app(arguments, prog_name="companion")
    except CompanionError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
