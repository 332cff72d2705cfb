import pickle

from companion.games.point_buy.content.scenario import Scenario


def test_a_changed_copy_is_what_pydantic_would_make():
    before = Scenario(name="Bridge", lives=3)
    ours, theirs = before.replace(points=5), before.model_copy(update={"points": 5})
    assert ours.__getstate__() == theirs.__getstate__()
    assert pickle.loads(pickle.dumps(ours)) == theirs and hash(ours) == hash(theirs)
    assert (before.points, before.model_fields_set) == (60, {"name", "lives"})
