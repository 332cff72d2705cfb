"""How a campaign stands, as its games are played, undone, deleted and restored."""

import random

import pytest

from companion.analysis.campaigns import new_campaign
from companion.defence.campaign.standing import PlayedGame, standing
from companion.engine.rules.player_changes import JoinGame, RenamePlayer, TakeOver
from tests.support.heroes import ADA, BO, DEFENCES, EVENING, hero

PEOPLE = ("Ada", "Bo", "Cy", "Di")


class Club:
    """A campaign of four evenings, whose games are set up with no play."""

    def __init__(self, defence):
        self.defence = defence
        asked = {"evenings": 4, "difficulty": "normal", "seed": 1}
        self.campaign = new_campaign(
            defence.game, defence.pack, id=EVENING.campaign, name="M", collection="box", **asked
        )

    def evening(self, number, result=None, heroes=(), **kills):
        """Return a game in which each of those named has built a cannon, with so many kills."""
        at = self.defence.begin(*heroes, players=tuple(kills))
        for player, made in zip(sorted(at.game.players), kills.values(), strict=True):
            self.defence.build(at, "cannon", player, made)
            scorer = at.game.players[player].replace(kills=made)
            at.game = at.game.replace(players={**at.game.players, player: scorer})
        at.game = at.game.replace(evening=EVENING.replace(number=number), result=result)
        return at

    def standing(self, *positions):
        """Return the standing of these games, of which the last was played last."""
        games = [PlayedGame(f"game-{time}", time, at.game) for time, at in enumerate(positions, 1)]
        return standing(self.defence.game, self.campaign, games)


@pytest.fixture(params=DEFENCES)
def club(request):
    return Club(DEFENCES[request.param])


def statuses(stands):
    return [evening.status for evening in stands.evenings]


def board(stands):
    return [(honour.name, honour.evenings, honour.kills) for honour in stands.honours]


def test_a_new_campaign_begins_with_its_first_chapter(club):
    stands = club.standing()
    assert statuses(stands) == ["to come"] * 4
    assert (stands.next.number, stands.next.after) == (1, None)
    assert stands.next.story == club.campaign.chapters[0].story
    assert (stands.honours, stands.latest, stands.ending) == ((), None, "")


def test_one_who_is_absent_keeps_their_hero_and_gains_no_evening(club):
    first = club.evening(1, "victory", Ada=3, Bo=5, Cy=9)
    heroes = [honour.kept.hero for honour in club.standing(first).honours]
    stands = club.standing(first, club.evening(2, "defeat", heroes, ADA=1, Bo=0))
    assert statuses(stands) == ["won", "lost", "to come", "to come"]
    assert board(stands) == [("Cy", 1, 9), ("Bo", 2, 5), ("ADA", 2, 4)]
    assert stands.honour_of("cy").kept.hero == hero("Cy", "cannon", "Cy's Cannon", kills=9)
    assert stands.latest.players == ("ADA", "Bo")
    assert (stands.next.number, stands.next.after) == (3, "defeat")


def test_a_game_in_play_counts_kills_but_makes_no_hero_yet(club):
    stands = club.standing(club.evening(1, None, [hero("Bo")], Ada=3, Bo=1))
    assert stands.next is None and board(stands) == [("Ada", 1, 3), ("Bo", 1, 1)]
    assert stands.honour_of("Ada").kept is None
    assert stands.honour_of("Bo").kept.hero.name == "Old Faithful"


def test_a_result_that_is_undone_after_the_next_evening_began_leaves_that_as_it_was(club):
    second = club.evening(2, "victory", Ada=1)
    second.game = second.game.replace(evening=second.game.evening.replace(after="victory"))
    stands = club.standing(second, club.evening(1, None, Ada=1, Cy=2))
    assert statuses(stands) == ["in play", "won", "to come", "to come"]
    assert stands.evenings[1].evening.after == "victory" and stands.next.number == 3
    assert stands.honour_of("Cy").kept


def test_playing_on_does_not_take_a_result_back(club):
    stands = club.standing(club.evening(1, "defeat", Ada=1).play(club.defence.play_on()))
    assert statuses(stands)[0] == "lost" and stands.next.after == "defeat"


def test_a_hero_outlives_the_deleted_game_in_which_it_was_kept(club):
    stands = club.standing(club.evening(2, "victory", [hero("Cy", kills=7)], Ada=1))
    assert statuses(stands)[:2] == ["deleted", "won"]
    assert board(stands) == [("Ada", 1, 1), ("Cy", 0, 0)]
    assert stands.honour_of("Cy").kept.hero == hero("Cy", kills=7)


def test_a_renamed_player_keeps_their_record_and_a_stand_in_has_their_own(club):
    first = club.evening(1, "victory", Ada=3, Bo=5)
    second = club.evening(2, None, Ada=1, Bo=2).play(
        RenamePlayer(player=ADA, name="Ada L"), TakeOver(player=BO, name="Cy"), JoinGame(name="Di")
    )
    stands = club.standing(first, second)
    assert board(stands) == [("Bo", 2, 7), ("Ada L", 2, 4), ("Cy", 1, 0), ("Di", 1, 0)]
    assert stands.honour_of("Ada L").kept.hero.player == "Ada L"


def test_the_last_evening_decides_the_campaign(club):
    results = ("victory", "defeat", "victory", "defeat")
    games = [club.evening(number, result, Ada=1) for number, result in enumerate(results, 1)]
    whole = club.standing(*games)
    assert whole.next is None
    assert whole.ending.endswith("the campaign is lost. You won 2 of its 4 evenings.")
    alone = club.standing(club.evening(4, "victory", Ada=1)).ending
    assert "the campaign is won. You won 1 of the 1 evening" in alone


def test_games_of_no_evening_of_this_campaign_are_ignored(club):
    strangers = [club.evening(number, "victory", Ada=1) for number in (1, 1, 5)]
    strangers[0].game = strangers[0].game.replace(evening=None)
    strangers[1].game = strangers[1].game.replace(evening=EVENING.replace(campaign="other"))
    assert club.standing(*strangers) == club.standing()


def test_any_set_of_games_gives_a_true_standing_in_any_order(club):
    chance = random.Random(1)
    shelf = []  # each game, with the facts from which it was made
    for time in range(16):
        number = chance.randint(1, 4)
        result = chance.choice(["victory", "defeat", None])
        kills = {name: chance.randint(0, 9) for name in chance.sample(PEOPLE, chance.randint(1, 3))}
        at = club.evening(number, result, **kills)
        if result and chance.random() < 0.3:
            at.play(club.defence.play_on())
        shelf.append((PlayedGame(f"game-{time}", time, at.game), number, result, kills))

    for _ in range(150):
        stored = chance.sample(shelf, chance.randint(0, 6))
        games = [game for game, *_ in stored]
        stands = standing(club.defence.game, club.campaign, games)
        assert stands == standing(club.defence.game, club.campaign, reversed(games))

        reached = max((number for _, number, _, _ in stored), default=0)
        scores = {}
        for number, evening in enumerate(stands.evenings, 1):
            claims = [facts for facts in stored if facts[1] == number]
            if not claims:
                assert evening.status == ("deleted" if number < reached else "to come")
                continue
            finished = [facts for facts in claims if facts[2]]
            game, _, result, kills = max(finished or claims, key=lambda facts: facts[0].time)
            assert evening.status == {"victory": "won", "defeat": "lost", None: "in play"}[result]
            assert (evening.game, evening.players) == (game.id, tuple(kills))
            for name, made in kills.items():
                scores.setdefault(name, []).append(made)
        assert set(board(stands)) == {(name, len(made), sum(made)) for name, made in scores.items()}
        is_over = statuses(stands)[-1] in ("won", "lost")
        assert bool(stands.ending) == is_over
        if is_over or (reached and statuses(stands)[reached - 1] == "in play"):
            assert stands.next is None
        else:
            assert stands.next.number == reached + 1
