"""Shows and speaks every distance in the chosen unit, whichever screen wrote it."""

from typing import Any

import flet as ft

from companion.engine.distances import own_texts, reword
from companion.session.data_folder import DataFolder

_WORDED: dict[type, tuple[str, ...]] = {
    ft.Text: ("value", "semantics_label", "spans"),
    ft.TextSpan: ("text", "spans"),
    ft.Semantics: ("label",),
}


class Wording:
    def __init__(self, data_folder: DataFolder) -> None:
        self._data_folder = data_folder
        # By id, since all are frozen. Holding the object keeps its id from being used again.
        self._searched: dict[int, tuple[object, tuple[str, ...]]] = {}

    @property
    def in_inches(self) -> bool:
        return self._data_folder.settings.preferences.distances == "inches"

    def _own(self) -> set[str]:
        self._searched = {
            id(part): self._searched.get(id(part)) or (part, tuple(own_texts(part)))
            for part in self._data_folder.contents()
        }
        return {words for _, found in self._searched.values() for words in found}

    def of(self, control: ft.BaseControl, name: str, value: Any) -> Any:
        """The value to give a control's property."""
        if self.in_inches or name not in _WORDED.get(type(control), ()):
            return value
        if isinstance(value, list):
            for span in value:
                self.apply(span)
        elif isinstance(value, str) and '"' in value:
            return reword(value, self._data_folder.settings.preferences.distances, self._own())
        return value

    def apply(self, part: object) -> None:
        """To a part of a screen that has just been built."""
        if self.in_inches or not isinstance(part, ft.BaseControl):
            return
        for name in _WORDED.get(type(part), ()):
            setattr(part, name, self.of(part, name, getattr(part, name)))
        for child in (getattr(part, "content", None), *getattr(part, "controls", ())):
            self.apply(child)
