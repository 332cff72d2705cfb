"""A short game in Firefox and in WebKit, which is Safari's engine."""

import io
from zipfile import is_zipfile

import pytest
from PIL import Image

from companion.exchange import formats
from companion.games import GAMES
from tests.support.browser import other_engines
from tests.support.browser.drive import ROOT
from tests.support.browser.static_site import Site

pytestmark = pytest.mark.slow

HIT = "Undo: Archer hit #1"


@pytest.fixture(scope="module", params=other_engines.ENGINES)
def ui(request, tmp_path_factory):
    if reason := other_engines.why_not(request.param):
        (pytest.fail if other_engines.REQUIRED else pytest.skip)(reason)
    with other_engines.started(request.param, tmp_path_factory.mktemp(request.param)) as page:
        yield page


def play_to_a_hit(ui):
    for name in ("Play Point-Buy", "Start game", "Buy Archer", "Start wave 1"):
        ui.tap(name)
    ui.tap("", among="[flt-semantics-identifier=hit-A-1]")
    ui.see(HIT)


def reload_and_undo(ui):
    ui.reload()
    ui.tap(HIT)
    ui.see("Place Goblin #1")

    def is_drawn():  # the picture comes later than the accessibility tree
        picture = Image.open(io.BytesIO(ui.picture()))
        picture.save(ui.home / "game.png")
        return not picture.getcolors(200)

    ui.until("a picture of over 200 colours", is_drawn)


def test_served_it_plays_reloads_imports_and_downloads(ui, serve):
    ui.open(serve().link)
    play_to_a_hit(ui)
    reload_and_undo(ui)
    ui.go("/workshop")
    ui.upload("Import a file", "box.csv", "Name;Kind;Options\r\nÖgre;creep;armour".encode("cp1252"))
    ui.see("Ögre")
    ui.tap("Import 1 profile$")
    ui.tap("Import, export and more")
    ui.tap("Export$")
    saved = ui.download("Export as XLSX", lambda path: path.suffix == ".xlsx" and is_zipfile(path))
    assert "Ögre" in repr(formats.read(GAMES, saved.name, saved.read_bytes()).pack)
    ui.assert_healthy()


def test_alone_it_plays_and_starts_again_with_the_site_stopped(ui, built):
    with Site(built) as site:
        ui.open(site.at())
    play_to_a_hit(ui)
    reload_and_undo(ui)
    assert ui.run("return caches.match('prepared/memory').then(Boolean)"), "or each start is slow"
    ui.assert_healthy()


def test_a_large_photo_is_averaged_and_not_sampled_as_it_shrinks(ui):
    # One column in seven is black. A mean of three or more columns is at least two thirds white.
    stripes = Image.frombytes("L", (2800, 2800), (b"\0" + b"\xff" * 6) * 400 * 2800)
    picture = io.BytesIO()
    stripes.save(picture, "PNG")
    shrinking = f"""return import("./photo.js")
        .then(({{ shrink }}) => shrink(new Uint8Array({list(picture.getvalue())}), 384, 95))
        .then(([, , jpeg]) => Array.from(jpeg))"""
    with Site(ROOT / "companion/standalone/web") as site:
        ui.load(site.at() + "photo.js")
        small = Image.open(io.BytesIO(bytes(ui.run(shrinking)))).convert("L")
    darkest, _ = small.getextrema()
    assert darkest >= 170
