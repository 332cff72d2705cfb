import io
import re

import pytest
from pypdf import PdfReader

from tests.support.browser.drive import PHONE
from tests.support.browser.usability import assert_usable

pytestmark = pytest.mark.slow

GRENADERIA, PISCEAN = "Fruscati Grenaderia", "Piscean Warrior"


def printed(ui):
    name, data = ui.download("Download PDF")
    pages = PdfReader(io.BytesIO(data)).pages
    assert name.endswith(".pdf")
    ui.gone("Download PDF")
    return pages[0], " ".join(" ".join(page.extract_text() for page in pages).split())


def test_roll_keep_swap_move_print_and_play(serve, device):
    ui = device(serve().at("/workshop/preset-commissar/roll"))
    # Of the values 1, 4, 4 and 16, only 1s fit.
    ui.expect("wave", "Power 3 · 0 of 3 creeps placed")
    ui.expect("fetch", f"3 × {GRENADERIA}")
    assert_usable(ui)
    ui.press(ui.button(re.compile(f"^{GRENADERIA}, number 2:")))
    ui.expect("wave", "1 of 3 creeps placed")

    ui.tap_start("Arrange")
    ui.tap(f"Swap: {GRENADERIA}, place 1")
    ui.tap_start(PISCEAN)
    ui.see("3 over power 3")
    ui.tap(f"Keep: {PISCEAN}, place 1")
    for _ in range(3):
        ui.tap("Raise wave strength")
    ui.see("Roll again to make this wave at power 6.")
    ui.tap("Roll again")
    ui.expect("wave", "Power 6 · 0 of 3 creeps placed")
    ui.gone("over power")
    ui.expect("place-1", PISCEAN)
    ui.tap(f"Send later: {PISCEAN}, place 1")
    ui.expect("place-2", PISCEAN)

    ui.tap("Table for real dice")
    ui.see("Roll with a d4")
    ui.tap("Close")

    ui.tap("Print")
    ui.tap("Letter")
    page, text = printed(ui)
    assert page.mediabox.width == 612
    assert re.search(f"1 {GRENADERIA} .* 2 {PISCEAN} .* 3 {GRENADERIA} .* Miniatures to", text)

    ui.tap("Play this wave")
    ui.see(f"{GRENADERIA}, {PISCEAN}, {GRENADERIA}")
    assert "/game/" in ui.page.url
    ui.resize(PHONE)
    ui.tap("Menu")
    ui.tap("Print")
    ui.see("Download PDF")
    assert_usable(ui)
    _, text = printed(ui)
    assert "Inspiring Commissar" in text and "Before building" in text
