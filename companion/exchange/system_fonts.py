"""The computer's own Chinese, Japanese and Korean fonts, which are too large to bring along."""

import os
from pathlib import Path

HAN = "han"  # includes Japanese kana
HANGUL = "hangul"

_FOLDERS = (
    Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
    Path("/System/Library/Fonts/Supplemental"),
    Path("/usr/share/fonts/opentype/noto"),
    Path("/usr/share/fonts/noto-cjk"),
    Path("/usr/share/fonts/truetype/wqy"),
    Path("/usr/share/fonts/google-noto-sans-cjk-fonts"),
)
_FOR_BOTH_SCRIPTS = ("NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "wqy-microhei.ttc")
_FILES = {
    HAN: ("msyh.ttc", "YuGothR.ttc", *_FOR_BOTH_SCRIPTS),
    HANGUL: ("malgun.ttf", *_FOR_BOTH_SCRIPTS),
}


def find() -> dict[str, Path]:
    """Return the best installed font for each script that has one."""
    fonts: dict[str, Path] = {}
    for script, names in _FILES.items():
        for path in (folder / name for name in names for folder in _FOLDERS):
            if os.path.isfile(path):  # noqa: PTH113 (it never raises)
                fonts.setdefault(script, path)
    return fonts
