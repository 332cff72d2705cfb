"""Makes the icon font from the names in companion/engine/content/icons.py.

npm pack @iconify-json/game-icons && tar xf iconify-json-game-icons-*.tgz
pip install skia-pathops
python -m tools.icon_font package/icons.json
"""

import json
import sys
from pathlib import Path

import pathops
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import SVGPath

from companion.engine.content.icons import KEYWORDS, glyph

FONT = Path(__file__).parent.parent / "companion/app/assets/assets/fonts/game-icons.ttf"
EM = 512  # the icons' own grid
FLIP_VERTICALLY = (1, 0, 0, -1, 0, EM)  # y runs down in an SVG, and up in a font


def outline(svg_body: str) -> object:
    """Return an icon's drawing as a TrueType glyph."""
    drawing = SVGPath.fromstring(f"<svg>{svg_body}</svg>", transform=FLIP_VERTICALLY)
    path = pathops.Path()
    drawing.draw(path.getPen())
    path.simplify(clockwise=True)
    pen = TTGlyphPen(None)
    path.draw(Cu2QuPen(pen, max_err=1))
    return pen.glyph()


def main(icons_file: str) -> None:
    icons = json.loads(Path(icons_file).read_text(encoding="utf-8"))["icons"]
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    glyphs |= {name: outline(icons[name]["body"]) for name in KEYWORDS}
    font = FontBuilder(EM, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(glyph(name)): name for name in KEYWORDS})
    font.setupGlyf(glyphs)
    # Each glyph has a width and a left bearing. An empty one may have no xMin.
    metrics = {name: (EM, getattr(shape, "xMin", 0)) for name, shape in glyphs.items()}
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=EM, descent=0)
    credit = "Icons from game-icons.net, CC BY 3.0"
    font.setupNameTable({"familyName": "Game Icons", "styleName": "Regular", "copyright": credit})
    font.setupOS2(sTypoAscender=EM, sTypoDescender=0, usWinAscent=EM, usWinDescent=0, fsType=0)
    font.setupPost()  # keeps the names, by which a test knows that the font is up to date
    font.save(FONT)


if __name__ == "__main__":
    main(*sys.argv[1:])
