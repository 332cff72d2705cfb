"""Take a photo in a native build. The camera is a stand-in, since no test has one."""

import flet as ft
import flet_camera
import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.headless import Headless
from tests.support.host_and_guests import settled, shown
from tests.support.photos import sideways

FRONT, BACK = (
    flet_camera.CameraDescription(direction.value, direction, 0)
    for direction in (flet_camera.CameraLensDirection.FRONT, flet_camera.CameraLensDirection.BACK)
)


async def in_the_viewfinder(monkeypatch, lenses):
    """Return a tablet on which Take a photo has been tapped, and the lenses that it started."""
    started = []

    async def available(_camera):
        return lenses

    async def initialize(_camera, lens, *_, enable_audio):
        started.append((lens, enable_audio))

    async def take_picture(_camera):
        return sideways()

    monkeypatch.setattr(flet_camera.Camera, "get_available_cameras", available)
    monkeypatch.setattr(flet_camera.Camera, "initialize", initialize)
    monkeypatch.setattr(flet_camera.Camera, "take_picture", take_picture)
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/miniatures", (1180, 820))
    ui.page.web = False
    ui.page.platform = ft.PagePlatform.ANDROID
    for name in ("New grunt", "Add 2", "Picture of Grunt", "Take a photo"):
        await ui.tap(name)
    await settled(ui)
    return ui, data_folder, started


@pytest.mark.parametrize(("lenses", "chosen"), [([FRONT, BACK], BACK), ([FRONT], FRONT)])
async def test_the_back_camera_gives_the_miniature_its_photo(monkeypatch, lenses, chosen):
    ui, data_folder, started = await in_the_viewfinder(monkeypatch, lenses)
    assert started == [(chosen, False)]
    await ui.tap("Take it")
    (miniature,) = data_folder.library.contents.miniatures.values()
    assert miniature.photo


async def test_with_no_camera_it_says_what_to_do(monkeypatch):
    ui, _, _ = await in_the_viewfinder(monkeypatch, [])
    assert "The camera did not start" in shown(ui) and "Take it" not in shown(ui)
