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
from tests.support.sheet import cell_id

ROOT = Path(__file__).resolve().parents[3]
# Screens, as (width, height).
PHONE = (390, 844)
TABLET = (1180, 820)
UPRIGHT = (820, 1180)
DESKTOP = (1440, 900)
SMALL = ((320, 568), (375, 553), (844, 390))
PATIENCE = 30  # seconds, for anything that the screen should come to show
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
# The app asks the browser twice after each change, and takes taps again on the second answer.
WATCH_TRAFFIC = """{
  const traffic = window.traffic = {resting: 0, asked: 0, answered: 0, heard: 0, last: 0};
  const has = (data, word) => new TextDecoder("latin1").decode(data).includes(word);
  const binary = data => data instanceof ArrayBuffer || ArrayBuffer.isView(data);
  for (const [name, out] of [["WebSocket", "send"], ["Worker", "postMessage"]]) {
    window[name] = class extends window[name] {
      constructor(...all) {
        super(...all);
        traffic.resting = traffic.asked = traffic.answered = 0;
        this.addEventListener("message", ({data}) => {
          traffic.heard++;
          traffic.last = performance.now();
          if (!binary(data) || !has(data, "get_device_info")) return;
          traffic.asked++;
          traffic.resting = Math.max(0, traffic.resting + (has(data, "rested") ? -1 : 1));
        });
      }
      [out](data, ...more) {
        traffic.answered += binary(data) && has(data, "call_id") && has(data, "user_agent");
        return super[out](data, ...more);
      }
    };
  }
}"""
# Waits until the app takes taps again and has gone quiet, and gives the count of messages heard.
# Given such a count from before a tap, it also waits for a message after that.
AT_REST = """async heard => {
  const {traffic} = window, start = performance.now();
  // What was heard after a tap may have been about something else, unless a question came too.
  const asked = traffic.askedAtRest, quiet = () => heard >= 0 && traffic.asked == asked ? 250 : 12;
  const busy = () => traffic.resting || traffic.answered < traffic.asked
    || performance.now() - traffic.last < quiet();
  const waited = () => performance.now() - start;
  while (busy() ? waited() < 5000 : traffic.heard <= heard && waited() < 3000) {
    await new Promise(wake => setTimeout(wake, 4));
  }
  traffic.askedAtRest = traffic.asked;
  return traffic.heard;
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


def _this_checkout_first(hurried, lessons):
    """Return the environment for a server that imports this checkout's code before any other."""
    paths = [str(ROOT)]
    if inherited := os.environ.get("PYTHONPATH"):
        paths.append(inherited)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    if hurried:
        environment["HURRIED"] = "1"
    if not lessons:
        environment["NO_LESSONS"] = "1"
    return environment


class Server:
    """`companion serve` on a free port, which it then remembers.

    It runs this checkout's code, whichever copy is installed, unless `cwd` is another folder.
    While `hurried`, it does not wait for the second half of a double tap. Without `lessons`, it
    shows none, as for an old hand. The app as shipped takes no notice of either.
    """

    def __init__(
        self, folder, *options, program=ON_LOOPBACK, cwd=ROOT, hurried=True, lessons=False
    ):
        self.folder = Path(folder)
        self.cwd = cwd
        self.hurried = hurried
        self.lessons = lessons
        self.command = [*program, "serve", "--no-browser", "--data", str(folder), *options]
        self.start("--port", "0")

    def start(self, *options):
        """Start the server, or start it again after `kill`, and wait until it is ready."""
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.cwd,
            env=_this_checkout_first(self.hurried, self.lessons) if self.cwd == ROOT else None,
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


class Tablet:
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
        self.page = self.context.new_page()
        self.page.on("request", self.note_request)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(WATCH_TRAFFIC)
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
        self.page.evaluate(
            """route => {
              const serialCount = history.state.serialCount + 1;
              history.pushState({serialCount, state: null}, "", route);
              dispatchEvent(new PopStateEvent("popstate", {state: history.state}));
            }""",
            route,
        )

    def reload(self):
        self.page.reload()
        return self.enable_semantics()

    def enable_semantics(self):
        """Turn on the accessibility tree, since after every load the page is only a canvas."""
        switch = self.page.locator("flt-semantics-placeholder")
        switch.wait_for(state="attached", timeout=90_000)
        switch.dispatch_event("click")
        return self

    def resize(self, size):
        """Change the window's size, and wait for the screen to follow.

        A new width has the screen built anew, which can take seconds on a busy machine.
        """
        redrawn = size[0] != self.page.viewport_size["width"] and not self.part("dialog").count()
        old = self.part("primary").element_handles() if redrawn else []
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_timeout(700)
        if old:
            self.page.wait_for_function("old => !old.isConnected", arg=old[0])
            self.part("primary").or_(self.text("could not be drawn")).wait_for(state="attached")

    def button(self, name):
        """Return a locator for the button with this whole name, or matching a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def part(self, identifier):
        """Return a locator for the part of the screen with this identifier."""
        return self.page.locator(f'[flt-semantics-identifier="{identifier}"]')

    def says(self, identifier):
        """Return the label and text of one part, on one line."""
        words = self.part(identifier).evaluate(
            "e => [e, ...e.querySelectorAll('*')].map(n => (n.getAttribute('aria-label') || '')"
            " + ' ' + [...n.childNodes].filter(c => c.nodeType == 3).map(c => c.data).join(' '))"
            ".join(' ')"
        )
        return " ".join(words.split())

    def expect(self, identifier, words):
        """Wait until what the part says includes these words."""
        deadline = time.monotonic() + PATIENCE
        while words not in (said := self.says(identifier)):
            assert time.monotonic() < deadline, f"{identifier} says {said!r}, not {words!r}"
            self.page.wait_for_timeout(25)

    def text(self, words):
        """Return a locator for the first place where these words are.

        Flutter puts text either in a node or in its aria-label, so both are matched.
        """
        host = self.page.locator("flt-semantics-host")
        return host.get_by_text(words).or_(host.get_by_label(words)).first

    def see(self, words):
        """Wait until these words are on the screen."""
        expect(self.text(words)).to_be_attached(timeout=PATIENCE * 1000)

    def gone(self, words):
        """Wait until these words are no longer on the screen."""
        expect(self.text(words)).not_to_be_attached(timeout=PATIENCE * 1000)

    def rest(self, heard=-1):
        """Wait, as a person would, until the screen has answered and stands still.

        Return the number of messages heard from the app so far. Pass that as `heard` after a tap,
        to wait for the tap's answer too. The default of -1 expects no answer.
        """
        return self.page.evaluate(AT_REST, heard)

    def press(self, locator, **where):
        """Click a locator as one counted tap, with a rest before and after."""
        self.taps += 1
        locator.wait_for()
        heard = self.rest()
        locator.click(**where)
        with contextlib.suppress(Error):  # the tap may load another page
            self.rest(heard)

    def key(self, name):
        """Press a key, with a rest before and after, since the tap guard holds for keys too."""
        heard = self.rest()
        self.page.keyboard.press(name)
        self.rest(heard)

    def tap(self, name):
        """Tap the button with this whole name."""
        self.press(self.button(name))

    def starting(self, beginning):
        """Return a locator for the first button whose name begins so."""
        pattern = re.escape(beginning).replace("/", r"\/")  # it becomes a JavaScript literal
        return self.button(re.compile(f"^{pattern}")).first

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
        if not cell.count():
            self.press(self.button(re.compile(rf"^Tower {tower}\s")))
        self.press(cell)

    def hold(self, identifier):
        """Press a part and keep the finger there."""
        self.press(self.part(identifier), delay=1200, position={"x": 24, "y": 24})

    def primary(self, label):
        """Tap the gold button, once its label includes these words."""
        self.expect("primary", label)
        self.press(self.part("primary"))

    def double_click(self, locator):
        """Click twice on one spot, whatever comes to lie there, as a hurried finger does."""
        locator.wait_for()
        heard = self.rest()
        box = locator.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        began = time.monotonic()
        self.page.mouse.click(*spot)
        time.sleep(max(0, began + 0.12 - time.monotonic()))
        self.page.mouse.click(*spot)
        self.rest(heard)

    @contextlib.contextmanager
    def costs(self, taps):
        """Assert that the block takes exactly this many taps."""
        before = self.taps
        yield
        assert self.taps - before == taps

    def frames(self, count=2):
        """Wait for this many frames to be drawn."""
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def fill(self, label, value):
        """Type into a text field, focusing it first since Flutter listens only after that."""
        field = self.page.get_by_role("textbox", name=label)
        field.click()
        expect(field).to_be_focused()
        self.frames(3)
        field.fill(value)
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
        self.page.mouse.move(*(at or (size["width"] / 2, size["height"] / 2)))
        self.page.mouse.wheel(0, by)
        self.page.wait_for_timeout(400)

    def tree(self):
        """Return what a screen reader gets. Print it when a locator finds nothing."""
        return self.page.locator("flt-semantics-host").aria_snapshot()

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
