"""What would cost too much is refused in a sentence, and what is merely large is not."""

import json
import subprocess
import sys

import pytest

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.exchange import backups, formats
from companion.exchange.presets import presets
from companion.games import GAMES
from tests.support import costly_files
from tests.support.browser.drive import ROOT

# One process for them all. Only Linux enforces the cap.
IMPORT_EACH = """
import contextlib, io, json, sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20, 300 * 2**20))
from companion.cli.main import main
data, *files = sys.argv[1:]
for file in files:
    sys.argv = ["companion", "import", file, "--data", data]
    with contextlib.redirect_stderr(io.StringIO()) as message:
        try:
            main()
        except SystemExit as stop:
            print(json.dumps([stop.code, message.getvalue()]))
"""


@pytest.mark.slow
def test_each_is_refused_within_300_mb_and_stores_nothing(tmp_path):
    files = [costly_files.write(tmp_path, name) for name in costly_files.FILES]
    command = [sys.executable, "-c", IMPORT_EACH, tmp_path / "data", *files]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, timeout=120)
    assert done.stderr == ""
    answers = map(json.loads, done.stdout.splitlines())
    for (_, cause), (status, message) in zip(costly_files.FILES.values(), answers, strict=True):
        assert cause in message
        assert status == 2, message
        assert message.count("\n") == 1, message
        assert len(message) < 600, message
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_text_and_comments_do_not_count_as_nesting(quotes):
    words = "[{." * 40 + "x" * 120
    source = f"# it's {words}\ndescription = {quotes}{words}{quotes} # \"{words}"
    assert formats.read(GAMES, "a.toml", source.encode()).pack.description == words
    with pytest.raises(OverLimit, match="line 3"):
        formats.read(GAMES, "a.toml", f"{source}\n{'a.' * 16}a = 1".encode())


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["hive-breach", "valley-road"])
def test_a_collection_of_the_most_profiles_comes_back(preset):
    pack = presets(GAMES)[preset]
    kind = pack.kinds[0]
    largest = max(
        pack.of(kind).values(), key=lambda p: len(p.model_dump_json(exclude_defaults=True))
    )
    more = {f"p{n}": largest for n in range(limits.PROFILES - len(pack.items()))}
    pack = pack.replace(**{kind: {**pack.of(kind), **more}})
    assert formats.read(GAMES, "a.toml", formats.write(GAMES, pack, "toml")).pack == pack


def test_a_formatted_last_row_is_no_obstacle():
    data = costly_files.workbook([b'<row r="1048576" customHeight="1"/>'])
    assert list(formats.read(GAMES, "a.xlsx", data).pack.creeps) == ["imp"]


def test_a_backup_that_is_written_can_be_read():
    damaged = [b"\0" * 5 * 2**20, *(b"file %d." % n for n in range(150))]
    data = backups.write(backups.Backup(packs={}, games={}, damaged=damaged))
    read_back = backups.read(GAMES, "a.zip", data).damaged
    assert sorted(b"\n".join(read_back).split(b"\n")) == sorted(damaged)


def test_thousands_of_slips_are_not_all_looked_into():
    source = "".join(f'[creeps.c{n}]\nname = "C"\nicon = "zz{n}"\n' for n in range(5_000))
    with pytest.raises(BadInput, match=r"(?s)creeps\.c0\.icon.*and many more$"):
        formats.read(GAMES, "a.toml", source.encode())
