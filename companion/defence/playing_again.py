"""Play again, for the people with whom a game ended.

If they are not those who began it, the opening is dealt afresh, as if they had all been there from
the start: the starting money, the heroes and their equal terms.
"""

from typing import Any

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.hero_events import HERO_EVENTS
from companion.defence.play import DefencePlay, DefenceState
from companion.defence.player_changes import PlayerChanges, best_worth
from companion.defence.purses import Paid
from companion.engine.money import Amount
from companion.engine.rules.state import Outcome
from companion.engine.words import fold

AnyPlayerChanges = PlayerChanges[Any, Any]
AnyPlay = DefencePlay[Any, Any]


def with_players_of(
    rules: AnyPlayerChanges, play: AnyPlay, opening: Outcome[Any], ended: Any
) -> Outcome[Any]:
    """Return an opening with the players with whom it `ended`. `play` is its working copy."""
    events = opening.events
    if rules.seats(ended) != rules.seats(opening.state):
        events = tuple(event for event in events if not isinstance(event, (Paid, *HERO_EVENTS)))
        _deal_afresh(rules, play, ended)
    play.set(sitting_out=ended.sitting_out)
    seated = play.outcome(opening.label)
    return Outcome(seated.state, events + seated.events, opening.label)


def _deal_afresh(rules: AnyPlayerChanges, play: AnyPlay, ended: DefenceState[Any]) -> None:
    start = play.game
    rules.clear_table(play)
    at_the_start = rules.seats(start)
    for key, name in rules.seats(ended).items():
        if key in at_the_start:
            rules.set_name(play, key, name)
        else:
            rules.add_player(play, key, name)
    rules.pay_start_again(play, start, _starting_purse(rules, start))
    if heroes := _heroes(rules, start, ended):
        rules.heroes.start(play, heroes)


def _starting_purse(rules: AnyPlayerChanges, start: DefenceState[Any]) -> Amount:
    """Return what each player was given, before anybody was paid to make up for a hero."""
    players = rules.defenders(start)
    total = sum(rules.money(start, player) for player in players)
    if start.heroes:
        total -= len(players) * best_worth(start) - rules.heroes.worth_built(start)
    return total // len(players)


def _heroes(
    rules: AnyPlayerChanges, start: DefenceState[Any], ended: DefenceState[Any]
) -> list[Hero]:
    """Return the heroes as they were at the start, each under its player's latest name."""
    if not start.heroes:
        return []
    latest: dict[str, str] = {}
    for person in rules.heroes.participants(ended):
        latest.setdefault(fold(person.began_as), person.name)
    present = [entrant.came_with.hero for entrant in start.heroes.entrants if entrant.came_with]
    return [
        hero.replace(player=latest.get(fold(hero.player), hero.player))
        for hero in (*present, *start.heroes.waiting)
    ]
