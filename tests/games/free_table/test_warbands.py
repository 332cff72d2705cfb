"""Owners, activations, refills, and templates that keep their units."""

import pytest

from companion.analysis.debrief import debrief
from companion.engine.errors import CompanionError, Refused
from companion.engine.model import checked
from companion.engine.printout import PrintOrder
from companion.engine.rules import player_changes
from companion.exchange import formats, sharing
from companion.exchange.rosters import UNSAID
from companion.games import GAMES
from companion.games.free_table.content.reference import printout
from companion.games.free_table.content.table import NOBODY, Counter, Pack, Warband
from companion.games.free_table.rules import actions as do
from companion.games.free_table.rules import start
from companion.session.open_game import Undo
from tests.support.free_table import GOBLIN, OGRE, TEMPLATES, begin, change, lines, skirmish, values
from tests.support.hurried import Table
from tests.support.photos import plain
from tests.support.saved_games import play

RED = ["Toll Captain", "Pikeman", "Crossbow", "Mastiff"]
BLUE = ["Fen Witch", "Bog Troll", "Eel Catcher", "Giant Toad"]
ORDERS = Counter(name="Orders", start=3, each=True, refills=True)
END_TURN = [do.NextPhase()] * 3


def damage(unit, amount):
    return do.StepUnits(units=(unit,), stat="health", by=-amount)


def names_of(game, owner):
    return [unit.kind.name for unit in game.units_of(owner)]


def activated(game):
    return [unit.number for unit in game.units_in_order() if unit.activated]


def test_the_skirmish_begins_with_two_warbands_at_full_health():
    game = skirmish().game
    assert (names_of(game, "p1"), names_of(game, "p2")) == (RED, BLUE)
    assert [unit.health for unit in game.units_in_order()] == [6, 4, 3, 2, 4, 7, 3, 2]


def test_a_warband_whose_player_is_missing_is_placed_with_no_owner():
    game = skirmish(players=("Ada",)).game
    assert (names_of(game, "p1"), names_of(game, "")) == (RED, BLUE)


def test_a_table_with_units_off_places_no_warband():
    assert not skirmish(units=False).game.units


def test_an_activation_outlasts_the_phases_and_clears_with_the_turn():
    at = skirmish().play(do.Activate(units=("u1", "u5")), do.NextPhase(), do.NextPhase())
    assert activated(at.game) == [1, 5]
    assert activated(at.play(do.Activate(units=("u5",), on=False)).game) == [1]
    assert activated(at.play(do.NextPhase()).game) == []


def test_a_unit_that_is_down_is_not_waiting_to_be_activated():
    game = skirmish().play(do.Activate(units=("u1",)), damage("u4", 9)).game
    assert (game.yet_to_activate("p1"), game.yet_to_activate("p2")) == (2, 4)


def test_raising_the_turn_clears_and_refills_but_lowering_it_does_not():
    spend = (do.Activate(units=("u1",)), do.StepCounter(key="orders.p1", by=-2))
    at = skirmish(counters=(ORDERS,)).play(*spend, do.SetTurn(value=3))
    assert (activated(at.game), values(at.game)["Red's orders"]) == ([], 3)
    at.play(*spend, do.SetTurn(value=2), do.SetTurn(value=3))
    assert (activated(at.game), values(at.game)["Red's orders"]) == ([1], 1)


def test_only_a_counter_that_refills_goes_back_to_its_start():
    at = begin("blank", counters=(ORDERS, Counter(name="Loot")))
    at.play(do.StepCounter(key="orders.p1", by=-2), do.StepCounter(key="loot", by=5))
    assert "Player 1's orders refills from 1 to 3" in lines(at.play(do.NextPhase()))
    assert values(at.game) == {"loot": 5, "Player 1's orders": 3}


@pytest.mark.parametrize(
    ("action", "allowed"),
    [
        (do.Activate(units=("u1", "u9")), True),
        (do.Activate(units=("u1", "u5")), False),
        (damage("u5", 3), True),
        (do.StepUnits(units=("u5",), stat="xp", by=1), False),
        (do.Remove(units=("u1",)), True),
        (do.Remove(units=("u5",)), False),
        (do.Remove(units=("u8",), paid_to="score.p1"), True),
        (do.SetOwner(units=("u1",), owner="p2"), True),
        (do.SetOwner(units=("u5",), owner="p1"), False),
        (do.AddUnits(units=(OGRE,), owner="p1"), True),
        (do.AddUnits(units=(OGRE,), owner="p2"), False),
    ],
)
def test_what_reds_own_device_may_do(action, allowed):
    at = skirmish().play(do.AddUnits(units=(OGRE,)), damage("u8", 2))
    assert (not at.rules.forbids(at.game, action, "p1")) == allowed


def test_anyone_may_activate_the_units_of_a_player_who_sits_out():
    at = skirmish().play(player_changes.SitOut(player="p2"))
    assert not at.rules.forbids(at.game, do.Activate(units=("u5",)), "p1")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do.AddUnits(units=(OGRE,), owner="p3"), "not in this game"),
        (do.SetOwner(units=("u1",), owner="p3"), "not in this game"),
        (do.SetOwner(units=("u1",), owner="p1"), "changes nothing"),
        (do.Activate(units=("u1",), on=False), "changes nothing"),
        (player_changes.JoinGame(name=" blue"), "Another player is called Blue"),
        (player_changes.HandOver(player="p1", to="p1"), "Choose another player"),
        (player_changes.SitOut(player="p9"), "not in this game"),
    ],
)
def test_a_refusal_names_its_cause(action, cause):
    with pytest.raises(CompanionError, match=cause):
        skirmish().play(action)


def test_a_change_of_the_table_cannot_drop_a_player():
    with pytest.raises(Refused, match="under Players"):
        change(skirmish(), players=("Red",))


async def test_people_come_and_go_with_nothing_lost_and_one_undo_each():
    at = skirmish(players=("Ada", "Ben", "Cleo"))
    at.play(do.StepCounter(key="score.p1", by=2), damage("u1", 4), do.Activate(units=("u2",)))
    before = at.play(do.NextPhase()).game
    table = await Table.of(at.opening)
    await play(
        table.open_game, player_changes.SitOut(player="p1"), player_changes.JoinGame(name="Dev")
    )
    assert list(values(table.game)) == ["Ben's score", "Cleo's score", "Dev's score"]
    assert table.game.units == before.units
    *_, dev = table.game.players
    await play(
        table.open_game,
        player_changes.HandOver(player="p1", to=dev),
        player_changes.ReturnToGame(player="p1"),
    )
    await table.restart()
    game = table.game
    assert (names_of(game, dev), names_of(game, "p1"), names_of(game, "p2")) == (RED, [], BLUE)
    assert (game.unit("u1").health, activated(game), game.when) == (2, [2], "Turn 1, Shoot")
    assert values(game)["Ada's score"] == 2
    await play(table.open_game, *[Undo()] * 4)
    assert table.game == before


def test_a_newcomer_takes_over_a_seat_with_its_units_and_counts():
    at = skirmish().play(do.StepCounter(key="score.p2", by=3), player_changes.SitOut(player="p2"))
    game = at.play(player_changes.TakeOver(player="p2", name="Cleo")).game
    assert (values(game), names_of(game, "p2")) == ({"Red's score": 0, "Cleo's score": 3}, BLUE)


def test_a_kept_warband_has_its_casualties_and_begins_at_full_health():
    at = skirmish().play(
        damage("u1", 4),
        do.Remove(units=("u2",)),
        do.AddUnits(units=(OGRE,), owner="p2"),
        do.AddUnits(units=(GOBLIN, GOBLIN)),
        do.Remove(units=("u11",)),
        do.Activate(units=("u1",)),
    )
    game = begin(start.with_units(at.game)).game
    assert [names_of(game, owner) for owner in ("p1", "p2", "")] == [
        RED,
        [*BLUE, "Ogre"],
        ["Goblin"],
    ]
    assert (game.unit("u1").health, activated(game)) == (6, [])
    assert not begin(start.without_units(at.game)).game.units


def test_a_rematch_has_the_warbands_and_the_starting_units_but_no_wave():
    warbands = (Warband(player=1, units=(OGRE,)), Warband(units=(OGRE, GOBLIN)))
    at = skirmish(warbands=warbands).play(
        do.SetOwner(units=("u3",), owner="p2"),
        do.Remove(units=("u1", "u2")),
        do.AddUnits(units=(GOBLIN, GOBLIN), power=2),
        player_changes.SitOut(player="p2"),
    )
    game = start.rematch(at.game).state
    assert [names_of(game, owner) for owner in ("p1", "p2", "")] == [["Ogre"], ["Goblin"], ["Ogre"]]
    assert game.present == {"p1": "Red"}


def test_a_rematch_takes_as_many_as_a_warband_holds():
    at = begin("skirmish").play(do.AddUnits(units=(GOBLIN,) * 101, owner="p1"))
    assert len(start.rematch(at.game).state.units) == 100


async def test_the_debrief_has_what_was_left_before_each_refill_and_each_players_losses():
    table = await Table.of(skirmish(counters=(ORDERS,), players=("Red", "Blue", "Cleo")).opening)
    await play(
        table.open_game,
        do.StepCounter(key="orders.p1", by=-2),
        do.StepCounter(key="orders.p2", by=-3),
        do.Remove(units=("u4",)),
        damage("u8", 5),
        *END_TURN,
        player_changes.HandOver(player="p1", to="p3"),
        player_changes.SitOut(player="p1"),
        do.StepCounter(key="orders.p2", by=-1),
    )
    story = await debrief(table.open_game.definition, table.open_game.journal)
    assert story.charts["Orders"] == {"Red": [3, 1, 3], "Blue": [3, 0, 2], "Cleo": [3, 3, 3]}
    (warbands,) = (listing for listing in story.listings if listing.title == "Warbands")
    assert warbands.rows == [["Red", 0, 1], ["Blue", 3, 1], ["Cleo", 3, 0]]
    assert story.figures["Units placed"] == 8


def test_a_pack_knows_its_warbands_photos_and_prints_their_cards():
    pictured = OGRE.replace(photo="a" * 32, stats="M6 F3")
    table = TEMPLATES["blank"].with_warband(NOBODY, [pictured, pictured])
    pack = Pack(name="Mine", scenarios={"den": table})
    assert pack.photos == {"a" * 32}
    (card,) = printout(pack, PrintOrder()).cards
    assert (card.name, card.appearance.photo, card.lines[0].lead) == ("Ogre", "a" * 32, "M6 F3")
    assert Pack.model_validate(pack.written()) == pack


async def test_a_warband_and_its_photo_travel_in_a_shared_file():
    key, jpeg = await plain(1)
    table = TEMPLATES["skirmish"].with_warband(2, [OGRE.replace(photo=key, stats='M6" F3')])
    pack = Pack(name="Mine", scenarios={"den": table})
    data = sharing.write(pack, {key: jpeg})
    preview = formats.preview(GAMES, "Mine.companion", data, UNSAID)
    assert (preview.outcome, preview.photos) == ((pack, []), {key: jpeg})


def test_too_much_for_a_warband_is_refused():
    with pytest.raises(CompanionError, match="at most 100 units"):
        TEMPLATES["blank"].with_warband(1, [OGRE] * 101)
    with pytest.raises(CompanionError, match="stat line can have at most 80"):
        checked(OGRE, stats="x" * 81)


def test_a_warband_that_began_with_no_player_is_played_again_after_somebody_joins():
    at = skirmish(players=("Red",)).play(player_changes.JoinGame(name="Dev"))
    again = start.rematch(at.game).state
    ownerless = [unit.kind for unit in again.units_of("")]
    assert ownerless == [unit.kind for unit in skirmish().game.units_of("p2")]
    assert not again.units_of("p2")
