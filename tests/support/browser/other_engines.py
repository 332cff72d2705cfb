"""Firefox and WebKit, as Debian packages them. Playwright drives only its own builds of those."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.webkitgtk.service import Service

from companion.ui.reactive.guard import REST_SECONDS
from tests.support.browser.drive import TABLET
from tests.support.browser.reading import TRAFFIC

ENGINES = {"Firefox": "firefox-esr", "WebKit": "webkit2gtk-driver"}  # and their Debian packages
REQUIRED = bool(os.environ.get("EVERY_ENGINE"))
PATIENCE = 180  # seconds: a first stand-alone start, on a busy machine
_COMMAND_SECONDS = 60


def programs(engine):
    """Return the path of each program that an engine needs, or None if it is not installed."""
    if engine == "Firefox":
        paths = {"firefox-esr": shutil.which("firefox-esr") or shutil.which("firefox")}
    else:
        paths = {
            "WebKitWebDriver": shutil.which("WebKitWebDriver"),
            "MiniBrowser": next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None),
        }
    return paths | {"Xvfb": shutil.which("Xvfb")}


def why_not(engine):
    """Return why the engine cannot be run here, or "" if it can."""
    lacking = [name for name, path in programs(engine).items() if not path]
    if not lacking:
        return ""
    return (
        f"{engine} could not be run, for want of {' and '.join(lacking)}."
        f" On Debian: `sudo apt install {ENGINES[engine]} xvfb`."
    )


def firefox_settings(proxy_port, downloads):
    """Return preferences that keep Firefox off the network and save to `downloads`.

    Marionette's own settings already turn off updates, telemetry and safe browsing.
    """
    return {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,  # no DNS over https
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }


@contextlib.contextmanager
def _screen():
    """Run a display that nobody sees, and yield its name.

    WebKit has no headless mode, and Firefox's has no WebGL.
    """
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextlib.contextmanager
def _firefox(home, proxy_port, environment):
    with mock.patch.dict(os.environ, environment, clear=True):
        driver = Marionette(
            bin=programs("Firefox")["firefox-esr"],
            app="fxdesktop",
            port=0,
            gecko_log=str(home / "firefox.log"),
            prefs=firefox_settings(proxy_port, home / "Downloads"),
        )
    try:
        driver.start_session()
        driver.set_window_rect(width=TABLET[0], height=TABLET[1] + 90)
        yield Page(
            home,
            open=driver.navigate,
            run=lambda script, *given: driver.execute_script(script, given, sandbox=None),
            click=lambda x, y: (
                driver.actions.sequence("pointer", "mouse").pointer_move(x, y).click().perform()
            ),
            picture=lambda: driver.screenshot(format="binary", full=False),
        )
    finally:
        driver.instance.close(clean=True)


def _webkit_driver(options, environment):
    """Start WebKit, and return a driver whose commands time out instead of hanging."""
    # Given the driver's path, Selenium does not run its manager, which downloads and reports.
    service = Service(programs("WebKit")["WebKitWebDriver"], env=environment)
    usual_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(_COMMAND_SECONDS)  # which a driver keeps for all of its commands
    try:
        return webdriver.WebKitGTK(options=options, service=service)
    finally:
        socket.setdefaulttimeout(usual_timeout)


@contextlib.contextmanager
def _webkit(home, proxy_port, environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs("WebKit")["MiniBrowser"])
    options.add_argument("--automation")
    # Not Selenium's `proxy`: WebKitGTK 2.50 reads past the end of its `noProxy`, and can crash.
    options.add_argument(f"--proxy=http://127.0.0.1:{proxy_port}")
    options.add_argument("--ignore-host=127.0.0.1")
    # Its in-place WebAssembly interpreter crashes if a signal comes at the wrong instant, and on
    # Linux WebKit's threads signal each other. This chooses its other interpreter.
    driver = _webkit_driver(options, environment | {"JSC_useWasmIPInt": "0"})

    def click(x, y):
        actions = webdriver.ActionChains(driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    with driver:
        yield Page(home, driver.get, driver.execute_script, click, driver.get_screenshot_as_png)


@contextlib.contextmanager
def started(engine, home):
    """Start an engine with `home` as its home folder, and yield its `Page`.

    What is not for 127.0.0.1 goes to a proxy, whose port is held here and refuses it.
    """
    (home / "Downloads").mkdir()
    (home / ".config").mkdir()
    (home / ".config/user-dirs.dirs").write_text('XDG_DOWNLOAD_DIR="$HOME/Downloads"\n', "utf-8")
    with socket.socket() as proxy, _screen() as display:
        proxy.bind(("127.0.0.1", 0))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": display,
            "LANG": "en_US.UTF-8",
            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",  # or Firefox ignores services.settings.server
        }
        start = {"Firefox": _firefox, "WebKit": _webkit}[engine]
        with start(home, proxy.getsockname()[1], environment) as page:
            yield page


_HAS_STARTED = """
    const placeholder = document.querySelector("flt-semantics-placeholder");
    return !window.watch && !!placeholder && !!document.querySelector("#cover[hidden]")"""
# Neither driver can answer a file dialog, so the input that would open one is kept instead.
_WATCH = """
    const watch = window.watch = {errors: []};
    addEventListener("error", (event) => watch.errors.push(event.message));
    HTMLInputElement.prototype.click = function () {
      watch.asked = {input: this, inTap: navigator.userActivation.isActive};
    };
    traffic.joinLate();
    document.querySelector("flt-semantics-placeholder").click()"""
_IS_AT_REST = "return traffic.rest({patience: 10000}).then((trouble) => !trouble)"
_GO = """
    history.pushState({serialCount: history.state.serialCount + 1, state: null}, "", arguments[0]);
    dispatchEvent(new PopStateEvent("popstate", {state: history.state}))"""
_FIND = """
    const words = (n) => `${n.ariaLabel ?? ""} ${n.textContent}`.trim().replace(/\\s+/g, " ");
    const node = [...document.querySelectorAll(arguments[0])]
      .find((node) => new RegExp(arguments[1]).test(words(node)));
    if (!node) return null;
    const {x, y, width, height} = node.getBoundingClientRect();
    return [x + width / 2, y + Math.min(height / 2, 24)].map(Math.round)"""
_CHOOSE = """
    if (!watch.asked) return null;
    const {input, inTap} = watch.asked, chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", {bubbles: true}));
    return [inTap]"""


class Page:
    """The little of `Tablet` that a short game needs. Names are regular expressions."""

    def __init__(self, home, open, run, click, picture):
        self.home = home
        self.load = open  # goes to an address, and does not wait for the app
        self.run = run
        self._click = click
        self.picture = picture

    def until(self, what, attempt):
        """Return `attempt`'s first true result, or fail with a screenshot, naming `what`."""
        deadline = time.monotonic() + PATIENCE
        while not (result := attempt()):
            if time.monotonic() > deadline:
                (self.home / "stuck.png").write_bytes(self.picture())
                raise AssertionError(f"Waited in vain for {what}. See {self.home / 'stuck.png'}")
            time.sleep(0.1)
        return result

    def _wait_for_app(self):
        def is_shown():
            with contextlib.suppress(MarionetteException, WebDriverException):  # while it reloads
                return self.run(_HAS_STARTED)

        self.until("the app", is_shown)
        self.run(TRAFFIC.read_text(encoding="utf-8") + _WATCH)
        self.rest()
        # The first screen's rest began before anything watched. It is over a moment after this.
        time.sleep(REST_SECONDS)
        self.rest()

    def rest(self):
        """Wait until the app has answered all that it was sent, is drawn, and takes taps again."""
        self.until("the screen to rest", lambda: self.run(_IS_AT_REST))

    def open(self, url):
        self.load(url)
        self._wait_for_app()

    def go(self, route):
        self.run(_GO, route)
        self.rest()

    def reload(self):
        self.assert_healthy()
        self.run("setTimeout(() => location.reload())")
        self._wait_for_app()

    def see(self, words):
        self.until(words, lambda: self.run(_FIND, "flt-semantics", words))

    def tap(self, name, among="flt-semantics[role=button]"):
        """Click with the mouse, with a rest before and after."""

        def find():
            self.rest()
            return self.run(_FIND, among, f"^{name}")

        self._click(*self.until(name, find))
        self.rest()

    def upload(self, name, file_name, data):
        """Tap the button, and answer its file dialog with a file of this name and contents."""
        self.tap(name)
        [in_tap] = self.until("a file dialog", lambda: self.run(_CHOOSE, file_name, list(data)))
        assert in_tap, "a browser opens a file dialog only during a tap"

    def download(self, name, is_whole):
        """Tap the button, and return the path of the first download that `is_whole` accepts."""
        self.tap(name)
        folder = self.home / "Downloads"
        return self.until("a download", lambda: next(filter(is_whole, folder.iterdir()), None))

    def assert_healthy(self):
        assert not self.run(_FIND, "flt-semantics", "Error running app")
        assert not self.run("return watch.errors")


if __name__ == "__main__":  # start.py's last word on a run of every test
    reasons = [reason for engine in ENGINES if (reason := why_not(engine))]
    sys.stdout.writelines(f"{reason}\n" for reason in reasons)
    if REQUIRED and reasons:
        sys.exit(1)
