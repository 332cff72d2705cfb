"""Remakes docs/rulings.md from the app's rules reference, so that the two cannot differ."""

from companion.games import GAMES
from tests.support.browser.drive import ROOT

PAGE = ROOT / "docs" / "rulings.md"
MARKS = {"ruling": "", "switch": "**House rule.** "}


def page():
    lines = [
        "# Rulings",
        "",
        "Where a published text is silent or unclear, Companion rules as below. House rules are",
        "chosen at set-up. The app's Rules screen shows these beside the published rules, and",
        "`python3 start.py rulings` makes this page from it.",
    ]
    for game in GAMES:
        lines += ["", f"## {game.reference.title}", "", game.reference.credit]
        for chapter in game.reference.chapters:
            lines += ["", f"### {chapter.title}", ""]
            lines += [f"- {MARKS[r.origin]}{r.text}" for r in chapter.rules if r.origin in MARKS]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
