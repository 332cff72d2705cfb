import pytest

from companion.engine.distances import own_texts, reword
from tests.support.point_buy import tower


@pytest.mark.parametrize(
    ("written", "converted", "small"),
    [
        ('24"', "60 cm", "24 cm"),
        ('Range +3", 2 shots', "Range +7.5 cm, 2 shots", "Range +3 cm, 2 shots"),
        ('12" (2 within 0")', "30 cm (2 within 0 cm)", "12 cm (2 within 0 cm)"),
        ('40" by 1.5"', "100 cm by 3.75 cm", "40 cm by 1.5 cm"),
        ('goes d3" away', "goes d3 × 2.5 cm away", "goes d3 cm away"),
        ('such as "4/3", 2"', 'such as "4/3", 5 cm', 'such as "4/3", 2 cm'),
    ],
)
def test_a_distance_is_converted_or_read_as_centimetres(written, converted, small):
    assert reword(written, "inches") == written
    for unit, wanted in (("cm", converted), ("small-cm", small)):
        once = reword(written, unit)
        assert once == wanted.replace(" cm", "\u00a0cm")
        assert reword(once, unit) == once


def test_what_people_wrote_is_left_alone():
    mortar = tower("pistol", '3" Mortar (a)').replace(note='On a 2" base', scale='6"')
    own = set(own_texts([mortar]))
    assert own == {'3" Mortar (a)', 'On a 2" base'}
    said = reword('3" MORTAR (A) fires 6". On a 2" base', "cm", own)
    assert said == '3" MORTAR (A) fires 15\u00a0cm. On a 2" base'
