"""A command starts quickly because it imports only what it needs."""

import subprocess
import sys

import pytest
from typer.main import get_command

from companion.cli.main import MODULES, app_for

RUN = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from companion.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("cost tower pistol", ("companion.engine.model", "companion.games.four_phase")),
        ("odds --hit 4", ("companion.games", "asyncio")),
        ("wave greenskin-tide --power 5", ("companion.session", "companion.analysis")),
    ],
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    done = subprocess.run(
        [sys.executable, "-c", RUN, *command.split()], capture_output=True, text=True, check=True
    )
    loaded = set(done.stderr.split())
    commands = {name for name in MODULES.values() if f"companion.cli.{name}" in loaded}
    assert commands == {command.split()[0]}
    assert not loaded & {*unwanted, "flet", "fpdf", "openpyxl", "uvicorn"}


def test_every_command_of_the_help_is_listed_with_its_module():
    def commands(first):
        return set(get_command(app_for(first)).commands)

    assert commands("--help") == {"serve", *MODULES}
    assert all(name in commands(name) for name in MODULES)
