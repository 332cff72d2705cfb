"""What the players have changed at set-up, held apart from the scenario so that it outlasts it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.model import Frozen, checked

Fields = dict[str, Any]  # JSON values
P = TypeVar("P", bound=BasePack)

# These hold several choices each. Any other field is one choice, however much it holds.
_GROUPS = ("rules", "variant")


def _fields(model: Frozen) -> Fields:
    fields = model.model_dump(mode="json")
    for group in _GROUPS:
        fields |= {f"{group}.{key}": value for key, value in fields.pop(group, {}).items()}
    return fields


def _noted(held: Fields, usual: Frozen, before: Frozen, after: Frozen) -> Fields:
    """A field that is put back to its usual value is a choice no longer."""
    old, plain = _fields(before), _fields(usual)
    changed = {key: value for key, value in _fields(after).items() if value != old[key]}
    dropped = {key for key, value in changed.items() if value == plain[key]}
    return {key: value for key, value in (held | changed).items() if key not in dropped}


def in_group(fields: Mapping[str, Any], group: str) -> Fields:
    """With no group, those that are in none."""
    split = ((key.rpartition("."), value) for key, value in fields.items())
    return {field: value for (within, _, field), value in split if within == group}


class Choices(Frozen):
    scenario: Fields = {}  # such as "lives" and "rules.income"
    profiles: dict[str, dict[str, Fields]] = {}  # by "collection/kind", and then by id

    def noting(self, usual: BaseScenario, before: BaseScenario, after: BaseScenario) -> "Choices":
        return self.replace(scenario=_noted(self.scenario, usual, before, after))

    def noting_profile(
        self, place: str, key: str, usual: Frozen, before: Frozen, after: Frozen
    ) -> "Choices":
        held = self.profiles.get(place, {})
        held = {**held, key: _noted(held.get(key, {}), usual, before, after)}
        places = {**self.profiles, place: {k: fields for k, fields in held.items() if fields}}
        return self.replace(profiles={k: edits for k, edits in places.items() if edits})

    def without_those_for(self, collection: str) -> "Choices":
        """Return only the changes to other collections' profiles."""
        others = {
            place: edits
            for place, edits in self.profiles.items()
            if place.rpartition("/")[0] != collection
        }
        return Choices(profiles=others)

    def in_pack(self, collection: str, pack: P) -> P:
        for kind in pack.kinds:
            known, edits = pack.of(kind), self.profiles.get(f"{collection}/{kind}", {})
            if edited := {k: checked(known[k], **edits[k]) for k in edits if k in known}:
                pack = pack.replace(**{kind: {**known, **edited}})
        return pack
