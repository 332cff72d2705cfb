"""Remakes docs/rulings.md from the app's rules reference, so that the two cannot differ."""

from textwrap import fill

from companion.games import GAMES
from tests.support.browser.drive import ROOT

PAGE = ROOT / "docs" / "rulings.md"
# The origins of the rules that the page lists, each with what is written before such a rule.
PREFIXES = {"ruling": "", "switch": "*House rule.* "}
WIDTH = 100
INTRODUCTION = (
    "Where a published text is silent or unclear, Companion rules as below. House rules are chosen"
    " at set-up. The app's Rules screen shows each ruling after the published rule that it speaks"
    " of, and `python3 start.py rulings` makes this page from it."
)


def list_item(text):
    """Return a text as a wrapped item of a nested Markdown list."""
    return fill(text, WIDTH, initial_indent="  - ", subsequent_indent="    ")


def page():
    """Return the whole text of docs/rulings.md."""
    lines = ["# Rulings", "", fill(INTRODUCTION, WIDTH)]
    for game in GAMES:
        lines += ["", f"## {game.reference.title}", "", fill(game.reference.credit, WIDTH), ""]
        for chapter in game.reference.chapters:
            lines.append(f"- **{chapter.title}**")
            for term in chapter.terms:
                if term.origin == "ruling":
                    lines.append(list_item(f"*{term.name}.* {term.text}"))
            for rule in chapter.rules:
                if rule.origin in PREFIXES:
                    lines.append(list_item(PREFIXES[rule.origin] + rule.text))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
