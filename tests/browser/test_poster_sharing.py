"""A game's picture is downloaded, or shared by a browser that can share."""

import io
import re

import pytest
from PIL import Image

from companion.games.point_buy.rules import actions as do
from tests.support.browser.drive import PHONE
from tests.support.point_buy import fight
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

# A browser that can share files, but finds the first tap too long ago.
CAN_SHARE = """() => {
  let tries = 0;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (++tries === 1) throw new DOMException("", "NotAllowedError");
    window.shared = [file.name, file.type];
  };
}"""


def test_the_picture_is_downloaded_or_shared(serve, device, tmp_path):
    at = fight(["pistol"], [""], phase="enemy", lives=1)
    route = save(tmp_path, at, do.ReportLeaks(creeps=at.ids(1)), name="../a:b")
    ui = device(serve().at(route), PHONE, painted=True)
    ui.page.evaluate("() => { navigator.canShare = () => false; }")
    ui.tap("Picture to post")
    name, png = ui.download("Share or save the picture")
    assert re.fullmatch(r"ab \d{4}-\d\d-\d\d\.png", name)
    picture = Image.open(io.BytesIO(png))
    assert (picture.format, picture.size) == ("PNG", (1080, 1350))
    assert picture.convert("RGB").getpixel((1079, 1349)) == (0x14, 0x12, 0x0E)

    ui.page.evaluate(CAN_SHARE)
    ui.tap("Share or save the picture")
    ui.page.locator("#cover").get_by_role("button", name="Share it").click()
    shared = ui.page.wait_for_function("() => window.shared").json_value()
    assert shared == [name, "image/png"]
