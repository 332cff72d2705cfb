import sys

import pytest

from companion.cli.main import main


@pytest.fixture
def run(capsys, monkeypatch):
    """Run `companion`, and return its exit status, its output and its standard error."""

    def run(words, *more):
        monkeypatch.setattr(sys, "argv", ["companion", *words.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
