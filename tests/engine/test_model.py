import pickle
import weakref

from companion.engine.model import Frozen, derived
from companion.games.point_buy.content.profiles import CreepProfile
from companion.games.point_buy.content.scenario import Scenario


def test_a_changed_copy_is_what_pydantic_would_make():
    before = Scenario(name="Bridge", lives=3)
    ours, theirs = before.replace(points=5), before.model_copy(update={"points": 5})
    assert (dict(ours), ours.model_fields_set) == (dict(theirs), theirs.model_fields_set)
    assert pickle.loads(pickle.dumps(ours)) == theirs and hash(ours) == hash(theirs)
    assert (before.points, before.model_fields_set) == (60, {"name", "lives"})


class Square(Frozen):
    side: int

    @derived
    def area(self):
        return [self.side**2]


def test_a_derived_value_is_kept_but_is_no_part_of_the_model():
    square = Square(side=3)
    assert square.area == [9] and square.area is square.area
    assert square.replace(side=4).area == square.model_copy(update={"side": 4}).area == [16]
    assert square == Square(side=3) and dict(square) == square.model_dump() == {"side": 3}
    assert pickle.loads(pickle.dumps(square)).area == [9]


def test_a_derived_value_goes_with_its_model():
    square = Square(side=3)
    assert square.area == [9]
    watched = weakref.ref(square)
    del square
    assert watched() is None
    # Each of these is likely to take the place in memory of the one before.
    assert [Square(side=side).area for side in (4, 5, 6)] == [[16], [25], [36]]


def test_stating_fields_leaves_the_original_alone():
    before = CreepProfile(name="Orc", models=3)
    assert before.replace(models=2).stating({"icon"}).model_fields_set == {"icon"}
    assert before.model_fields_set == {"name", "models"}
