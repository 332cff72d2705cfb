"""The stand-alone build: a plain static site, and a browser that remembers."""

import contextlib
import json
import re
import socket
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.support.browser.drive import FLAGS, ROOT, Tablet, find_chromium

# Two levels down, with a space, so that nothing can get by on paths from the root.
PATH = "/our%20club/companion/"
_WATCH_PERSIST = """{
    const persist = navigator.storage?.persist.bind(navigator.storage);
    if (persist) navigator.storage.persist = () => (window.askedToPersist = true, persist());
}"""


def build_in(folder):
    """Make the stand-alone build in this folder, and return the folder."""
    command = [sys.executable, "-m", "companion", "build-web", str(folder)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return folder


class Site:
    """Serves `folder` under PATH. To a browser, the same port is the same site."""

    def __init__(self, folder, port=0):
        self.folder = folder
        self.port = port
        self.asked = []  # the path of every request, without PATH
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                site.asked.append(path.partition("?")[0].removeprefix(PATH))
                self.directory = str(site.folder)
                inside = path.removeprefix(PATH[:-1]) if path.startswith(PATH) else "/missing"
                return super().translate_path(inside)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.server.handle_error = lambda *_: None  # a closing browser drops its connections
        self.port = self.server.server_port
        threading.Thread(target=partial(self.server.serve_forever, 0.05), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def at(self, route=""):
        """Return the address of the app, at this route if there is one."""
        address = f"http://127.0.0.1:{self.port}{PATH}"
        return f"{address}#{route}" if route else address

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextlib.contextmanager
def reserved(port):
    """Keep a port from being handed to another test, while a `Site` comes and goes on it.

    Connections are refused meanwhile. Only Linux lets a server listen on a port that is held so.
    """
    with socket.socket() as holder:
        if sys.platform == "linux":
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", port))
        yield


class _Profile:
    """Lets `Tablet` open a tab in a browser whose data is on the disk."""

    def __init__(self, context):
        self.context = context

    def new_context(self, **_):
        return self.context


class Tab(Tablet):
    """A device that runs the stand-alone build, in a browser whose data is on the disk."""

    def __init__(self, context, painted=True):
        super().__init__(_Profile(context), painted=painted)
        context.on("request", self.note_request)  # the workers' too
        context.set_default_timeout(60_000)  # the first PDF has much to compile
        self.page.on("console", self._note_traceback)
        self.page.add_init_script(_WATCH_PERSIST)

    def note_request(self, request):
        if request.url not in self.outside:
            super().note_request(request)

    def _note_traceback(self, message):
        # With no font, every locator still works and the screen shows no words.
        # With no snapshot, a start still works, but slowly.
        if re.search("Traceback|Font manifest|Failed to load font|Setting up again", message.text):
            self.errors.append(message.text)

    def enable_semantics(self):
        self.page.locator("#cover[hidden]").wait_for(state="attached", timeout=240_000)
        return super().enable_semantics()

    def wait_for_app(self):
        return self.enable_semantics()

    def cover_says(self, words):
        """Wait until the cover that shows before the app has started says these words."""
        expect(self.page.locator("#cover p")).to_contain_text(words, timeout=120_000)

    def come_online(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def limit_storage(self, site, size):
        """Let the site store only `size` bytes, or lift that limit if it is None."""
        quota = {} if size is None else {"quotaSize": size}
        origin = f"http://127.0.0.1:{site.port}"
        self.cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin, **quota})

    def restarts(self, act):
        """Call `act`, and wait until the page has loaded again and the app has started."""
        with self.page.expect_event("load", timeout=60_000):
            act()
        return self.enable_semantics()

    def go(self, route):
        with self.acting():
            self.page.evaluate("route => { location.hash = route }", route)
        return self


@contextlib.contextmanager
def tablet(chromium, profile, size=(1180, 820), painted=True):
    """Start a whole browser and yield its `Tab`. `profile` is the folder that outlives it."""
    context = chromium.browser_type.launch_persistent_context(
        profile,
        executable_path=find_chromium(),
        args=FLAGS,
        viewport={"width": size[0], "height": size[1]},
        locale="en-GB",
    )
    try:
        tab = Tab(context, painted)
        yield tab
        tab.assert_healthy()
    finally:
        context.close()


def put_games(ui, site, folder):
    """Copy a data folder's games into the browser's store, and leave the app closed."""
    games = {f"games/{path.name}": path.read_bytes().decode() for path in folder.glob("games/*")}
    _put_records(ui, site, games)


def begun_days_ago(ui, site, days):
    """Make the browser's store so many days old, and leave the app closed."""
    preferences = {"last_empty": {"value": time.time() - days * 24 * 3600}}
    settings = {"meta": {"format": {"version": 1}}, "preferences": preferences}
    _put_records(ui, site, {"settings.json": json.dumps(settings)})


def _put_records(ui, site, texts):
    ui.page.goto(site.at() + "manifest.json")
    ui.page.evaluate(
        """async ([path, texts]) => {
            const records = await (await import("./records.js")).openRecords(`companion ${path}`);
            for (const [name, text] of Object.entries(texts)) {
                await records.replace(name, new TextEncoder().encode(text));
            }
        }""",
        [PATH, texts],
    )
