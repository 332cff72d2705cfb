import errno
import json

import pytest
from pypdf import PdfReader

from companion.cli import files


@pytest.fixture
def cards(run, monkeypatch, tmp_path):
    """Run `companion cards` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda words: run(f"cards {words}")


def test_it_prints_cards_on_a4_unless_told_otherwise(cards):
    assert cards("commissar -o out.pdf") == (0, "Wrote 1 page to out.pdf.\n", "")
    (page,) = PdfReader("out.pdf").pages
    assert round(page.mediabox.width) == 595 and "Piscean Warrior" in page.extract_text()
    status, out, err = cards("commissar -o out.pdf --paper Letter --sheets all --json")
    assert (status, json.loads(out), err) == (0, {"file": "out.pdf", "pages": 6}, "")
    assert PdfReader("out.pdf").pages[0].mediabox.width == 612


def test_it_rolls_a_wave_for_the_wave_sheet(cards):
    assert cards("commissar -o out.pdf --sheets waves --power 20 --seed 7")[0] == 0
    assert "worth 20 of power 20" in PdfReader("out.pdf").pages[0].extract_text()


def test_a_missing_glyph_is_a_warning(cards, tmp_path):
    pack = 'format = 1\ngame = "point-buy"\nname = "Mine"\n[creeps.a]\nname = "🐉"\n'
    (tmp_path / "mine.toml").write_text(pack, encoding="utf-8")
    status, _, err = cards("mine.toml -o out.pdf")
    assert status == 0 and err.startswith("Warning: The font lacks 🐉")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("missing.toml -o out.pdf", "missing.toml"),
        ("commissar -o out.pdf --paper legal", "no paper 'legal'"),
        ("commissar -o out.pdf --sheets all,tres", "did you mean 'trees'"),
        ("commissar -o out.pdf --scenario nope", "no scenario 'nope'"),
        ("commissar -o out.pdf --power 0", "at least 1"),
        ("commissar -o nowhere/out.pdf", "cannot be written"),
        ("commissar -o mine.toml", "must end in .pdf"),
    ],
)
def test_bad_input_is_one_message_and_writes_nothing(cards, tmp_path, words, cause):
    status, out, err = cards(words)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert not list(tmp_path.iterdir())


def test_a_write_that_fails_leaves_the_earlier_file_whole(cards, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "out.pdf").write_bytes(b"earlier")
    monkeypatch.setattr(files, "sync", full)
    status, _, err = cards("commissar --sheets tokens -o out.pdf")
    assert status == 2 and "No space left" in err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
