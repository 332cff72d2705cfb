import json
from pathlib import Path

from fontTools.ttLib import TTFont

import companion
from companion.engine.content.icons import ALIASES, ICONS, glyph
from companion.ui import theme

ASSETS = Path(companion.__file__).parent / "app/assets/assets"
FIRST_RELEASE = (
    "tower shield target sword flame snowflake bolt flask coins flag eye rocket robot walker"
    " runner beast bug ghost wings crown bomb wagon wand leaf drop crowd"
)


def font_file(family):
    listed = json.loads((ASSETS / "FontManifest.json").read_bytes())
    return next(ASSETS / font["fonts"][0]["asset"] for font in listed if font["family"] == family)


def test_the_font_draws_each_name_with_its_own_icon():
    font = TTFont(font_file(theme.ART))
    for name in ICONS:
        drawn = font.getBestCmap()[ord(glyph(name))]
        assert drawn == ALIASES.get(name, name)
        assert font["glyf"][drawn].numberOfContours > 0


def test_the_first_releases_icons_are_still_known():
    assert set(FIRST_RELEASE.split()) <= set(ICONS)
    assert len(set(ICONS)) == len(ICONS)


def test_each_font_comes_with_its_licence():
    for family in (theme.ART, theme.DISPLAY):
        assert font_file(family).is_file()
        assert font_file(family).with_suffix(".LICENSE.txt").is_file()
