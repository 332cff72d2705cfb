"""What the players have changed at set-up. It is kept apart, to outlast a change of scenario.

Only the fields that differ from the chosen scenario or profile are recorded. When the players turn
to another scenario, those fields are laid over it, so that their own lives or house rules stand.
The "usual" scenario or profile is the one in the collection, before any of these choices.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.model import Frozen, checked

Fields = dict[str, Any]  # JSON values
P = TypeVar("P", bound=BasePack)

# Each field within these is a choice of its own. Any other field of a scenario is a single choice,
# even if it is a list.
_GROUPS = ("rules", "variant")
# A map suits only some variants, so `ui/maps/map_draft.py` keeps the one that is picked.
_NO_CHOICES = {"map"}


def _flattened(model: Frozen) -> Fields:
    """Return a model's fields, with those of a group under keys such as "rules.income"."""
    fields = model.model_dump(mode="json", exclude=_NO_CHOICES)
    for group in _GROUPS:
        for field, value in fields.pop(group, {}).items():
            fields[f"{group}.{field}"] = value
    return fields


def _with_change(chosen: Fields, usual: Frozen, before: Frozen, after: Frozen) -> Fields:
    """Return the chosen fields, with those that changed from `before` to `after`.

    A field that is put back to its usual value is a choice no longer.
    """
    usual_fields = _flattened(usual)
    fields_before = _flattened(before)
    updated = dict(chosen)
    for key, value in _flattened(after).items():
        if value == fields_before[key]:
            continue
        if value == usual_fields[key]:
            updated.pop(key, None)
        else:
            updated[key] = value
    return updated


def _without_empty(by_key: Mapping[str, Fields]) -> dict[str, Fields]:
    return {key: fields for key, fields in by_key.items() if fields}


def in_group(fields: Mapping[str, Any], group: str) -> Fields:
    """Return one group's fields by their own names. The group "" gives those that are in none.

    >>> in_group({"lives": 5, "rules.income": "flat"}, "rules")
    {'income': 'flat'}
    """
    members = {}
    for key, value in fields.items():
        its_group, _, field = key.rpartition(".")
        if its_group == group:
            members[field] = value
    return members


class Choices(Frozen):
    """The fields that the players have changed, of the scenario and of profiles."""

    scenario: Fields = {}  # such as "lives" and "rules.income"
    profiles: dict[str, dict[str, Fields]] = {}  # by "collection/kind", and then by id

    def noting(self, usual: BaseScenario, before: BaseScenario, after: BaseScenario) -> "Choices":
        """Return these choices with one more change to the scenario, from `before` to `after`."""
        return self.replace(scenario=_with_change(self.scenario, usual, before, after))

    def noting_profile(
        self, place: str, key: str, usual: Frozen, before: Frozen, after: Frozen
    ) -> "Choices":
        """Return these choices with one more change to a profile, from `before` to `after`.

        `place` is "collection/kind", and `key` is the profile's id.
        """
        edits = dict(self.profiles.get(place, {}))
        edits[key] = _with_change(edits.get(key, {}), usual, before, after)
        profiles = {**self.profiles, place: _without_empty(edits)}
        return self.replace(profiles=_without_empty(profiles))

    def for_other_collections(self, collection: str) -> "Choices":
        """Return only the changes to other collections' profiles."""
        others = {
            place: edits
            for place, edits in self.profiles.items()
            if place.rpartition("/")[0] != collection
        }
        return Choices(profiles=others)

    def in_pack(self, collection: str, pack: P) -> P:
        """Return a collection's pack, with the players' changes made to its profiles."""
        for kind in pack.kinds:
            profiles = pack.of(kind)
            edits = self.profiles.get(f"{collection}/{kind}", {})
            edited = {
                key: checked(profiles[key], **fields)
                for key, fields in edits.items()
                if key in profiles
            }
            if edited:
                pack = pack.replace(**{kind: {**profiles, **edited}})
        return pack
