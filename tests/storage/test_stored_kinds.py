"""A journal stores the name of each action and event beside its fields."""

import pytest

from companion.games import GAMES


@pytest.mark.parametrize("game", GAMES.ids)
def test_no_field_would_overwrite_the_stored_name(game):
    rules = GAMES[game].rules
    models = (*rules.action_types, *rules.events)
    assert not [model.__name__ for model in models if "kind" in model.model_fields]
