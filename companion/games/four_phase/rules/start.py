"""A new game, from a roster, a scenario and the players' names."""

from collections.abc import Sequence

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import clean_name
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from companion.engine.words import fold
from ..content.profiles import KINDS, Kind, Roster
from ..content.scenario import Pack, Scenario
from . import turns, waves
from .heroes import HEROES
from .play import Play
from .state import Game, Plan, Player


def make_plan(roster: Roster, scenario: Scenario) -> Plan:
    """Return the plan of a scenario, or raise `BadInput` if this roster cannot play it."""
    scenario.check(roster)
    profiles = {kind: scenario.chosen(roster, kind) for kind in KINDS}
    profiles["monsters"] = scenario.rolled_from(
        roster, lambda key: roster.monsters[key].models != 0
    )
    if not profiles["monsters"]:
        raise BadInput("The roster has no monsters. A game needs at least one.")
    if not (profiles["towers"] or profiles["traps"]):
        raise BadInput("The roster has no towers or traps. A game needs at least one.")
    kinds_owned = {kind for kind in KINDS if _owns_any(roster, kind, profiles[kind])}
    if "monsters" not in kinds_owned:
        raise BadInput("No monster has a miniature. A game needs at least one.")
    if kinds_owned.isdisjoint({"towers", "traps"}):
        raise BadInput("No tower or trap has a miniature. A game needs at least one.")
    return Plan(
        profiles=profiles,
        income=scenario.income,
        scale=scenario.scale,
        waves=scenario.waves[: scenario.last_wave],
        wave_names=scenario.wave_names[: scenario.last_wave],
        last_wave=scenario.last_wave,
    )


def _owns_any(roster: Roster, kind: Kind, keys: Sequence[str]) -> bool:
    """Return whether any of these profiles has a miniature."""
    return any(roster.of(kind)[key].models != 0 for key in keys)


def new_game(
    roster: Roster,
    scenario: Scenario,
    *,
    seed: int,
    app_dice: bool,
    players: Sequence[str] = ("Player 1",),
) -> Outcome[Game]:
    """Start a game, with the starting gold paid and the first wave on the table."""
    names = [clean_name(name) for name in players]
    if not 1 <= len(names) <= limits.PLAYERS:
        raise BadInput(f"A game has from 1 to {limits.PLAYERS} players.")
    if len({fold(name) for name in names}) < len(names):
        raise BadInput("Two players have the same name.")
    game = Game(
        roster=Roster.model_validate({kind: roster.of(kind) for kind in KINDS}),
        plan=make_plan(roster, scenario),
        rules=scenario.rules,
        map=scenario.map,
        dice=Dice(seed=seed, thrown={}),
        app_dice=app_dice,
        players={f"player-{number}": Player(name=name) for number, name in enumerate(names, 1)},
        lives=scenario.lives,
        starting_lives=scenario.lives,
    )
    play = Play(game)
    for player in sorted(game.players):
        play.pay(player, scenario.gold, "start")
    if scenario.heroes:
        HEROES.start(play, scenario.heroes)
    play.set(coming=waves.draw(play))
    waves.place_next(play)
    if scenario.rules.first_round == "skip":
        turns.begin(play, "movement")
    return play.outcome("Start game")


def begin(
    roster: Roster, scenario: Scenario, players: Sequence[str], seed: int, app_dice: bool
) -> Outcome[Game]:
    """Return a new game for these players, which records who takes part."""
    opening = new_game(roster, scenario, seed=seed, app_dice=app_dice, players=players)
    return opening._replace(state=HEROES.with_register(opening.state))


def pack_of(game: Game, name: str) -> Pack:
    """Return the profiles, set waves and map of a game in progress as a pack, for printing."""
    plan = game.plan
    scenario = Scenario(
        name=name,
        waves=plan.waves,
        wave_names=plan.wave_names,
        monsters=plan.profiles["monsters"],
        map=game.map,
    )
    return Pack(name=name, **dict(game.roster), scenarios={"game": scenario})
