"""Makes the icon font from the names in companion/engine/icons.py.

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


def outline(body: str) -> object:
    path = pathops.Path()
    SVGPath.fromstring(f"<svg>{body}</svg>", transform=(1, 0, 0, -1, 0, EM)).draw(path.getPen())
    path.simplify(clockwise=True)
    pen = TTGlyphPen(None)
    path.draw(Cu2QuPen(pen, max_err=1))
    return pen.glyph()


def main(source: str) -> None:
    icons = json.loads(Path(source).read_text(encoding="utf-8"))["icons"]
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    glyphs |= {name: outline(icons[name]["body"]) for name in KEYWORDS}
    font = FontBuilder(EM, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(glyph(name)): name for name in KEYWORDS})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({n: (EM, getattr(g, "xMin", 0)) for n, g in glyphs.items()})
    font.setupHorizontalHeader(ascent=EM, descent=0)
    credit = "Icons from game-icons.net, CC BY 3.0"
    font.setupNameTable({"familyName": "Game Icons", "styleName": "Regular", "copyright": credit})
    font.setupOS2(sTypoAscender=EM, sTypoDescender=0, usWinAscent=EM, usWinDescent=0, fsType=0)
    font.setupPost()  # keeps the names, by which a test knows that the font is up to date
    font.save(FONT)


if __name__ == "__main__":
    main(*sys.argv[1:])
