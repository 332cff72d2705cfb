"""A file that is being previewed, and all that the user has said about it.

What the user says are the "corrections". They are kept as a draft that belongs to the file's
contents, so they come back when the same list is previewed again. The file is read afresh after
each, and a line is known by its "place", such as "row 7".
"""

import asyncio
from collections import Counter
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import Any

from companion.defence.arrivals.suggesting import with_roles
from companion.defence.definition import as_defence
from companion.engine import limits
from companion.engine.content.miniatures import RoleId
from companion.engine.content.packs import BasePack
from companion.engine.content.roles import ROLES, Side
from companion.engine.errors import BadInput
from companion.engine.model import Frozen
from companion.engine.sheets.results import BareNumbers, LineChoice, LineResult
from companion.exchange import formats
from companion.exchange.formats import Preview
from companion.exchange.rosters import RosterChoices
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Var


class Corrections(Frozen):
    """What the user has said about a list. `RosterChoices` explains all but the last two."""

    game: str = ""
    meanings: dict[str, str] = {}
    bare_numbers: BareNumbers = ""
    lines: dict[str, LineChoice] = {}
    roles: dict[str, RoleId] = {}  # by place
    sentries: dict[str, int] = {}  # how many of a unit of monsters defend instead, by place


class ListReading:
    """The latest reading of one file, and the ways to correct it."""

    def __init__(
        self,
        device: Device,
        name: str,
        data: bytes | str,
        choices: RosterChoices,
        **also_kept: Var[Any],
    ) -> None:
        """`choices` are the screen's own. `also_kept` are its other values for the draft."""
        self.device = device
        self.choices = choices._replace(skips_unclear=True)
        self.corrections = Var(Corrections())
        self.draft = DialogDraftKeeper(
            device, "preview", _fingerprint(data), corrections=self.corrections, **also_kept
        )
        self._read_file = partial(formats.preview, device.games, name, data)
        self._reading = asyncio.Lock()
        self._last_read_with: Corrections | None = None

        # What the latest reading came to.
        self.readings = 0  # how many there have been
        self.preview = Preview(BadInput())  # a placeholder until the first
        self.lines: dict[str, LineResult] = {}  # by place, in the file's order
        self._lines_for_profile: Counter[tuple[str, str]] = Counter()  # by kind and id
        self.awaits_an_answer = False  # to whether its bare numbers are counts or prices
        self.pack: BasePack | None = None  # None if the file is refused, or awaits an answer
        self.remarks: list[str] = []  # its warnings, or why it is refused

    async def read(self) -> None:
        """Bring the reading up to date. Corrections that come meanwhile are read together."""
        async with self._reading:
            corrections = self.corrections()
            if corrections == self._last_read_with:
                return
            choices = self.choices._replace(
                game=corrections.game,
                meanings=corrections.meanings,
                bare_numbers=corrections.bare_numbers,
                lines=corrections.lines,
            )
            preview = await self.device.services.background(partial(self._read_file, choices))
            self._last_read_with = corrections
            self._take(preview, corrections)

    def _take(self, preview: Preview, corrections: Corrections) -> None:
        self.readings += 1
        self.preview = preview
        self.lines = {line.place: line for line in preview.lines}
        self._lines_for_profile = Counter((line.kind, line.key) for line in preview.lines)
        self.pack = None
        self.remarks = []
        has_bare_numbers = any(line.has_bare_number for line in preview.lines)
        self.awaits_an_answer = has_bare_numbers and not corrections.bare_numbers
        if self.awaits_an_answer:
            return
        if isinstance(preview.outcome, BadInput):
            self.remarks = str(preview.outcome).splitlines()
            return
        pack, warnings = preview.outcome
        if corrections.roles:
            game = as_defence(self.device.games[pack.game])
            pack = with_roles(game, pack, preview.lines, corrections.roles)
        self.pack = pack
        self.remarks = [as_sentence(warning) for warning in warnings]

    @property
    def shows_lines(self) -> bool:
        """Whether there are lines to show. They wait for the answer about bare numbers."""
        return bool(self.lines) and not self.awaits_an_answer

    @property
    def why_nothing_comes(self) -> str:
        """The sentence that heads a preview with nothing to import."""
        return "One question first." if self.awaits_an_answer else "Nothing has changed."

    async def _correct(self, **changes: Any) -> None:
        self.corrections.set(self.corrections().replace(**changes))
        await self.read()

    async def choose_game(self, game: str) -> None:
        await self._correct(game=game, meanings={})

    async def explain_column(self, heading: str, field: str) -> None:
        """Take the column with this heading to hold this field."""
        meanings = {**self.corrections().meanings, heading: field}
        await self._correct(game=self.preview.game, meanings=meanings)

    async def explain_numbers(self, meaning: BareNumbers) -> None:
        await self._correct(bare_numbers=meaning)

    def choice_for(self, place: str) -> LineChoice:
        """Return what the user has said of a line."""
        return self.corrections().lines.get(place, LineChoice())

    def _lines_saying(self, places: Iterable[str], **fields: Any) -> dict[str, LineChoice]:
        """Return every line's choice, once these fields have been set for these lines."""
        changed = {place: self.choice_for(place)._replace(**fields) for place in places}
        return self.corrections().lines | changed

    async def keep(self, places: Iterable[str], keep: bool) -> None:
        await self._correct(lines=self._lines_saying(places, keep=keep))

    async def rename(self, place: str, name: str) -> None:
        """Give a line a name, and so keep it. A blank name leaves the line its own."""
        await self._correct(lines=self._lines_saying([place], name=name.strip(), keep=True))

    async def recount(self, place: str, models: int | None) -> None:
        await self._correct(lines=self._lines_saying([place], models=models, keep=True))

    async def choose_sides(self, sides: dict[str, Side]) -> None:
        """Put lines, given by place, on their sides. One that changes side loses its role."""
        lines = dict(self.corrections().lines)
        roles = dict(self.corrections().roles)
        for place, side in sides.items():
            lines[place] = self.choice_for(place)._replace(side=side, keep=True)
            if place in roles and ROLES[roles[place]].side != side:
                del roles[place]
        await self._correct(lines=lines, roles=roles)

    async def post_sentries(self, sentries: dict[str, int]) -> None:
        """Set how many of each unit defend, by the place of its first line."""
        await self._correct(sentries=sentries)

    async def choose_role(self, places: list[str], role: str | None) -> None:
        """Give lines a role and its side. With None, they go back to what the list says."""
        roles = dict(self.corrections().roles)
        lines = self.corrections().lines
        if role is None:
            for place in places:
                roles.pop(place, None)
        else:
            roles.update(dict.fromkeys(places, role))
            lines = self._lines_saying(places, side=ROLES[role].side, keep=True)
        await self._correct(lines=lines, roles=roles)

    def is_repeated(self, line: LineResult) -> bool:
        """Return whether other lines add up with this one, which makes a profile."""
        return self._lines_for_profile[line.kind, line.key] > 1

    def with_repeats(self, places: Iterable[str]) -> list[str]:
        """Return these places, and those of the lines that add up with them."""
        given = set(places)
        profiles = {(self.lines[place].kind, self.lines[place].key) for place in given}
        return [
            line.place
            for line in self.lines.values()
            if line.place in given or (line.key and (line.kind, line.key) in profiles)
        ]


def as_sentence(phrase: str) -> str:
    """Return one of the reader's phrases with a capital letter."""
    return phrase[:1].upper() + phrase[1:]


def _fingerprint(data: bytes | str) -> str:
    """Return a short text that tells one list's contents from another's."""
    contents = data.encode(errors="replace") if isinstance(data, str) else data
    return sha256(contents[: limits.FILE_BYTES]).hexdigest()[:16]
