"""On every screen and in every dialog, each button has a name, 48 px, and room of its own."""

import pytest

from tests.support import tour
from tests.support.browser.drive import PHONE, TABLET
from tests.support.browser.usability import assert_usable
from tests.support.monkey import BROKEN

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_every_screen(tmp_path, serve, device, size):
    stops = tour.stops(tmp_path)
    ui = device(serve().at("/rules/township"), size)
    ui.see("Back")
    for route, paths in stops.items():
        for stop in tour.walk(ui, route, paths):
            print(stop)
            assert_usable(ui)
            assert not any(ui.has(ui.text(words)) for words in BROKEN)
