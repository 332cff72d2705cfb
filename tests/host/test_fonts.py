"""Fonts for Chinese, Japanese and Korean, and what is said without them."""

import asyncio

import flet as ft
import pytest
from starlette.responses import Response

from companion.exchange import system_fonts
from companion.exchange.system_fonts import HAN, HANGUL
from companion.host import fonts
from tests.support.headless import Headless
from tests.support.host_and_guests import evening
from tests.support.point_buy import begin


@pytest.mark.parametrize(
    ("installed", "han", "hangul"),
    [
        (["arial.ttf", "malgun.ttf", "msyh.ttc"], "msyh.ttc", "malgun.ttf"),
        (["Arial Unicode.ttf"], "Arial Unicode.ttf", "Arial Unicode.ttf"),
        (["msyh.ttc"], "msyh.ttc", None),
        (["DejaVuSans.ttf"], None, None),
    ],
)
def test_each_system_has_its_own(tmp_path, monkeypatch, installed, han, hangul):
    for name in installed:
        (tmp_path / name).touch()
    monkeypatch.setattr(system_fonts, "_FOLDERS", [tmp_path / "missing", tmp_path])
    installed_fonts = {script: path.name for script, path in system_fonts.find().items()}
    assert (installed_fonts.get(HAN), installed_fonts.get(HANGUL)) == (han, hangul)


@pytest.mark.parametrize(
    ("served", "name", "warned"),
    [
        ([], "Łukasz и Ωμέγα", False),
        ([], "ドラゴン", True),
        ([HAN], "龍のドラゴン", False),
        ([HAN], "용", True),
        ([HAN, HANGUL], "용 龍", False),
        ([HAN, HANGUL], "تنين", True),
        ([HAN, HANGUL], "Dragon 🐉", True),
    ],
)
async def test_a_name_that_cannot_be_drawn_is_remarked_on_as_it_is_typed(served, name, warned):
    at = await evening(begin().opening)
    route = f"/game/{at.open_game.id}"
    ui = await Headless().open(at.data_folder, route, (1180, 820), fonts=served)
    await ui.tap("Menu")
    await ui.tap("Rename game")
    (field,) = (c for c in ui.session.index.values() if isinstance(c, ft.TextField))
    assert field.helper is None
    field.value = name
    await ui.session.dispatch_event(field._i, "change", name)
    await ui.settle()
    assert ("no font here" in (field.helper or "")) == warned
    await ui.tap("Save")
    assert at.open_game.name == name


async def test_every_slice_leads_to_the_one_address_of_its_font(tmp_path):
    for name in ("one", "other"):
        (tmp_path / name).write_bytes(name.encode())

    async def fetched(path, installed_fonts):
        sent = asyncio.Queue()
        scope = {"type": "http", "method": "GET", "path": path, "headers": []}
        await fonts.with_fonts(Response(b"none"), installed_fonts)(
            scope, asyncio.Queue().get, sent.put
        )
        if onward := dict(sent.get_nowait()["headers"]).get(b"location"):
            return await fetched(onward.decode(), installed_fonts)
        return path, sent.get_nowait()["body"]

    async def slices(**installed_fonts):
        paths = (f"/assets/fonts/notosans{name}/v1/a.7.woff2" for name in ("sc", "jp", "kr"))
        installed_fonts = {script: tmp_path / name for script, name in installed_fonts.items()}
        return [await fetched(path, installed_fonts) for path in paths]

    assert len(set(await slices(han="one", hangul="one"))) == 1
    apart = await slices(han="one", hangul="other")
    assert [font for _, font in apart] == [b"one", b"one", b"other"]
    assert [font for _, font in await slices(han="one")] == [b"one", b"one", b"none"]
