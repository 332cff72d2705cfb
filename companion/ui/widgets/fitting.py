"""Sizes of text that fit a box.

The app cannot measure text, since the browser draws it. So these work from a letter's usual width.
"""

import re
import textwrap
from functools import lru_cache

from companion.ui import theme

# The width of a letter, as a share of the text's size. Each errs a little on the wide side.
PLAIN_LETTER = 0.48
BOLD_LETTER = 0.55
DISPLAY_LETTER = 0.58

LINE_HEIGHT = 1.15  # of text that is fitted to a box, as a share of its size


@lru_cache(maxsize=256)  # it is asked again at every refresh
def size_for_box(
    words: str, width: float, height: float, largest: float, letter: float = PLAIN_LETTER
) -> int:
    """Return the largest size at which the words fit a box with none of them broken in two.

    It is never too small to read, so words that are far too many still overflow.
    """
    for size in range(int(largest), theme.LEAST_IN_PLAY, -1):
        letters_a_line = max(1, int(width / (size * letter)))
        lines = textwrap.wrap(words, letters_a_line, break_long_words=False)
        fits_across = all(len(line) <= letters_a_line for line in lines)
        if fits_across and len(lines) * size * LINE_HEIGHT <= height:
            return size
    return theme.LEAST_IN_PLAY


def figures_with_their_names(stats: str) -> str:
    """Return the stats with a no-break space between each figure and the word before it."""
    return re.sub(r"(?<=[a-z]) (?=\d)", "\u00a0", stats)
