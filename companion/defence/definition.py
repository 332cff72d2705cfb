"""What a tower defence declares beyond any other game: its roles, odds and simulation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from companion.defence import playing_again
from companion.defence.box.outfitting import Outfitting
from companion.defence.campaign.heroes import HeroRules
from companion.defence.forecasting import LENGTHS, Course, Simulation
from companion.defence.maps.geometry import Size
from companion.defence.maps.model import USUAL_TABLE
from companion.defence.player_changes import PlayerChanges
from companion.defence.roller.rolling import Rolling
from companion.defence.scenario import scenario_map
from companion.defence.tuning import Scenario, Tuning
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.definition import AnyGame, GameDefinition, Games, Pack
from companion.engine.errors import BadInput
from companion.engine.odds import Grid
from companion.engine.rules.state import Outcome, State


@dataclass(frozen=True, kw_only=True)
class DefenceDefinition(GameDefinition[State, Pack], Generic[State, Pack, Scenario]):
    """A tower defence's definition, with what the forecasts and the wave roller need of it.

    `State`, `Pack` and `Scenario` are type variables, for the game's own classes.
    """

    scenario_type: type[Scenario]
    roles: Mapping[str, Any]  # the usual `MiniatureProfile` for each role in `engine.content.roles`
    outfitting: Outfitting[Pack]  # how My miniatures turns a role and gear into a profile
    # Every tower's odds against every creep, under a scenario's house rules if one is given.
    grid: Callable[[Pack, Scenario | None], Grid]
    simulation: Callable[[Pack, Scenario, Course], Simulation]
    tuning: Tuning[Pack, Scenario]  # how Make me a game builds and adjusts a scenario
    rolling: Rolling  # how the wave roller describes and starts a wave
    heroes: HeroRules[Any, Any, Any]
    player_changes: PlayerChanges[Any, Any]  # the rules by which people come and go
    # Starts a campaign's game from a pack, a scenario, the players' names, a seed, and whether the
    # app rolls. Its state records who took part, even if nobody has a hero yet.
    begin: Callable[[Pack, Scenario, Sequence[str], int, bool], Outcome[State]]
    # Returns how many play a scenario, in a game whose set-up may change that.
    players: Callable[[Scenario], int] = lambda _: 1

    def with_players_of(self, opening: Outcome[State], ended: State) -> Outcome[State]:
        """Return a game's opening with the players with whom it ended, to be played again."""
        play = self.rules.play_type(opening.state)
        return playing_again.with_players_of(self.player_changes, play, opening, ended)

    def course(self, scenario: Scenario, table: Size = USUAL_TABLE) -> Course:
        """Return the course of a scenario's own map, or else of the usual layout for this table."""
        return self.lane(scenario).replace(map=scenario_map(scenario, table))

    def lane(self, scenario: Scenario) -> Course:
        """Return a straight lane for a scenario, as long as the route on its map if it has one."""
        lane = Course(players=self.players(scenario))
        if scenario.map:
            _, longest = LENGTHS
            return lane.replace(length=min(longest, scenario.map.route_inches))
        return lane

    def role_with_stats_of(self, profile: MiniatureProfile) -> str | None:
        """Return the role whose usual stats this profile has, or None if no role has its stats."""
        for role, usual in self.roles.items():
            if _has_stats_of(profile, usual):
                return role
        return None

    def is_refined(self, profile: MiniatureProfile) -> bool:
        """Say whether a profile's stats differ from those that its role and gear give."""
        if profile.role is None:
            return True
        return not _has_stats_of(profile, self.outfitting.profile(profile.as_miniature()))


def _has_stats_of(profile: MiniatureProfile, usual: MiniatureProfile) -> bool:
    if type(usual) is not type(profile):
        return False
    return _stats(profile.with_stats_of(usual)) == _stats(profile)


def _stats(profile: MiniatureProfile) -> object:
    """Return what a profile does in play, to which a weapon's name makes no difference."""
    return profile.model_dump(exclude={"weapon_names"})


AnyDefence = DefenceDefinition[Any, Any, Any]


def defences(games: Games) -> list[AnyDefence]:
    return [game for game in games if isinstance(game, DefenceDefinition)]


def as_defence(game: AnyGame) -> AnyDefence:
    """Return the game as a tower defence, or refuse it if it is none."""
    if not isinstance(game, DefenceDefinition):
        raise BadInput(f"only a tower defence can be forecast, and this is {game.title}")
    return game
