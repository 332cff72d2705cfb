"""The commands that restore and save a backup count its campaigns."""

import json
import shutil

from tests.support.browser.drive import ROOT


def test_import_and_export_count_campaigns(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/fixtures/campaigns-1/backup.zip", "club.zip")
    _, added, _ = run("import club.zip --data d --json")
    assert json.loads(added) == {"games": 4, "collections": 1, "campaigns": 2}
    _, written, _ = run("export out.zip --data d")
    assert "2 campaigns, 4 games and 1 collection" in written
