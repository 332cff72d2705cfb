"""A Four-Phase scenario, made ready to be played many times.

Waves overlap, so there is no moment between two of them. The position after a wave has the game as
it stands shortly before the next is placed, and the trial of playing it out with no further wave.
"""

from companion.defence.forecasting import Course, PlayingOn, Position, Simulation, goal_of_holding
from companion.defence.ground.board import FILE_GAP
from companion.defence.shopping import Shopper
from companion.engine.distances import distance
from companion.engine.numbering import seating
from ..content.profiles import BUILDINGS, LONGEST_RUN
from ..content.scenario import Pack, Scenario
from ..rules import waves as wave_rules
from ..rules.play import Play
from ..rules.start import new_game
from ..rules.state import Game, Plan
from .buyer import buyer_for
from .player import Player, opening, taken_over


def simulation(
    pack: Pack, scenario: Scenario, course: Course, shopper: Shopper[Game] | None = None
) -> Simulation:
    """Return the scenario as a simulation. A `shopper` takes the place of the usual buyer."""
    waves = scenario.last_wave or course.horizon
    bounded = scenario.replace(wave_limit=waves)
    names = seating(scenario.players, course.players)  # by which their heroes know them

    def start(seed: int) -> Game:
        return new_game(pack, bounded, seed=seed, app_dice=True, players=names).state

    sample = start(0)
    ground = course.ground()
    buyer = shopper or buyer_for(sample, ground, waves)

    def begin(seed: int) -> Position:
        return opening(start(seed), ground)

    def adopt(game: Game, seed: int) -> Position:
        return taken_over(game.replace(plan=sample.plan), ground, seed)

    def play_on(position: Position, wave: int) -> PlayingOn:
        if position.game.plan != sample.plan:
            if position.game.turn > 1 or position.board.spots:
                position = position._replace(game=_with_plan(position.game, sample.plan))
            else:
                # Nothing has been played, and a new game has its first wave on the table.
                position = begin(position.game.dice.seed)
        if wave >= waves:
            return (yield from Player(position, buyer).play())
        paused = yield from Player(position, buyer).play(last_wave=wave)
        if not (paused.game.monsters or paused.game.held_over):
            return paused
        played_out = yield from Player(_without_further_waves(paused), buyer).play()
        return paused._replace(trial=played_out.trial)

    goal = goal_of_holding(waves, endless=not scenario.last_wave)
    if course.players > 1:
        goal = f"{goal} with {course.players} players"
    on_sale = (pack.of(kind)[key].name for kind in BUILDINGS for key in sample.plan.profiles[kind])
    return Simulation(
        begin=begin,
        adopt=adopt,
        play_on=play_on,
        waves=waves,
        goal=goal,
        towers=list(dict.fromkeys(on_sale)),
        assumptions=_assumptions(on_map=bool(course.map)),
        endless=not scenario.last_wave,
        creep_word="monster",
    )


def _with_plan(game: Game, plan: Plan) -> Game:
    """Return a game with another plan, from which the coming wave is drawn if it differs there."""
    coming = slice(game.wave, game.wave + 1)
    play = Play(game.replace(plan=plan))
    if game.plan.waves[coming] != plan.waves[coming]:
        wave_rules.draw_next(play)
    return play.game


def _without_further_waves(position: Position) -> Position:
    """Return the position as it would be if the latest wave were the last."""
    game: Game = position.game
    plan = game.plan.replace(last_wave=game.wave)
    return position._replace(game=game.replace(plan=plan, coming=game.coming[: game.held_over]))


def _assumptions(on_map: bool) -> list[str]:
    assumptions = [
        "The automatic player builds in an order that seems best against this scenario's monsters,"
        " with other favourites from game to game, and never sells. It shoots the monster nearest"
        " the exit, but poisons or slows one that is not yet affected.",
        f"A wave starts in single file, {distance(FILE_GAP)} apart. A gate stands where it holds"
        " monsters under the most fire, and a one-use trap takes a straight stretch of up to"
        f" {distance(LONGEST_RUN)}.",
        "Waves overlap, so a lost life is put down to the wave that brought the monster.",
    ]
    if not on_map:
        assumptions.append("Splash reaches along the lane.")
    return assumptions
