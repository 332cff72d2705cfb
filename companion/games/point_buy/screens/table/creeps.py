"""What a creep's row shows before its cells: its health, its tags and its move."""

from companion.engine.distances import distance
from companion.ui.table.sheet.model import CreepFace, Move, Toggle
from companion.ui.table.tags import Tag
from ...rules import calculations
from ...rules.state import Creep
from ...rules.variants import flags
from ..wording import AURA_ICONS, creep_appearance, creep_tags
from . import row_buttons
from .selection import Selection

_ARRIVED: dict[flags.Errand, Move] = {
    "leak": Move("−1", ("life: it got through", "life")),
    "take": Move("Flag", ("it takes a flag", "takes it")),
    "steal": Move("−1", ("flag: it got away", "stolen")),
    "leave": Move("Gone", ("it leaves with no flag", "no flag")),
}
_DESTINATIONS: dict[flags.Errand, tuple[str, ...]] = {
    "leak": (),
    "take": ("to the nearest loose flag", "to a flag"),
    "steal": ("to the exit", "to exit"),
    "leave": ("to the exit", "to exit"),
}


def _move(selection: Selection, creep: Creep) -> Move:
    """Return how the creep moves: in this turn, or in the next once the shooting has begun."""
    game = selection.game
    if entered := selection.preview.entering.get(creep.id):
        return Move("New", (f"place it by {entered.parent}", "place it"))
    is_moving = game.phase == "enemy" and not game.question
    if creep.loses_turn:
        return Move(distance(0), ("loses its turn" if is_moving else "loses next turn", "stays"))
    inches = distance(calculations.move(game, creep).value)
    if not is_moving:
        return Move(inches, ("next move", "move"), is_notable=False)
    errand = flags.errand(game, creep)
    if creep.id in selection.arriving:
        return _ARRIVED[errand]
    if creep.heading and not creep.flag:
        clock = f"{creep.heading} o'clock"
        return Move(inches, (f"move at {clock}", clock, f"at {creep.heading}"))
    if game.rules.heading == "random" and not creep.flag:
        return Move(inches, ("roll d12 for direction", "roll d12", "d12"))
    return Move(inches, _DESTINATIONS[errand])


def _tags(selection: Selection, creep: Creep, toggles: tuple[Toggle, ...]) -> tuple[Tag, ...]:
    """Return the creep's side, where a new one goes, its own tags, and auras with no button."""
    game = selection.game
    tags = list(creep_tags(game, creep))
    if entered := selection.preview.entering.get(creep.id):
        _, where = entered.explains()
        tags.insert(0, Tag(str(where), short="", tone="gold"))
    if side := game.side(creep.lane):
        tags.insert(0, Tag(side[:12], short=side[:5]))
    on_buttons = {toggle.key for toggle in toggles}
    for aura in creep.auras:
        if aura not in on_buttons:
            tags.append(Tag(f"In {aura} aura", short="", tone="gold", picture=AURA_ICONS[aura]))
    return tuple(tags)


def face(selection: Selection, creep: Creep) -> CreepFace:
    """Return all that a creep's row shows."""
    game = selection.game
    profile = game.profile_of(creep)
    toggles = row_buttons.that_fit(selection, creep)
    return CreepFace(
        number=creep.number,
        name=profile.name,
        appearance=creep_appearance(game, creep),
        health=creep.health,
        most=profile.health,
        tags=_tags(selection, creep, toggles),
        move=_move(selection, creep),
        toggles=toggles,
        marked=creep.id in selection.caught or creep.id in selection.arrived,
    )
