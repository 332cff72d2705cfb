"""The commands that restore and save a backup count its campaigns."""

import json
import shutil

from tests.support.browser.drive import ROOT


def test_import_and_export_count_campaigns(run):
    shutil.copy(ROOT / "tests/fixtures/campaigns-1/backup.zip", "club.zip")
    added = json.loads(run("import club.zip --json").out)
    assert added == {"games": 4, "collections": 1, "campaigns": 2}
    assert "2 campaigns, 4 games and 1 collection" in run("export out.zip").out
