import shutil

import pytest

from tests.support.browser.drive import ROOT, Server

pytestmark = pytest.mark.slow


def test_a_backup_moves_everything_to_another_computer(tmp_path_factory, serve, device):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with Server(shutil.copytree(ROOT / "tests/fixtures/format-1", elsewhere / "data")) as old:
        ui = device(old.at("/settings"))
        name, data = ui.download("Save a backup")
        (elsewhere / name).write_bytes(data)
        (elsewhere / "cut.zip").write_bytes(data[:-100])

        new = serve()
        ui.open(new.at("/settings"))
    with (elsewhere / "large.zip").open("wb") as large:
        large.truncate(251 * 2**20)
    ui.upload("Restore a backup", elsewhere / "large.zip")
    ui.see("no file over 250 MB")
    ui.upload("Restore a backup", elsewhere / "cut.zip")
    ui.see("Nothing has changed")
    ui.tap("Close")
    ui.upload("Restore a backup", elsewhere / name)
    ui.see("This adds 2 games and 1 collection")
    ui.tap("Restore")
    ui.see("Restored 2 games and 1 collection")

    ui.open(new.at("/game/commissar"))
    ui.expect("lives", "9")
    ui.tap_start("Undo")
    ui.expect("lives", "10")
