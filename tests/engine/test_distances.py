import pytest

from companion.engine.distances import (
    Measured,
    distance,
    distance_gained,
    distances_in,
    rolled_distance,
)


@pytest.mark.parametrize(
    ("write", "inches", "converted", "small"),
    [
        (lambda: distance(24), '24"', "60 cm", "24 cm"),
        (lambda: distance(40), '40"', "100 cm", "40 cm"),
        (lambda: distance(0), '0"', "0 cm", "0 cm"),
        (lambda: distance_gained(3), '+3"', "+7.5 cm", "+3 cm"),
        (lambda: rolled_distance(3), 'd3"', "d3 × 2.5 cm", "d3 cm"),
    ],
)
def test_a_distance_is_converted_or_read_as_centimetres(write, inches, converted, small):
    for unit, wanted in (("cm", converted), ("small-cm", small)):
        with distances_in(unit):
            assert write() == wanted.replace(" cm", "\u00a0cm")
    assert write() == inches


def test_what_people_wrote_is_left_alone():
    with distances_in("cm"):
        said = str(Measured("{} fires {}", ('3" Mortar {}', 6)))
    assert said == '3" Mortar {} fires 15\u00a0cm'
