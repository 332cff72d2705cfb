"""The order of a turn. A step in which nothing could happen is passed over."""

from companion.defence import markers
from companion.defence.campaign.claims import is_hero
from . import actions, attacks, buildings, calculations, dice, monsters, waves
from .events import CounterMoved, PhaseBegan
from .play import Play
from .state import PHASES, Game, Step

_END_LABELS: dict[Step, str] = {
    "building": "End building",
    "poison": "End poison rolls",
    "resistance": "End resistance rolls",
    "movement": "End movement",
    "combat": "End combat",
}
_APP_ROLL_LABELS: dict[Step, str] = {
    "poison": "Roll all poison",
    "resistance": "Roll all resistance",
}


def step_label(game: Game) -> str:
    """Return what moving on from this step does, as the label of a button or for undo."""
    if game.step == "end":
        return f"Start turn {game.turn + 1}"
    if game.app_dice and game.step in _APP_ROLL_LABELS:
        return _APP_ROLL_LABELS[game.step]
    return _END_LABELS[game.step]


def _next_step(game: Game) -> Step:
    """Return the next step in which something could happen."""
    if game.step == "end":
        return "building"
    if not game.monsters or game.step == "combat":
        return "end"
    if game.step == "building" and monsters.poison_due(game):
        return "poison"
    if game.step in ("building", "poison") and monsters.resistance_due(game):
        return "resistance"
    if game.step != "movement":
        return "movement"
    has_tower = any(building.kind == "towers" for building in game.buildings.values())
    return "combat" if has_tower else "end"


def building_is_idle(game: Game) -> bool:
    """Return whether the Building phase has nothing to buy, to sell or to read."""
    if game.counter == 1 or not game.monsters:
        return False  # it tells of the wave that has just come, or of the next
    may_sell = game.rules.selling != "never" and any(
        not is_hero(game, key) for key in game.buildings
    )
    return not (may_sell or calculations.can_buy_anything(game))


def _real_rolls_come_next(game: Game) -> bool:
    """Return whether the players themselves roll for poison or resistance after this step."""
    return not game.app_dice and _next_step(game) in ("poison", "resistance")


def move_on(play: Play, _: actions.MoveOn) -> str:
    game = play.game
    if game.app_dice and game.step == "poison":
        monsters.roll_poison(play)
    if game.app_dice and game.step == "resistance":
        monsters.roll_resistance(play)
    _clear_up_step(play)
    dice.end_step(play)
    if not waves.cleared(play.game):
        begin(play, _next_step(play.game))
    return step_label(game)


def _clear_up_step(play: Play) -> None:
    """Forget what counts for one step only, and take off the one-use traps that have fired."""
    reloaded = {}
    for building in play.game.buildings_in_order():
        if not building.has_fired:
            continue
        if attacks.fires_once(play.game, building):
            buildings.take_off(play, building, "spent")
        else:
            reloaded[building.id] = building.reloaded()
    game = play.game
    rested = {
        key: monster.replace(acted=False, pace=None)
        for key, monster in game.monsters.items()
        if monster.acted or monster.pace is not None
    }
    if reloaded or rested:
        play.set(buildings=game.buildings | reloaded, monsters=game.monsters | rested)


def begin(play: Play, step: Step) -> None:
    """Begin a step, and do what happens at its start. Building begins a new turn."""
    before = play.game
    if step == "building":
        # `freed` holds back the numbers of monsters that have left. A new turn may reuse them.
        play.set(step=step, turn=before.turn + 1, freed=())
    else:
        play.set(step=step)
    if play.logged and PHASES[step] != PHASES[before.step]:
        play.tell(PhaseBegan(turn=play.game.turn, wave=before.wave, phase=PHASES[step]))
    if step == "building":
        markers.count_down(play)
        for player in sorted(before.players):
            play.pay(player, before.plan.income, "income")
        # A tap that was meant to end Building must not end the rolls in its place, unmade.
        if building_is_idle(play.game) and not _real_rolls_come_next(play.game):
            begin(play, _next_step(play.game))
    elif step == "movement":
        monsters.begin_movement(play)
    elif step == "end":
        _end_turn(play)


def _end_turn(play: Play) -> None:
    """Move the turn counter, place any wave that is due, and give towers their earned levels.

    If that leaves the players nothing to read or to do, the next turn begins at once.
    """
    events_before = len(play.events)
    wave_is_due = play.game.counter >= play.game.rules.interval
    play.set(counter=1 if wave_is_due else play.game.counter + 1)
    play.tell(CounterMoved(counter=play.game.counter))
    if wave_is_due:
        waves.place_next(play)
    buildings.earn_levels(play)
    new_events = play.events[events_before:]
    if not any(event.notice() or event.explains() for event in new_events):
        begin(play, "building")
