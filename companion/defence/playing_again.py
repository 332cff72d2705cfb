"""Play again, for the people with whom a game ended.

If they are not those who began it, the opening is dealt afresh, as if they had all been there from
the start: the starting money, the heroes and their equal terms.
"""

from typing import Any

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.hero_events import HERO_EVENTS
from companion.defence.company import Company, best_worth
from companion.defence.play import DefencePlay, DefenceState
from companion.defence.purses import Paid
from companion.engine.money import Amount
from companion.engine.rules.state import Outcome
from companion.engine.words import fold

AnyCompany = Company[Any, Any]
AnyPlay = DefencePlay[Any, Any]


def with_players_of(
    company: AnyCompany, play: AnyPlay, opening: Outcome[Any], ended: Any
) -> Outcome[Any]:
    """Return an opening with the players with whom it `ended`. `play` is its working copy."""
    events = opening.events
    if company.seats(ended) != company.seats(opening.state):
        events = tuple(event for event in events if not isinstance(event, (Paid, *HERO_EVENTS)))
        _deal_afresh(company, play, ended)
    play.set(sitting_out=ended.sitting_out)
    seated = play.outcome(opening.label)
    return Outcome(seated.state, events + seated.events, opening.label)


def _deal_afresh(company: AnyCompany, play: AnyPlay, ended: DefenceState[Any]) -> None:
    start = play.game
    company.clear_table(play)
    at_the_start = company.seats(start)
    for key, name in company.seats(ended).items():
        if key in at_the_start:
            company.set_name(play, key, name)
        else:
            company.add_player(play, key, name)
    company.pay_start_again(play, start, _starting_purse(company, start))
    if heroes := _heroes(company, start, ended):
        company.heroes.start(play, heroes)


def _starting_purse(company: AnyCompany, start: DefenceState[Any]) -> Amount:
    """Return what each player was given, before anybody was paid to make up for a hero."""
    players = company.defenders(start)
    total = sum(company.money(start, player) for player in players)
    if start.heroes:
        total -= len(players) * best_worth(start) - company.heroes.worth_built(start)
    return total // len(players)


def _heroes(company: AnyCompany, start: DefenceState[Any], ended: DefenceState[Any]) -> list[Hero]:
    """Return the heroes as they were at the start, each under its player's latest name."""
    if not start.heroes:
        return []
    latest: dict[str, str] = {}
    for person in company.heroes.participants(ended):
        latest.setdefault(fold(person.began_as), person.name)
    present = [entrant.came_with.hero for entrant in start.heroes.entrants if entrant.came_with]
    return [
        hero.replace(player=latest.get(fold(hero.player), hero.player))
        for hero in (*present, *start.heroes.waiting)
    ]
