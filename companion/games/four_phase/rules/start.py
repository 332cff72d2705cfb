"""A new game, from a roster, a scenario and the players' names."""

from collections.abc import Sequence

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import clean_name
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from ..content.profiles import KINDS, Roster
from ..content.scenario import Pack, Scenario
from . import turns, waves
from .play import Play
from .state import Game, Plan, Player


def make_plan(roster: Roster, scenario: Scenario) -> Plan:
    scenario.check(roster)
    profiles = {kind: scenario.chosen(roster, kind) for kind in KINDS}
    profiles["monsters"] = scenario.rolled_from(roster, lambda k: roster.monsters[k].models != 0)
    if not profiles["monsters"]:
        raise BadInput("The roster has no monsters. A game needs at least one.")
    if not (profiles["towers"] or profiles["traps"]):
        raise BadInput("The roster has no towers or traps. A game needs at least one.")
    owned = {k for k, keys in profiles.items() for key in keys if roster.of(k)[key].models != 0}
    if "monsters" not in owned:
        raise BadInput("No monster has a miniature. A game needs at least one.")
    if not owned & {"towers", "traps"}:
        raise BadInput("No tower or trap has a miniature. A game needs at least one.")
    return Plan(
        profiles=profiles,
        income=scenario.income,
        scale=scenario.scale,
        waves=scenario.waves[: scenario.last_wave],
        last_wave=scenario.last_wave,
    )


def new_game(
    roster: Roster,
    scenario: Scenario,
    *,
    seed: int,
    app_dice: bool,
    players: Sequence[str] = ("Player 1",),
) -> Outcome[Game]:
    names = [clean_name(name) for name in players]
    if not 1 <= len(names) <= limits.PLAYERS:
        raise BadInput(f"A game has from 1 to {limits.PLAYERS} players.")
    if len(set(names)) < len(names):
        raise BadInput("Two players have the same name.")
    play = Play(
        Game(
            roster=Roster.model_validate({kind: roster.of(kind) for kind in KINDS}),
            plan=make_plan(roster, scenario),
            rules=scenario.rules,
            terrain=scenario.terrain,
            dice=Dice(seed=seed, thrown={}),
            app_dice=app_dice,
            players={f"player-{n}": Player(name=name) for n, name in enumerate(names, 1)},
            lives=scenario.lives,
            starting_lives=scenario.lives,
        )
    )
    for player in sorted(play.game.players):
        play.pay(player, scenario.gold, "start")
    play.set(coming=waves.draw(play))
    waves.place_next(play)
    if scenario.rules.first_round == "skip":
        turns.begin(play, "movement")
    return play.outcome("Start game")


def pack_of(game: Game, name: str) -> Pack:
    """A game in progress, as something to print."""
    plan = game.plan
    scenario = Scenario(name=name, waves=plan.waves, monsters=plan.profiles["monsters"])
    return Pack(name=name, **dict(game.roster), scenarios={"game": scenario})
