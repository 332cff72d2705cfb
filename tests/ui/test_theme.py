import pytest

from companion.engine.content import appearance
from companion.ui import theme
from tests.support.legibility import contrast

SURFACES = [theme.PAGE, theme.PANEL, theme.CARD, theme.RAISED]
INKS = [theme.INK, theme.DIM, theme.GOLD, theme.INFO, theme.GOOD, theme.BAD]
PAIRS = [(ink, surface) for ink in INKS for surface in SURFACES] + [
    (look.ink, look.fill) for look in theme.LOOKS.values() if look.fill != theme.CLEAR
]


@pytest.mark.parametrize("side", [0, 1], ids=["dark", "light"])
def test_text_can_be_read(side):
    def colour_of(role):
        return theme.SCHEME[role.name.lower()][side]

    for ink, surface in PAIRS:
        assert contrast(colour_of(ink), colour_of(surface)) >= 4.5, (ink, surface)


def test_a_portrait_can_be_made_out_in_every_colour():
    assert set(theme.BADGES) == set(appearance.COLOURS)
    assert all(contrast(theme.BADGE_INK, fill) >= 4.5 for fill in theme.BADGES.values())
