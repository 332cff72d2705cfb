"""The `companion` command."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from companion import __version__
from companion.cli import output
from companion.engine.errors import BadInput, CompanionError

# Each command's module, in the order of the help. A module adds its commands to its own `app`.
MODULES = {
    "cards": "cards",
    "build-web": "build_web",
    "build-app": "build_app",
    "wave": "wave",
    "odds": "odds",
    "simulate": "simulate",
    "tune": "tune",
    "presets": "presets",
    "check": "transfer",
    "import": "transfer",
    "export": "transfer",
    "cost": "cost",
}
EXAMPLES = (
    "",
    "serve --lan",
    "cost tower pistol pistol income=2",
    "wave greenskin-tide --power 15 --seed 7",
    "presets",
)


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

        obstacle = show(data)
        if not obstacle:
            return
        output.warn(f"No window can open: {obstacle}. Companion will run in your browser instead.")
    # Flet takes most of a second to import, which the other commands need not pay.
    from companion.host.server import serve as run

    run(port=port, host=host, lan=lan, open_browser=not no_browser, folder=data)


def _modules_for(first_argument: str) -> list[str]:
    """Return the modules to import: only the named command's, but all for help or a slip."""
    if first_argument == "serve":
        return []
    if first_argument in MODULES:
        return [MODULES[first_argument]]
    return list(dict.fromkeys(MODULES.values()))


def app_for(first_argument: str) -> typer.Typer:
    """Return the command line, with as few commands loaded as its first argument needs."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=output.examples(*EXAMPLES),
    )
    app.callback(invoke_without_command=True)(companion)
    examples = output.examples("serve --lan", "serve --port 9000 --no-browser --data games")
    app.command(epilog=examples)(serve)
    for name in _modules_for(first_argument):
        module = import_module(f"companion.cli.{name}")
        app.add_typer(module.app)
    return app


def main() -> None:
    """Run the command that the arguments name. A refusal is one line, and exit status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not have every script
    arguments = sys.argv[1:]
    first_argument = arguments[0] if arguments else "serve"
    if first_argument.startswith("--") and first_argument not in ("--help", "--version"):
        first_argument = "serve"  # `companion --lan` means `companion serve --lan`
        arguments.insert(0, first_argument)
    try:
        app = app_for(first_argument)
        app(arguments, prog_name="companion")
    except CompanionError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
