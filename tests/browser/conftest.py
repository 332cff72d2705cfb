import contextlib

import pytest
from playwright.sync_api import expect

from tests.support.browser import unpainted
from tests.support.browser.drive import AS_SHIPPED, TABLET, Server, Tablet, browser
from tests.support.browser.reading import PATIENCE
from tests.support.browser.several_devices import join
from tests.support.browser.static_site import build_in

expect.set_options(timeout=PATIENCE * 1000)  # Playwright's own is five seconds


@pytest.fixture(scope="module")
def chromium():
    with browser(flags=unpainted.FLAGS) as started:
        yield started


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The stand-alone site. No test may change it."""
    return build_in(tmp_path_factory.mktemp("site"))


@pytest.fixture
def is_unpatched(request):
    return bool(request.node.get_closest_marker("unpatched"))


@pytest.fixture
def serve(tmp_path, is_unpatched):
    """Starts the app on the test's own data folder. Its log must stay empty."""
    servers = []

    def start(expect_errors=False, **options):
        if is_unpatched:
            options |= {"program": AS_SHIPPED, "hurried": False}
        servers.append((Server(tmp_path, steady=True, **options), expect_errors))
        return servers[-1][0]

    yield start
    with contextlib.ExitStack() as running:  # each is stopped, even if another's log is not empty
        for server, _ in servers:
            running.enter_context(server)
        for server, expect_errors in servers:
            assert expect_errors or "Traceback" not in server.log, server.log


@pytest.fixture
def device(chromium, is_unpatched):
    tablets = []

    def open_at(url, size=TABLET, painted=False, **options):
        if is_unpatched:
            painted = True
            options |= {"wake_lock": None, "permissions": ["screen-wake-lock"]}
        tablets.append(Tablet(chromium, size, painted=painted, **options))
        return tablets[-1].open(url)

    yield open_at
    with contextlib.ExitStack() as still_open:  # or the module's next test would have them too
        for tablet in tablets:
            still_open.enter_context(tablet.context)
        for tablet in tablets:
            tablet.assert_healthy()


@pytest.fixture
def guest(chromium):
    tablets = []

    def arrive(size, *invitation):
        tablets.append(Tablet(chromium, size, painted=False))
        return join(tablets[-1], *invitation)

    yield arrive
    for tablet in tablets:
        tablet.context.close()
