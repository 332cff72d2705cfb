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

ROOT = Path(__file__).resolve().parents[3]
PHONE, TABLET, UPRIGHT, DESKTOP = (390, 844), (1180, 820), (820, 1180), (1440, 900)
PATIENCE = 30  # seconds, for anything that the screen should come to show
SMALL = (320, 568), (375, 553), (844, 390)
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
    return re.sub(r"127\.0\.0\.[12]\b", lambda ip: LAN_NAMES[ip[0]], address)


def find_chromium():
    """A system browser's path, or None for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    mac = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    found = next(filter(None, map(shutil.which, names)), str(mac) if mac.exists() else None)
    return os.environ.get("CHROMIUM") or found


@contextlib.contextmanager
def browser(headless=True, flags=()):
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


def _this_checkout_first(hurried):
    path = filter(None, (str(ROOT), os.environ.get("PYTHONPATH")))
    return (
        os.environ | {"PYTHONPATH": os.pathsep.join(path)} | ({"HURRIED": "1"} if hurried else {})
    )


class Server:
    """`companion serve` on a free port, which it then remembers.

    It runs this checkout's code, whichever copy is installed, unless `cwd` is another folder.
    While `hurried`, it does not wait for the second half of a double tap.
    """

    def __init__(self, folder, *options, program=ON_LOOPBACK, cwd=ROOT, hurried=True):
        self.folder, self.cwd, self.hurried = Path(folder), cwd, hurried
        self.command = [*program, "serve", "--no-browser", "--data", str(folder), *options]
        self.start("--port", "0")

    def start(self, *options):
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.cwd,
            env=_this_checkout_first(self.hurried) if self.cwd == ROOT else None,
        )
        self.said = ""
        while "Ctrl+C" not in self.said:
            line = self.process.stdout.readline()
            assert line, f"the server stopped: {self.said}"
            self.said += line
        self.link = re.search(r"http://\S+", self.said)[0]
        self.port, self.key = urlsplit(self.link).port, self.link.partition("join=")[2]

    def at(self, route):
        return f"http://127.0.0.1:{self.port}{route}?join={self.key}"

    def kill(self):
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
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"nothing listens on port {port}")


class Tablet:
    """One device, with its own cookies. It counts its taps."""

    def __init__(self, chromium, size=TABLET, wake_lock=True, painted=True, **options):
        self.outside, self.errors, self.taps = [], [], 0
        self.context = chromium.new_context(
            viewport={"width": size[0], "height": size[1]}, locale="en-GB", **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.page.on("request", self.note_request)
        self.page.on("requestfailed", self._note_failure)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(WATCH_TRAFFIC)
        if not painted:
            self.page.add_init_script(unpainted.SCRIPT)
        self.cdp = self.context.new_cdp_session(self.page)
        if wake_lock is not None:
            self._answer_wake_locks(wake_lock)

    def _answer_wake_locks(self, wake_lock):
        """A headless browser has no screen, so its answer is played here."""
        granted = "({released: false, addEventListener() {}, async release() {}})"
        answer = granted if wake_lock else "{ throw new Error('not allowed') }"
        self.page.add_init_script(f"(navigator.wakeLock ?? {{}}).request = async () => {answer}")

    def note_request(self, request):
        parts = urlsplit(request.url)
        if parts.scheme.startswith("http") and not (
            parts.hostname.startswith("127.0.0.") or parts.hostname in LAN_NAMES.values()
        ):
            self.outside.append(request.url)

    def _note_failure(self, request):
        # The page's own security policy stopped it before it was sent.
        if request.url in self.outside and "csp" in (request.failure or "").lower():
            self.outside.remove(request.url)

    def open(self, url):
        self.page.goto(url)
        return self.enable_semantics()

    def go(self, route):
        """As a bookmark would, but without the seconds that loading the app again takes."""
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
        """Needed after every page load: until then the page is only a canvas."""
        switch = self.page.locator("flt-semantics-placeholder")
        switch.wait_for(state="attached", timeout=90_000)
        switch.dispatch_event("click")
        return self

    def resize(self, size):
        """A new width has the screen built anew, which can take seconds on a busy machine."""
        redrawn = size[0] != self.page.viewport_size["width"] and not self.part("dialog").count()
        old = self.part("primary").element_handles() if redrawn else []
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_timeout(700)
        if old:
            self.page.wait_for_function("old => !old.isConnected", arg=old[0])
            self.part("primary").or_(self.text("could not be drawn")).wait_for(state="attached")

    def button(self, name):
        """By its whole name, or by a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def part(self, identifier):
        return self.page.locator(f'[flt-semantics-identifier="{identifier}"]')

    def says(self, identifier):
        """The label and text of one part, on one line."""
        words = self.part(identifier).evaluate(
            "e => [e, ...e.querySelectorAll('*')].map(n => (n.getAttribute('aria-label') || '')"
            " + ' ' + [...n.childNodes].filter(c => c.nodeType == 3).map(c => c.data).join(' '))"
            ".join(' ')"
        )
        return " ".join(words.split())

    def expect(self, identifier, words):
        deadline = time.monotonic() + PATIENCE
        while words not in (said := self.says(identifier)):
            assert time.monotonic() < deadline, f"{identifier} says {said!r}, not {words!r}"
            self.page.wait_for_timeout(25)

    def text(self, words):
        """Flutter puts text either in a node or in its aria-label; match both."""
        host = self.page.locator("flt-semantics-host")
        return host.get_by_text(words).or_(host.get_by_label(words)).first

    def see(self, words):
        expect(self.text(words)).to_be_attached(timeout=PATIENCE * 1000)

    def gone(self, words):
        expect(self.text(words)).not_to_be_attached(timeout=PATIENCE * 1000)

    def rest(self, heard=-1):
        """Waits, as a person would, until the screen has answered and stands still."""
        return self.page.evaluate(AT_REST, heard)

    def press(self, locator, **where):
        self.taps += 1
        locator.wait_for()
        heard = self.rest()
        locator.click(**where)
        with contextlib.suppress(Error):  # the tap may load another page
            self.rest(heard)

    def key(self, name):
        """The guard against double taps holds for keys too."""
        heard = self.rest()
        self.page.keyboard.press(name)
        self.rest(heard)

    def tap(self, name):
        self.press(self.button(name))

    def starting(self, beginning):
        pattern = re.escape(beginning).replace("/", r"\/")  # it becomes a JavaScript literal
        return self.button(re.compile(f"^{pattern}")).first

    def tap_start(self, beginning):
        self.press(self.starting(beginning))

    def tower(self, name):
        """The first whose name begins so, whatever its letter."""
        self.press(self.button(re.compile(rf"^Tower [A-Z]+\s+{re.escape(name)}")).first)

    def leak(self, number):
        self.tap(f"Reached the exit, #{number}")

    def creep(self, number):
        # Near the top: the middle of a small card can be one of its own buttons.
        self.press(self.part(f"creep-{number}"), position={"x": 60, "y": 16})

    def primary(self, label):
        self.expect("primary", label)
        self.press(self.part("primary"))

    def double_click(self, locator):
        """Twice on one spot, whatever comes to lie there, as a hurried finger does."""
        locator.wait_for()
        heard, box = self.rest(), locator.bounding_box()
        spot, began = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), time.monotonic()
        self.page.mouse.click(*spot)
        time.sleep(max(0, began + 0.12 - time.monotonic()))
        self.page.mouse.click(*spot)
        self.rest(heard)

    @contextlib.contextmanager
    def costs(self, taps):
        before = self.taps
        yield
        assert self.taps - before == taps

    def frames(self, count=2):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def fill(self, label, value):
        """Focus first: Flutter only listens to an input once it has taken focus."""
        field = self.page.get_by_role("textbox", name=label)
        field.click()
        expect(field).to_be_focused()
        self.frames(3)
        field.fill(value)
        self.frames(3)

    def upload(self, name, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap(name)
        chooser.value.set_files(path)

    def download(self, name):
        with self.page.expect_download() as started:
            self.tap(name)
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def scroll(self, by, at=None):
        size = self.page.viewport_size
        self.page.mouse.move(*(at or (size["width"] / 2, size["height"] / 2)))
        self.page.mouse.wheel(0, by)
        self.page.wait_for_timeout(400)

    def tree(self):
        """What a screen reader gets. Print it when a locator finds nothing."""
        return self.page.locator("flt-semantics-host").aria_snapshot()

    def assert_healthy(self):
        """Flet's crash screen hides the app from a person, but not from locators."""
        assert not self.text("Error running app").count(), "Flet's crash screen is showing"
        assert not self.outside, f"requests to the outside: {self.outside}"
        assert not self.errors, f"page errors: {self.errors}"

    def shot(self, path, settle_ms=900):
        """The accessibility tree can be ready well before the picture is."""
        self.page.mouse.move(0, 0)
        self.page.wait_for_timeout(settle_ms)
        self.page.screenshot(path=path)


if __name__ == "__main__":  # start.py asks whether a browser will start
    with browser() as started:
        print(started.version)
