"""Drives the real app in Chromium, through Flutter's accessibility tree."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.browser import unpainted
from tests.support.browser.reading import PATIENCE, Reader
from tests.support.sheet import cell_id

ROOT = Path(__file__).resolve().parents[3]
# Screens, as (width, height).
PHONE = (390, 844)
TABLET = (1180, 820)
UPRIGHT = (820, 1180)
DESKTOP = (1440, 900)
SMALL = ((320, 568), (375, 553), (844, 390))
# A browser trusts a loopback address, but under a name it treats the page as it would on a LAN.
LAN_NAMES = {"127.0.0.1": "laptop.test", "127.0.0.2": "laptop-wifi.test"}
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    # Nothing can leave the machine, whatever the page asks for.
    "--host-resolver-rules="
    + "".join(f"MAP {name} {ip}, " for ip, name in LAN_NAMES.items())
    + "MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost",
)
AS_SHIPPED = (sys.executable, "-m", "companion")
# The app, except that no invitation can open a real network.
ON_LOOPBACK = (sys.executable, "-m", "tests.support.server_on_loopback")
_GO = """route => {
  history.pushState({serialCount: history.state.serialCount + 1, state: null}, "", route);
  dispatchEvent(new PopStateEvent("popstate", {state: history.state}));
}"""
NO_BROWSER = (
    "No Chromium was found. Run `python3 start.py test`, which installs one, or install Chromium"
    " or Chrome and set CHROMIUM to its path."
)


def by_name(address):
    """Return the address with its loopback IP replaced by the name in `LAN_NAMES`."""
    return re.sub(r"127\.0\.0\.[12]\b", lambda ip: LAN_NAMES[ip[0]], address)


def find_chromium():
    """Return a system browser's path, or None for Playwright's own."""
    if chosen := os.environ.get("CHROMIUM"):
        return chosen
    for name in ("chromium", "chromium-browser", "google-chrome", "chrome"):
        if path := shutil.which(name):
            return path
    mac = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    return str(mac) if mac.exists() else None


@contextlib.contextmanager
def browser(headless=True, flags=()):
    """Run a Chromium that can reach only loopback, for the length of the block."""
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=find_chromium(), args=(*FLAGS, *flags), headless=headless
            )
        except Error as error:
            raise RuntimeError(f"{NO_BROWSER}\n{error}") from None
        try:
            yield chromium
        finally:
            chromium.close()


def _this_checkout_first(hurried, lessons, steady):
    """Return the environment for a server that imports this checkout's code before any other."""
    paths = [str(ROOT)]
    if inherited := os.environ.get("PYTHONPATH"):
        paths.append(inherited)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    if hurried:
        environment["HURRIED"] = "1"
    if not lessons:
        environment["NO_LESSONS"] = "1"
    if steady:
        environment["STEADY"] = "1"
    return environment


class Server:
    """`companion serve` on a free port, which it then remembers.

    It runs this checkout's code, whichever copy is installed, unless `cwd` is another folder.
    While `hurried`, it does not wait for the second half of a double tap. Without `lessons`, it
    shows none, as for an old hand. If `steady`, its dice are seeded and its messages do not fade.
    The app as shipped takes no notice of any of these.
    """

    def __init__(
        self,
        folder,
        *options,
        program=ON_LOOPBACK,
        cwd=ROOT,
        hurried=True,
        lessons=False,
        steady=False,
    ):
        self.folder = Path(folder)
        self.cwd = cwd
        self.environment = _this_checkout_first(hurried, lessons, steady) if cwd == ROOT else None
        self.command = [*program, "serve", "--no-browser", "--data", str(folder), *options]
        self.start("--port", "0")

    def start(self, *options):
        """Start the server, or start it again after `kill`, and wait until it is ready."""
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.cwd,
            env=self.environment,
        )
        self.said = ""
        while "Ctrl+C" not in self.said:
            line = self.process.stdout.readline()
            assert line, f"the server stopped: {self.said}"
            self.said += line
        self.link = re.search(r"http://\S+", self.said)[0]
        self.port = urlsplit(self.link).port
        self.key = self.link.partition("join=")[2]

    def at(self, route):
        """Return the address that opens this route as the game master."""
        return f"http://127.0.0.1:{self.port}{route}?join={self.key}"

    def kill(self):
        """End the server at once, with no chance to tidy up."""
        if os.name == "nt" and self.process.poll() is None:  # there start.py waits for a child
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)])
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def log(self):
        return (self.folder / "companion.log").read_text(encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None and os.name != "nt":
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(5)
        self.kill()


def wait_for_port(port):
    """Wait until something listens on this loopback port."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"nothing listens on port {port}")


class Tablet(Reader):
    """One device, with its own cookies. It counts its taps.

    `wake_lock` says whether a request to keep the screen awake is granted; None leaves that to the
    browser. Unless `painted`, no pixels are drawn, which is much quicker. Any other options go to
    Playwright's context.
    """

    def __init__(self, chromium, size=TABLET, wake_lock=True, painted=True, **options):
        self.outside = []  # the addresses of requests for anything but loopback
        self.errors = []
        self.taps = 0
        self.context = chromium.new_context(
            viewport={"width": size[0], "height": size[1]}, locale="en-GB", **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        super().__init__(self.context.new_page())
        self.page.on("request", self.note_request)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        if not painted:
            self.page.add_init_script(unpainted.SCRIPT)
        self.cdp = self.context.new_cdp_session(self.page)
        if wake_lock is not None:
            self._answer_wake_locks(wake_lock)

    def _answer_wake_locks(self, wake_lock):
        """Grant or refuse each wake lock, since a headless browser has no screen to keep awake."""
        granted = "({released: false, addEventListener() {}, async release() {}})"
        answer = granted if wake_lock else "{ throw new Error('not allowed') }"
        self.page.add_init_script(f"(navigator.wakeLock ?? {{}}).request = async () => {answer}")

    def note_request(self, request):
        """Add the request to `outside` unless it stays on this computer."""
        parts = urlsplit(request.url)
        if not parts.scheme.startswith("http"):
            return
        is_local = parts.hostname.startswith("127.0.0.") or parts.hostname in LAN_NAMES.values()
        if not is_local:
            self.outside.append(request.url)

    def open(self, url):
        """Load the app from this address, and return this device once it can be driven."""
        self.page.goto(url)
        return self.enable_semantics()

    def go(self, route):
        """Go to a route as a bookmark would, but without the seconds that loading again takes."""
        with self.acting():
            self.page.evaluate(_GO, route)
        return self

    def reload(self):
        self.page.reload()
        return self.enable_semantics()

    def enable_semantics(self):
        """Turn on the accessibility tree, since after every load the page is only a canvas."""
        switch = self.page.locator("flt-semantics-placeholder")
        switch.wait_for(state="attached", timeout=90_000)
        switch.dispatch_event("click")
        self.rest()
        return self

    def resize(self, size):
        """Change the window's size, and wait until the screen has been built for it."""
        viewport = {"width": size[0], "height": size[1]}
        self.rest()
        if viewport != self.page.viewport_size:
            with self.sending("resize"):
                self.page.set_viewport_size(viewport)
            self.rest()

    @contextlib.contextmanager
    def sending(self, *events):
        """At the end of the block, wait until the page has sent the app one of these events."""
        before = self.page.evaluate("traffic.sent.length")
        yield
        was_sent = "([events, before]) => events.some(name => traffic.sent.includes(name, before))"
        self.page.wait_for_function(was_sent, arg=[events, before])

    @contextlib.contextmanager
    def acting(self):
        """Rest before the block, so that the tap guard lets it through, and after it."""
        self.rest()
        yield
        with contextlib.suppress(Error):  # it may have loaded another page
            self.rest(may_close=True)

    def press(self, locator, **where):
        """Click a locator as one counted tap."""
        self.taps += 1
        locator.wait_for()
        with self.acting():
            locator.click(**where)

    def key(self, name):
        """Press a key."""
        with self.acting():
            self.page.keyboard.press(name)

    def tap(self, name):
        """Tap the button with this whole name."""
        self.press(self.button(name))

    def tap_start(self, beginning):
        """Tap the first button whose name begins so."""
        self.press(self.starting(beginning))

    def tower(self, name):
        """Tap the first tower whose name begins so, whatever its letter."""
        self.press(self.button(re.compile(rf"^Tower [A-Z]+\s+{re.escape(name)}")).first)

    def leak(self, number):
        """Mark the creep with this number as having reached the exit."""
        self.tap(f"Got through, #{number}")

    def creep(self, number):
        """Tap the card of the creep with this number."""
        # Near the top: the middle of a small card can be one of its own buttons.
        self.press(self.part(f"creep-{number}"), position={"x": 60, "y": 16})

    def hit(self, tower, number, way=""):
        """Tap a cell of the sheet, after its tower if another's cells are in view."""
        self.part(f"creep-{number}").wait_for()
        cell = self.part(cell_id(tower, number, way))
        if not self.has(cell):
            self.press(self.button(re.compile(rf"^Tower {tower}\s")))
        self.press(cell)

    def hold(self, identifier):
        """Press a part and keep the finger there."""
        self.long_press(self.part(identifier), position={"x": 24, "y": 24})

    def long_press(self, locator, **where):
        """Keep a finger on a locator until the page has taken that for a hold."""
        self.taps += 1
        locator.wait_for()
        self.rest()
        locator.hover(**where)
        self.hold_mouse()

    def hold_mouse(self):
        """Press the mouse's button where it is, and lift it once the app has answered a hold."""
        with self.acting():
            with self.sending("long_press"):
                self.page.mouse.down()
            self.rest()
            self.page.mouse.up()

    def primary(self, label):
        """Tap the gold button, once its label includes these words."""
        self.expect("primary", label)
        self.press(self.part("primary"))

    def double_click(self, locator, seconds_apart=0.12):
        """Click twice on one spot, whatever comes to lie there, as a hurried finger does.

        To the tap guard the clicks are this far apart, however slow the machine is.
        """
        box = self.box(locator)
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        with self.acting():
            self.page.evaluate("gap => traffic.beginDoubleTap(gap)", seconds_apart * 1000)
            self.page.mouse.click(*spot)
            self._wait_for("secondTapIsDue")
            self.page.mouse.click(*spot)
            self.page.evaluate("traffic.endDoubleTap()")

    @contextlib.contextmanager
    def costs(self, taps):
        """Assert that the block takes exactly this many taps."""
        before = self.taps
        yield
        assert self.taps - before == taps

    def fill(self, label, value):
        """Type into a text field, focusing it first since Flutter listens only after that."""
        field = self.page.get_by_role("textbox", name=label)
        field.wait_for()
        with self.acting():
            field.click()
            self.wait_for_focus(label)
            field.fill(value)

    def wait_for_focus(self, label):
        """Wait until this text field has the keyboard, and Flutter is listening to it."""
        field = self.page.get_by_role("textbox", name=label)
        expect(field).to_be_focused(timeout=PATIENCE * 1000)
        self.frames(3)

    def upload(self, name, path):
        """Tap the button, and choose this file in the dialog that it opens."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(name)
        chooser.value.set_files(path)

    def download(self, name):
        """Tap the button, and return the name and the bytes of the file that it saves."""
        with self.page.expect_download() as started:
            self.tap(name)
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def scroll(self, by, at=None):
        """Turn the mouse wheel `by` pixels down, at a point or in the middle of the screen."""
        size = self.page.viewport_size
        with self.acting():
            self.page.mouse.move(*(at or (size["width"] / 2, size["height"] / 2)))
            wheels = self.page.evaluate("traffic.wheels")
            self.page.mouse.wheel(0, by)  # which returns before the page has heard of it
            self.page.wait_for_function("before => traffic.wheels > before", arg=wheels)

    def assert_healthy(self):
        """Assert that there has been no crash, no page error and no request to the outside.

        Flet's crash screen hides the app from a person, but not from locators.
        """
        assert not self.text("Error running app").count(), "Flet's crash screen is showing"
        assert not self.outside, f"requests to the outside: {self.outside}"
        assert not self.errors, f"page errors: {self.errors}"

    def shot(self, path, settle_ms=900):
        """Save a screenshot after a pause, since the picture can lag the accessibility tree."""
        self.page.mouse.move(0, 0)
        self.page.wait_for_timeout(settle_ms)
        self.page.screenshot(path=path)


if __name__ == "__main__":  # start.py asks whether a browser will start
    with browser() as started:
        print(started.version)
