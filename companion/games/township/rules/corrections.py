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
from .turns import begin

_MOST_IN_AN_ENDLESS_CELL = 999


def cell_limit(abacus: Abacus, row: int, category: int) -> int:
    held, free = abacus.at(row, category), abacus.free(row)
    return max(held, _MOST_IN_AN_ENDLESS_CELL) if free is None else held + free


def release(play: Play, action: actions.Release) -> str:
    held = play.held(action.player, action.row, action.category)
    if not 1 <= action.count <= held:
        raise Refused(f"That cell holds {count(held, 'bead')}, so cannot release {action.count}.")
    play.slide(action.player, action.row, action.category, -action.count, "release")
    return f"Release {count(action.count, 'bead')}"


def note_position(play: Play, action: actions.NotePosition) -> str:
    name, position = play.side(action.player).faction.unit(action.unit).name, action.position
    if position is not None:
        require_within("A position", position, POSITIONS[0], POSITIONS[-1])
    for player in PLAYERS:
        noted = {role: at for role, at in play.side(player).positions.items() if at != position}
        if player == action.player:
            noted.pop(action.unit, None)
            noted |= {action.unit: position} if position else {}
        play.change_side(player, positions=noted)
    play.tell(Noted(text=f"{name} is at {position or 'no noted position'}"))
    return f"Position of {name}"


def sit_across(play: Play, action: actions.SitAcross) -> str:
    who = "Nobody" if action.player is None else play.side(action.player).name
    play.set(far=action.player)
    play.tell(Noted(text=f"{who} sits across the table"))
    return "Seating"


def colour_row(play: Play, action: actions.ColourRow) -> str:
    play.held(PLAYERS[0], action.row, OFFENCE)
    colours = list(play.game.colours)
    old, colours[action.row - 1] = colours[action.row - 1], action.colour
    play.set(colours=tuple(colours))
    return play.corrected(f"the colour of row {action.row}", old, action.colour)


def cell(play: Play, action: actions.CorrectCell) -> str:
    player, row, category = action.player, action.row, action.category
    old, side = play.held(player, row, category), play.side(player)
    require_within("That cell", action.value, 0, cell_limit(side.abacus, row, category))
    label = play.corrected(f"row {row}, L{category} of {side.name}", old, action.value)
    play.slide(player, row, category, action.value - old, "correction")
    return label


def kills(play: Play, action: actions.CorrectKills) -> str:
    side = play.side(action.player)
    require_within("The kills", action.value, 0, play.game.kills_to_win)
    play.change_side(action.player, kills=action.value)
    label = play.corrected(f"the kills of {side.name}", side.kills, action.value)
    name_winner(play)
    return label


def life(play: Play, action: actions.CorrectLife) -> str:
    side, unit = play.side(action.player), action.unit
    others = tuple(role for role in side.dead if role != unit)
    play.change_side(action.player, dead=others if action.alive else (*others, unit))
    if (battle := play.game.battle) and not action.alive:
        own = play.game.boosts(action.player, unit)
        play.set(battle=battle.replace(boosts=tuple(b for b in battle.boosts if b not in own)))
    old, new = ("alive" if alive else "dead" for alive in (unit not in side.dead, action.alive))
    return play.corrected(side.faction.unit(unit).name, old, new)


def boost(play: Play, action: actions.CorrectBoost) -> str:
    game, side, unit = play.game, play.side(action.player), action.unit
    if not game.battle:
        raise WrongPhase("Boosts exist only in a battle.")
    if unit == "spellcaster" or unit in side.dead:
        raise Refused("Only a living attacker or defender can be boosted.")
    old = [b for b in game.boosts(action.player, unit) if b.stat == action.stat]
    boosts = [b for b in game.battle.boosts if b not in old]
    if action.boosted:
        matters_now = (action.player == game.active) == (action.stat == "attack")
        turn = game.turn + (not matters_now)
        boosts.append(Boost(player=action.player, unit=unit, stat=action.stat, turn=turn))
    play.set(battle=game.battle.replace(boosts=tuple(boosts)))
    was, now = ("on" if boosted else "off" for boosted in (old, action.boosted))
    return play.corrected(f"the {action.stat} boost on {side.faction.unit(unit).name}", was, now)


def _after_the_start(play: Play) -> None:
    if not play.game.turn:
        raise WrongPhase("The first turn has not begun.")


def _shifted(battle: Battle, turns: int) -> tuple[Boost, ...]:
    return tuple(boost.replace(turn=boost.turn + turns) for boost in battle.boosts)


def turn(play: Play, action: actions.CorrectTurn) -> str:
    _after_the_start(play)
    require_within("The turn", action.value, 1, limits.COUNTER)
    old, battle = play.game.turn, play.game.battle
    battle = battle and battle.replace(boosts=_shifted(battle, action.value - old))
    play.set(turn=action.value, battle=battle)
    return play.corrected("the turn", old, action.value)


def active(play: Play, action: actions.CorrectActive) -> str:
    _after_the_start(play)
    game = play.game
    play.tell(Noted(text=f"Turn {game.turn} starts again, for {play.side(action.player).name}"))
    if battle := game.battle:
        # A boost must stay in a turn of the player for whom it can matter.
        boosts = _shifted(battle, action.player != game.active)
        play.set(battle=Battle(quiet=battle.quiet, boosts=boosts))
    begin(play, action.player, game.turn)
    return "Start the turn again"
