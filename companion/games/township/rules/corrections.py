"""What may be done at any moment: releasing beads, notes, and the game master's corrections."""

from companion.engine import limits
from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.abacus import OFFENCE, Abacus
from companion.engine.rules.events import Noted
from companion.engine.rules.play import require_within
from companion.engine.words import count
from . import actions
from .battle import name_winner
from .play import Play
from .state import PLAYERS, POSITIONS, Battle, Boost
from .turns import begin_turn

_MOST_IN_AN_ENDLESS_CELL = 999


def cell_limit(abacus: Abacus, row: int, category: int) -> int:
    """Return the most beads that a correction may put in this cell."""
    beads = abacus.at(row, category)
    free = abacus.free(row)
    if free is None:
        return max(beads, _MOST_IN_AN_ENDLESS_CELL)
    return beads + free


def release(play: Play, action: actions.Release) -> str:
    beads = play.beads_in(action.player, action.row, action.category)
    if not 1 <= action.count <= beads:
        raise Refused(f"That cell holds {count(beads, 'bead')}, so cannot release {action.count}.")
    play.slide(action.player, action.row, action.category, -action.count, "release")
    return f"Release {count(action.count, 'bead')}"


def note_position(play: Play, action: actions.NotePosition) -> str:
    """Note where a unit stands. Any unit that was noted at that position loses its note."""
    name = play.side(action.player).faction.unit(action.unit).name
    position = action.position
    if position is not None:
        require_within("A position", position, POSITIONS[0], POSITIONS[-1])
    for player in PLAYERS:
        noted = {role: at for role, at in play.side(player).positions.items() if at != position}
        if player == action.player:
            noted.pop(action.unit, None)
            if position is not None:
                noted[action.unit] = position
        play.change_side(player, positions=noted)
    if position is None:
        play.tell(Noted(text=f"{name} is at no noted position"))
    else:
        play.tell(Noted(text=f"{name} is at {position}"))
    return f"Position of {name}"


def sit_across(play: Play, action: actions.SitAcross) -> str:
    who = "Nobody" if action.player is None else play.side(action.player).name
    play.set(far=action.player)
    play.tell(Noted(text=f"{who} sits across the table"))
    return "Seating"


def colour_row(play: Play, action: actions.ColourRow) -> str:
    play.require_cell(action.row, OFFENCE)  # any category would do: only the row is in doubt
    colours = list(play.game.colours)
    old = colours[action.row - 1]
    colours[action.row - 1] = action.colour
    play.set(colours=tuple(colours))
    return play.corrected(f"the colour of row {action.row}", old, action.colour)


def correct_cell(play: Play, action: actions.CorrectCell) -> str:
    player = action.player
    row = action.row
    category = action.category
    old = play.beads_in(player, row, category)
    side = play.side(player)
    require_within("That cell", action.value, 0, cell_limit(side.abacus, row, category))
    label = play.corrected(f"row {row}, L{category} of {side.name}", old, action.value)
    play.slide(player, row, category, action.value - old, "correction")
    return label


def correct_kills(play: Play, action: actions.CorrectKills) -> str:
    side = play.side(action.player)
    require_within("The kills", action.value, 0, play.game.kills_to_win)
    play.change_side(action.player, kills=action.value)
    label = play.corrected(f"the kills of {side.name}", side.kills, action.value)
    name_winner(play)
    return label


def correct_life(play: Play, action: actions.CorrectLife) -> str:
    """Make a unit alive or dead, leaving the kill counts alone. The dead lose their boosts."""
    side = play.side(action.player)
    unit = action.unit
    dead = [role for role in side.dead if role != unit]
    if not action.alive:
        dead.append(unit)
    play.change_side(action.player, dead=tuple(dead))
    battle = play.game.battle
    if battle and not action.alive:
        lost_boosts = play.game.boosts(action.player, unit)
        boosts = tuple(boost for boost in battle.boosts if boost not in lost_boosts)
        play.set(battle=battle.replace(boosts=boosts))
    old = "dead" if unit in side.dead else "alive"
    new = "alive" if action.alive else "dead"
    return play.corrected(side.faction.unit(unit).name, old, new)


def correct_boost(play: Play, action: actions.CorrectBoost) -> str:
    game = play.game
    side = play.side(action.player)
    unit = action.unit
    if not game.battle:
        raise WrongPhase("Boosts exist only in a battle.")
    if unit == "spellcaster" or unit in side.dead:
        raise Refused("Only a living attacker or defender can be boosted.")
    replaced = [boost for boost in game.boosts(action.player, unit) if boost.stat == action.stat]
    boosts = [boost for boost in game.battle.boosts if boost not in replaced]
    if action.boosted:
        stat_in_use = "attack" if action.player == game.active else "defence"
        turn = game.turn if action.stat == stat_in_use else game.turn + 1
        boosts.append(Boost(player=action.player, unit=unit, stat=action.stat, turn=turn))
    play.set(battle=game.battle.replace(boosts=tuple(boosts)))
    old = "on" if replaced else "off"
    new = "on" if action.boosted else "off"
    return play.corrected(f"the {action.stat} boost on {side.faction.unit(unit).name}", old, new)


def _require_first_turn_begun(play: Play) -> None:
    if not play.game.turn:
        raise WrongPhase("The first turn has not begun.")


def _shifted_boosts(battle: Battle, turns: int) -> tuple[Boost, ...]:
    """Return the battle's boosts, each holding that many turns later."""
    return tuple(boost.replace(turn=boost.turn + turns) for boost in battle.boosts)


def correct_turn(play: Play, action: actions.CorrectTurn) -> str:
    """Renumber this turn, and with it the turns in which boosts hold."""
    _require_first_turn_begun(play)
    require_within("The turn", action.value, 1, limits.COUNTER)
    old = play.game.turn
    if battle := play.game.battle:
        play.set(battle=battle.replace(boosts=_shifted_boosts(battle, turns=action.value - old)))
    play.set(turn=action.value)
    return play.corrected("the turn", old, action.value)


def correct_active(play: Play, action: actions.CorrectActive) -> str:
    _require_first_turn_begun(play)
    game = play.game
    play.tell(Noted(text=f"Turn {game.turn} starts again, for {play.side(action.player).name}"))
    if battle := game.battle:
        # A boost must stay in a turn of the player for whom it can matter.
        boosts = battle.boosts if action.player == game.active else _shifted_boosts(battle, turns=1)
        play.set(battle=Battle(quiet=battle.quiet, boosts=boosts))
    begin_turn(play, action.player, game.turn)
    return "Start the turn again"
