"""Any release of pydantic 2 may be installed, so the app keeps to its public interface."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# Pydantic's own underscored names, and the ways to get at or past a model's storage.
PRIVATE = re.compile(
    r"""
    __pydantic_ | __fields | __private_attributes__ | __[gs]etstate__ | \b__dict__
    | \bobject\.__(new|setattr|delattr|getattribute)__ | \bvars\(
    | \bBaseModel\._ | \b(setattr|delattr)\(BaseModel | ^(del\ )?BaseModel\.\w+(\ =|$)
    | \bpydantic(_core)?(\.\w+)*\._ | ^from\ pydantic\S*\ import\ (.*,\ )?_
    """,
    re.VERBOSE,
)

# These look like such uses, but what they reach into is no model.
NOT_MODELS = {
    "companion/ui/reactive/batch.py": "item.__dict__",  # a control of Flet's
    "companion/storage/journal.py": "vars(self.timeline)",  # a dataclass
}


def private_uses(source):
    """Return the lines of code that reach past the public interface, ignoring comments."""
    lines = [line.strip() for line in ast.unparse(ast.parse(source)).splitlines()]
    return [line for line in lines if PRIVATE.search(line)]


def test_the_app_uses_nothing_private():
    uses = []
    for path in sorted((ROOT / "companion").rglob("*.py")):
        name = path.relative_to(ROOT).as_posix()
        source = path.read_text(encoding="utf-8")
        if name in NOT_MODELS:
            source = source.replace(NOT_MODELS[name], "allowed")
        uses += [f"{name}: {line}" for line in private_uses(source)]
    assert uses == []


@pytest.mark.parametrize(
    "line",
    [
        "del BaseModel.__getattr__",
        "BaseModel.model_copy = quicker",
        "fields = model.__dict__",
        "fields = vars(model)",
        "stated = model.__pydantic_fields_set__",
        "copy = object.__new__(type(model))",
        "object.__setattr__(model, 'lives', 3)",
        "from pydantic._internal import fields",
        "from pydantic.main import BaseModel, _object_setattr",
    ],
)
def test_a_private_use_is_noticed(line):
    assert private_uses(line) == [line]
