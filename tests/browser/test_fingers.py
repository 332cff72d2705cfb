"""Real touches and clicks on the canvas.

Other tests go through the accessibility tree, which reaches a button even if something invisible
covers it. Here one device only finds where things are, and another, with that tree off, is used.
"""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.browser.drive import PHONE, TABLET, Tablet
from tests.support.point_buy import fight
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

GOLD = (0xF5, 0xB9, 0x4A)


def wait_for_the_picture(guide, hand):
    """Until the hand's device shows gold where the primary button is."""
    box = guide.box(guide.part("primary"))
    inside = {"x": box["x"] + 30, "y": box["y"] + 6, "width": 2, "height": 2}
    for _ in range(120):
        picture = Image.open(BytesIO(hand.page.screenshot(clip=inside)))
        if picture.convert("RGB").getpixel((0, 0)) == GOLD:
            return
        hand.page.wait_for_timeout(500)
    raise AssertionError("the table was never drawn")


@pytest.mark.parametrize(
    ("size", "touch"), [(PHONE, True), (TABLET, False)], ids=["touch", "mouse"]
)
def test_a_person_can_reach_things(tmp_path, serve, device, chromium, size, touch):
    route = save(tmp_path, fight(["machine-rifle"], ["extra-health=9"] * 26))
    server = serve()
    guide = device(server.at(route), size)
    hand = Tablet(chromium, size, has_touch=touch)
    hand.page.goto(server.at(route))
    wait_for_the_picture(guide, hand)

    def middle(locator):
        box = guide.box(locator)
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 24)

    def tap(point):
        with hand.acting(), hand.sending("click", "tap"):
            (hand.page.touchscreen.tap if touch else hand.page.mouse.click)(*point)

    tap(middle(guide.part("hit-A-1")))
    guide.expect("creep-1", "9 of 10")

    # A hold on a row, a button in its dialog, and a tap outside to close it.
    row = middle(guide.part("creep-2"))
    guide.hold("creep-2")
    lower = middle(guide.button("Lower health"))
    guide.tap("Close")
    hand.page.mouse.move(*row)
    hand.hold_mouse()
    for point in (lower, (size[0] / 2, 20)):
        tap(point)
    guide.expect("creep-2", "9 of 10")
    tap(middle(guide.button("Undo: Correct health of Creep #2")))
    guide.expect("creep-2", "10 of 10")

    # After scrolling, the same spot holds a later creep.
    spot = middle(guide.part("hit-A-1"))
    hand.scroll(2000, spot)
    tap((spot[0], spot[1] + 60))
    guide.expect("tower-1", "Fired")
    guide.expect("creep-1", "9 of 10")
    tap(middle(guide.part("primary")))
    guide.expect("turn", "Turn 2")
    hand.context.close()
