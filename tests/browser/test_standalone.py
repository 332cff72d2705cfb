"""The stand-alone build, in a browser that keeps its data on the disk."""

import io
import json
import lzma
import shutil
from functools import partial
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from companion import __version__
from companion.exchange import backups, sharing
from companion.games import GAMES
from companion.standalone import build
from tests.support.browser import static_site
from tests.support.browser.downloads import NOTE_DOWNLOADS_TYPE
from tests.support.browser.drive import ROOT, Server
from tests.support.browser.static_site import Site, Tab
from tests.support.browser.township import roll
from tests.support.photos import HEIC, assert_upright_and_bare, sideways, wait_until_drawn

pytestmark = pytest.mark.slow

SHEET = "Name;Kind;Options\r\nÖgre;creep;armour\r\n"
NOTE_PROGRESS_OF_SETTING_UP = """{
    window.progressOfSettingUp = [];
    new MutationObserver(() => {
        const bar = document.querySelector("#cover:not([hidden]) progress:not([hidden])");
        const words = document.querySelector("#cover p")?.textContent;
        const isSettingUp = words?.includes("Setting up on this device");
        if (bar && isSettingUp) progressOfSettingUp.push(bar.value);
    }).observe(document, {subtree: true, childList: true, attributes: true});
}"""
tablet = partial(static_site.tablet, painted=False)


@pytest.fixture(scope="module")
def installed(chromium, built, tmp_path_factory):
    """A browser that has been to the site once, and has begun a game."""
    profile = tmp_path_factory.mktemp("profile")
    with Site(built) as site, tablet(chromium, profile) as ui:
        ui.page.add_init_script(NOTE_PROGRESS_OF_SETTING_UP)
        ui.open(site.at()).see("Put Companion on your home screen")
        assert 0 < ui.page.evaluate("progressOfSettingUp[0]") < 1
        assert ui.cdp.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = json.loads(ui.cdp.send("Page.getAppManifest")["data"])
        assert (manifest["name"], manifest["display"]) == ("Companion", "standalone")
        assert ui.page.evaluate("askedToPersist")
        before = start_a_game(ui)
        game = ui.page.url.partition("#")[2]
    assert not {"main.dart.js", "main.dart.wasm"} <= set(site.asked), "one renderer is enough"
    with static_site.reserved(site.port):
        yield SimpleNamespace(port=site.port, profile=profile, game=game, before=before)


@pytest.fixture
def site(built, installed):
    with Site(built, installed.port) as started:
        yield started


@pytest.fixture
def profile(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tablet") / "data"
    return shutil.copytree(installed.profile, folder, symlinks=True)


def start_a_game(ui):
    """Buys an Archer and corrects the lives to 3. Gives the counters as they were before."""
    ui.go("/new/point-buy").tap("Start game")
    before = ui.says("lives"), ui.says("gold")
    ui.double_click(ui.starting("Buy Archer"))  # the guard works here too: one undo mends it
    ui.see("Undo: Buy Archer")
    assert ui.says("gold") != before[1]
    ui.press(ui.part("lives"))
    ui.tap("3")
    ui.tap("Set to 3")
    ui.expect("lives", "Lives 3")
    return before


def undo_to(before, ui):
    ui.expect("lives", "Lives 3")
    ui.tap_start("Undo")
    ui.expect("lives", before[0])
    ui.tap("Undo: Buy Archer")
    ui.expect("gold", before[1])


def use_the_workshop(ui, folder):
    (folder / "box.csv").write_bytes(SHEET.encode("cp1252"))
    ui.go("/workshop").tap("Copy The Commissar's Stand")
    ui.tap("Import, export and more")
    ui.upload("Import a file", folder / "box.csv")
    ui.see("Ögre")
    ui.tap("Import 1 profile")
    ui.gone("Import a file")
    ui.tap("Import, export and more")
    ui.tap("Export")
    name, data = ui.download("Export as XLSX")
    (folder / name).write_bytes(data)
    ui.gone("Export as XLSX")
    ui.tap("Close")  # with a dialog open, a change of address is taken for Back
    ui.go("/workshop").upload("Import a file", folder / name)
    ui.see("2 towers and 5 creeps")  # the preset has four creeps
    ui.tap("Close")

    ui.go("/workshop/preset-commissar/roll")
    ui.expect("wave", "Power 3 · 0 of 3 creeps placed")
    ui.tap("Print")
    for sheet in ("Profile cards", "Tokens for bases", "One-page reference"):
        ui.tap(sheet)
    pages = PdfReader(io.BytesIO(ui.download("Download PDF")[1])).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "Inspiring Commissar" in text and "Miniatures to" in text


def play_the_other_games_and_forecast(ui):
    ui.go("/new/four-phase").tap("Start game")
    ui.tap_start("Buy Arrow Tower")
    ui.see("Undo: Buy Arrow Tower")
    ui.go("/new/township").tap("Start game")
    roll(ui, "Who goes first?", 5, 2)
    ui.expect("banner", "Income: Light")
    ui.go("/new/point-buy").tap("Forecast")
    ui.page.get_by_text("simulated games").wait_for(state="attached", timeout=180_000)
    ui.see("Chart. Average")
    ui.tap("Close")
    ui.go("/").see("Past games")


def test_with_no_network_it_starts_plays_and_keeps_the_game(chromium, site, profile, tmp_path):
    site.stop()
    with tablet(chromium, profile) as ui:
        ui.cdp.send("Network.clearBrowserCache")
        ui.open(site.at())
        use_the_workshop(ui, tmp_path)
        play_the_other_games_and_forecast(ui)
        before = start_a_game(ui)
    with tablet(chromium, profile) as ui:
        ui.cdp.send("Network.clearBrowserCache")
        ui.open(site.at()).tap("Continue")
        undo_to(before, ui)
        ui.go("/workshop").tap_start("The Commissar's Stand")
        ui.tap("Creeps")
        ui.see("Ögre")


def test_the_site_holds_the_licences_that_their_packages_lack(built):
    titles = {"CPython": "PYTHON SOFTWARE FOUNDATION", "Pyodide": "Mozilla", "Flet": "Apache"}
    for name, title in titles.items():
        assert title in (built / f"licences/{name}.txt").read_text(encoding="utf-8")


def next_version(built, folder):
    shutil.copytree(built, folder)
    old, new = (f'__version__ = "{v}"'.encode() for v in (__version__, "9" * len(__version__)))
    app = lzma.decompress((folder / "app.tar.xz").read_bytes()).replace(old, new)
    (folder / "app.tar.xz").write_bytes(lzma.compress(app, preset=0))
    listed = json.loads((folder / build.LIST).read_bytes())
    files = {name: (folder / name).read_bytes() for name in listed["files"]}
    (folder / build.LIST).write_bytes(build.listing(files, listed["flutter"]))
    return folder


def test_a_new_version_waits_to_be_asked_for(chromium, built, installed, site, profile, tmp_path):
    before = installed.before
    newer = next_version(built, tmp_path / "newer")
    halfway = shutil.copytree(built, tmp_path / "halfway")
    shutil.copy(newer / build.LIST, halfway)
    with tablet(chromium, profile) as ui:
        ui.open(site.at(installed.game)).expect("lives", "Lives 3")

        site.folder = halfway
        with ui.page.expect_console_message(lambda said: "app.tar.xz is not" in said.text):
            ui.come_online()
        site.folder, site.asked = newer, []
        with ui.page.expect_console_message(lambda said: "is ready" in said.text):
            ui.come_online()
        assert set(site.asked) - {"service-worker.js"} == {build.LIST, "app.tar.xz"}
        ui.tap_start("Undo")
        ui.expect("lives", before[0])
        ui.tap_start("Redo")
        ui.expect("lives", "Lives 3")
        assert not ui.has(ui.text("new version"))

        site.stop()  # what has been downloaded can be taken with no network
        ui.go("/settings").reload().see(f"Companion {__version__}.")
        ui.go("/").see("A new version is ready")
        ui.restarts(lambda: ui.tap("Update")).tap("Continue")
        undo_to(before, ui)
        ui.go("/settings").see(f"Companion {'9' * len(__version__)}.")
        assert len(ui.page.evaluate("caches.keys()")) == 2, "one version, and the note of which"


def carry(source, target, folder, adds):
    name, data = source.download("Save a backup")
    (folder / name).write_bytes(data)
    target.upload("Restore a backup", folder / name)
    target.tap("Restore")
    target.see(f"Restored {adds}")


def test_a_backup_goes_both_ways(chromium, installed, site, profile, tmp_path, device):
    data = shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "laptop")
    with Server(data) as server, tablet(chromium, profile) as ui:
        laptop = device(server.at("/settings"))
        static_site.begun_days_ago(ui, site, 8)
        carry(laptop, ui.open(site.at("/settings")), tmp_path, "2 games and 1 collection")
        ui.go("/game/commissar").expect("lives", "9")
        ui.tap_start("Undo")
        ui.expect("lives", "10")

        ui.go("/").see("Keep a backup")
        carry(ui, laptop, tmp_path, "2 games and 0 collections")
        ui.gone("Keep a backup")
        undo_to(installed.before, laptop.open(server.at(installed.game)))


def give_a_photo(ui, role, file):
    for name in (f"New {role}", "Add 2", f"Picture of {role.capitalize()}"):
        ui.tap(name)
    ui.upload("Choose a photo", file)
    ui.see("Remove the photo")


def test_a_sideways_photo_comes_through_a_backup_and_one_is_taken_offline(
    chromium, site, profile, tmp_path, device
):
    (tmp_path / "a.jpg").write_bytes(sideways())
    (tmp_path / "large.jpg").write_bytes(sideways(size=(9_000, 6_000)))  # shrunk as it is decoded
    (tmp_path / "a.heic").write_bytes(HEIC)
    with Server(tmp_path / "laptop") as server:
        laptop = device(server.at("/miniatures"), painted=True)
        give_a_photo(laptop, "grunt", tmp_path / "a.jpg")
        wait_until_drawn(laptop)
        laptop.tap("Done")
        laptop.go("/settings")
        (tmp_path / "backup.zip").write_bytes(laptop.download("Save a backup")[1])
        laptop.page.goto("about:blank")
    site.stop()
    with tablet(chromium, profile, painted=True) as ui:
        ui.open(site.at("/settings")).upload("Restore a backup", tmp_path / "backup.zip")
        ui.tap("Restore")
        ui.see("Restored 0 games, 2 collections and 1 photo")
        wait_until_drawn(ui.go("/miniatures"))

        give_a_photo(ui, "brute", tmp_path / "large.jpg")
        ui.tap("Done")
        give_a_photo(ui, "archer", tmp_path / "a.jpg")
        ui.upload("Choose a photo", tmp_path / "a.heic")
        ui.see("cannot read a HEIC photo")
        for name in ("Close", "Done"):
            ui.tap(name)
        ui.tap_start("Archer")
        for name in ("Refine in Point-Buy", "Define a weapon"):
            ui.tap(name)
        ui.fill("Name of the weapon", "Javelin")
        for name in ("Keep this weapon", "Save tower", "Print"):
            ui.tap(name)
        (page,) = PdfReader(io.BytesIO(ui.download("Download PDF")[1])).pages
        assert "Javelin" in page.extract_text()
        ui.tap("Import, export and more")
        ui.page.evaluate(NOTE_DOWNLOADS_TYPE)
        shared = sharing.read(ui.download("Share")[1])
        assert ui.page.evaluate("lastType") == "application/octet-stream"
        assert len(shared.photos) == 3, "the browser's JPEG is not Pillow's"
        for jpeg in shared.photos.values():
            assert_upright_and_bare(jpeg)
        for name in ("Play", "Start game"):
            ui.tap(name)
        ui.see("Javelin")
        wait_until_drawn(ui)


def test_a_full_store_and_a_second_tab_lose_nothing(chromium, installed, site, profile):
    with tablet(chromium, profile) as first:
        first.limit_storage(site, 1)  # before any write, for Chromium remembers that it had room
        first.open(site.at(installed.game)).tap_start("Undo")
        first.expect("message", "nothing changed: this browser's storage is full")
        first.expect("lives", "Lives 3")
        _, data = first.go("/settings").download("Save a backup")
        assert len(backups.read(GAMES, "backup.zip", data).games) == 1
        first.go("/").tap_start("Delete ")
        first.gone("Continue")
        first.go("/bin").see("Empty the bin")
        first.limit_storage(site, None)
        first.tap_start("Restore ")
        first.see("The bin is empty")
        first.go(installed.game)
        first.tap_start("Undo")
        first.expect("lives", installed.before[0])

        second = Tab(first.context, painted=False)
        second.page.goto(site.at(installed.game))
        second.cover_says("Companion is open in another tab")
        second.page.get_by_role("button", name="Use it here").click()
        first.cover_says("Companion is open in another tab")
        second.wait_for_app().tap_start("Redo")
        undo_to(installed.before, second)
        second.assert_healthy()


CONTRACT = """async () => {
    const { openRecords } = await import("./records.js");
    const bytes = (text) => new TextEncoder().encode(text), refusals = [];
    const refused = (write) => write.catch((error) => refusals.push(error.name));
    const old = await openRecords("test");
    await old.replace("games/a", bytes("a long first version"));
    await old.append("games/a", bytes("!"), 20);
    await old.replace("games/a", bytes(""));
    await old.replace("games/b", bytes("0"));
    for (let n = 1; n < 12; n++) await old.append("games/b", bytes((n % 10).toString()), n);
    await refused(old.append("games/b", bytes("x"), 11));
    await refused(old.append("missing", bytes("x"), 0));
    await old.replace("games/c", bytes("gone"));
    await old.delete("games/c");
    await old.delete("games/c");
    await old.move("games/b", "bin/b");
    await refused(old.append("games/b", bytes("x"), 12));
    await old.delete("games/b");
    await old.move("bin/b", "games/b");
    await old.delete("bin/b");
    const fresh = await openRecords("test");
    for (const write of ["append", "replace", "delete"]) {
        await refused(old[write]("games/b", bytes("x"), 12));
    }
    const read = async (name) =>
        (name = await fresh.read(`games/${name}`)) && new TextDecoder().decode(name);
    return [await fresh.sizes("games"), await Promise.all(["a", "b", "c"].map(read)), refusals];
}"""


def test_the_store_refuses_a_stale_write_and_a_tab_that_lost_its_turn(chromium):
    with Site(ROOT / "companion/standalone/web") as site, chromium.new_context() as context:
        page = context.new_page()
        page.goto(site.at() + "manifest.json")
        assert page.evaluate(CONTRACT) == [
            [["games/a", 0], ["games/b", 12]],
            ["", "012345678901", None],
            ["ChangedOutside"] * 3 + ["OtherTab"] * 3,
        ]


# A refused write is tried again for as long as there is something to give up.
GIVING_UP_THE_SNAPSHOT = """async () => {
    let asked = 0;
    const records = await (await import("./records.js")).openRecords("test", async () => !asked++);
    return [await records.replace("games/b", [1]).catch((error) => error.name), asked];
}"""


def test_a_full_store_opens_and_its_bin_lasts_until_it_is_emptied(chromium, tmp_path):
    """So that the player can make room."""
    opened = "const records = await (await import('./records.js')).openRecords('test');"
    with Site(ROOT / "companion/standalone/web") as site:
        with tablet(chromium, tmp_path) as ui:
            ui.page.goto(site.at() + "manifest.json")
            write = "await records.replace('games/a', [7])"
            ui.page.evaluate(f"async () => {{ {opened} {write} }}")
        with tablet(chromium, tmp_path) as ui:
            ui.limit_storage(site, 1)
            ui.page.goto(site.at() + "manifest.json")
            steps = """
                const refused = await records.append('games/a', [8], 1).catch((e) => e.name);
                await records.move('games/a', 'bin/a');
                return [refused, await records.read('games/a'), await records.sizes('games')];"""
            done = ui.page.evaluate(f"async () => {{ {opened} {steps} }}")
            assert done == ["QuotaExceededError", None, []]
            assert ui.page.evaluate(GIVING_UP_THE_SNAPSHOT) == ["QuotaExceededError", 2]
            ui.page.reload()
            steps = """
                const held = [await records.sizes('bin'), [...await records.read('bin/a')]];
                await records.delete('bin/a');
                return [...held, await records.sizes('bin')];"""
            done = ui.page.evaluate(f"async () => {{ {opened} {steps} }}")
    assert done == [[["bin/a", 1]], [7], []]


def test_a_failed_download_a_broken_page_and_an_old_browser_say_so(chromium, tmp_path):
    folder = shutil.copytree(ROOT / "companion/standalone/web", tmp_path / "site")
    (folder / "index.html").write_bytes(build.page())
    (folder / "camera.js").touch()
    with Site(folder) as site, chromium.new_context() as context:
        ui = Tab(context)
        ui.page.goto(site.at())
        ui.cover_says("could not be downloaded")
        assert "build.json: the site answered 404" in ui.page.inner_text("#cover")
        assert ui.page.get_by_role("button", name="Try again").is_visible()

        ui.page.route("**/versions.js", lambda route: route.abort())
        ui.page.reload()
        ui.cover_says("could not start")
        ui.page.unroute_all()

        ui.page.add_init_script("delete window.DecompressionStream")  # as in Safari 16.3
        site.asked.clear()
        ui.page.reload()
        ui.cover_says("Safari or iOS 16.4")
        assert "build.json" not in site.asked

    with (
        Site(folder) as site,
        chromium.new_context(user_agent="Mozilla/5.0 Chrome/111.0") as context,
    ):
        ui = Tab(context)
        ui.page.goto(site.at())
        ui.cover_says("Chrome 112")


def test_an_ipad_is_known_to_pyodide_and_told_how_to_keep_its_games(chromium, site, profile):
    as_an_ipad = """
        const agent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Safari/605.1.15";
        Object.defineProperty(navigator, "userAgent", { value: agent });
        Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });"""
    with tablet(chromium, profile) as ui:
        ui.page.add_init_script(as_an_ipad)
        ui.open(site.at()).see("tap Share, then Add to Home Screen")
        (worker,) = (worker for worker in ui.page.workers if worker.url.endswith("python.js"))
        assert worker.evaluate("navigator.maxTouchPoints") == 5


def test_a_snapshot_that_is_cut_short_is_made_again(chromium, site, installed, profile):
    cut_short = """async () => {
        const { cache } = await (await caches.match("chosen")).json();
        const files = await caches.open(cache), saved = await files.match("prepared/memory");
        const half = (await saved.arrayBuffer()).slice(0, saved.headers.get("size") / 2);
        await files.put("prepared/memory", new Response(half, { headers: saved.headers }));
    }"""
    with tablet(chromium, profile) as ui:
        ui.open(site.at(installed.game)).expect("lives", "Lives 3")
        ui.page.evaluate(cut_short)
        ui.reload().expect("lives", "Lives 3")
        assert ui.errors.pop() == "Setting up again: The saved Python is cut short."
