import gc
import inspect
import os

import pytest
from hypothesis import settings

from companion.games.free_table.screens import selection
from companion.ui import device
from companion.ui.lessons import reading
from companion.ui.reactive import guard
from companion.ui.table import seat
from tests.support.saved_games import in_thread

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["PYTHONIOENCODING"] = "utf-8"  # on Windows a program would write another to a pipe
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server compiles the whole app again


@pytest.fixture(autouse=True, scope="session")
def own_user_data(tmp_path_factory):
    """Keep a test that names no data folder out of the real one, where the system allows."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user-data")))
        yield


@pytest.fixture(autouse=True)
def no_rests(monkeypatch):
    """Never take a script's next tap for half of a double tap, unless a test holds time still."""
    monkeypatch.setattr(guard, "REST_SECONDS", 0)


@pytest.fixture(autouse=True)
def nothing_fades(monkeypatch):
    """Keep signs and messages up, so that a screen does not depend on the machine's speed."""
    monkeypatch.setattr(seat, "SIGN_SECONDS", 3600)
    monkeypatch.setattr(device, "_MESSAGE_SECONDS", 3600)
    monkeypatch.setattr(selection, "RUN_SECONDS", 3600)


@pytest.fixture
def with_lessons():
    """Let a first game's cards come, as they do for a newcomer."""


@pytest.fixture(autouse=True)
def no_lessons_unless_asked(request, monkeypatch):
    if "with_lessons" not in request.fixturenames:
        monkeypatch.setattr(reading, "wants_lessons", lambda _: False)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests of screens as slow, and group the tests that share a browser.

    Under `--dist loadgroup`, each group stays on one worker.
    """
    for item in items:
        folder = item.path.parent.name
        if folder in ("app", "browser", "ui") or item.path.stem.endswith("screens"):
            item.add_marker(pytest.mark.slow)
        if folder == "browser":
            group = "site" if "built" in item.fixturenames else item.path.stem
            item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    """Spare the garbage collector going through all of Flet, and every test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run an `async def` test, and leave any other to pytest by returning None."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    in_thread(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True
