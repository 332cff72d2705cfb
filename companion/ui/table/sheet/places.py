"""Which creeps and towers have a place on the sheet, and which of them are in view.

Within a step nothing moves: whatever leaves keeps its place, empty, and a newcomer goes at the end,
or in an empty place if the end is out of sight.
Each new step closes the gaps, and plans the sheet for what is left.
"""

from collections.abc import Callable, Mapping
from math import ceil

from companion.ui.table.sheet.model import Sheet
from companion.ui.table.sheet.plan import Load, Plan, steady_plan
from companion.ui.table.tower_list import TowerFace, TowerKey
from companion.ui.widgets.layout import Size

PAGE = 30  # beyond this many, creeps come a page at a time, which keeps a tap quick


class Places:
    """The sheet's rows and columns. `follow` must be called at the start of each refresh."""

    def __init__(
        self, sheet: Sheet, room: Size, scale: float, kept_free: Callable[[], float] = lambda: 0
    ) -> None:
        """`kept_free` gives a height at the foot of the room that something else needs."""
        self._sheet = sheet
        self._whole_room = room
        self._kept_free = kept_free
        self._scale = scale
        self._last_chosen = ""
        self.page = 0
        self.creeps: Mapping[int, str] = sheet.creeps()  # the ids of the living, by number
        self.faces: dict[str, TowerFace] = {}  # of the towers that still stand, by id
        self._lay_out_afresh()

    @property
    def _room(self) -> Size:
        return Size(self._whole_room.width, self._whole_room.height - self._kept_free())

    def _lay_out_afresh(self) -> None:
        self._step = self._sheet.step()
        self.numbers = sorted(self.creeps, key=self._order)
        self.towers = tuple(self._sheet.towers.keys())
        self.page = min(self.page, max(0, self.pages - 1))
        self._plan_afresh()

    def _order(self, number: int) -> tuple[bool, int]:
        return not self._sheet.goes_first(self.creeps[number]), number

    def _plan_afresh(self) -> None:
        sheet = self._sheet
        on_page = self.on_page()
        living = [self.creeps[number] for number in on_page if number in self.creeps]
        load = Load(
            creeps=len(on_page),
            ways=tuple(len(tower.ways) for tower in self.towers),
            toggles=max((len(sheet.face(creep).toggles) for creep in living), default=0),
            need_letters=sheet.need_letters,
        )
        self.plan = steady_plan(self._whole_room, load, self._scale, self._kept_free())

    def follow(self) -> tuple[Plan, tuple[TowerKey, ...]]:
        """Catch up with the game, and return all that the sheet is built from."""
        sheet = self._sheet
        self.creeps = sheet.creeps()
        towers = sheet.towers.keys()
        standing = {tower.id: tower for tower in towers}
        if sheet.step() != self._step or not self.numbers:
            self._lay_out_afresh()
        else:
            for number in sorted(self.creeps.keys() - set(self.numbers)):
                self._add_newcomer(number)
            self._follow_towers(standing)
        self.faces = {tower_id: sheet.towers.face(tower_id) for tower_id in standing}
        self._keep_a_tower_in_view()
        return self.plan, self.towers

    def _add_newcomer(self, number: int) -> None:
        end_is_in_sight = self.plan.height(len(self.numbers) + 1) <= self._room.height
        vacant = [place for place, held in enumerate(self.numbers) if held not in self.creeps]
        if vacant and not end_is_in_sight:
            self.numbers[vacant[0]] = number
        else:
            self.numbers.append(number)

    def _follow_towers(self, standing: dict[str, TowerKey]) -> None:
        """Make room for a tower that has been added or changed, as a correction may do."""
        placed = {tower.id: tower for tower in self.towers}
        towers = tuple((placed | standing).values())
        if towers != self.towers:
            self.towers = towers
            self._plan_afresh()

    def _keep_a_tower_in_view(self) -> None:
        """Turn to a tower that the game has just chosen, or to the first if none is in view."""
        in_view = self._sheet.in_view
        chosen = next((key for key, face in self.faces.items() if face.chosen), "")
        if chosen and chosen != self._last_chosen:
            in_view.set(chosen)
        self._last_chosen = chosen
        if self.tower_in_view() is None:
            ready = [key for key, face in self.faces.items() if not face.spent]
            in_view.set(next(iter(ready or self.faces), ""))

    def tower_in_view(self) -> TowerKey | None:
        tower_id = self._sheet.in_view()
        return next((tower for tower in self.towers if tower.id == tower_id), None)

    @property
    def pages(self) -> int:
        return ceil(len(self.numbers) / PAGE)

    def numbers_on(self, page: int) -> list[int]:
        return self.numbers[page * PAGE : (page + 1) * PAGE]

    def on_page(self) -> list[int]:
        """Return the numbers on the open page."""
        return self.numbers_on(self.page)

    def turn_to(self, page: int) -> None:
        self.page = page

    def spare_height(self) -> float:
        """Return how much of its room the sheet leaves empty."""
        return max(0, self._room.height - self.plan.height(len(self.on_page())))
