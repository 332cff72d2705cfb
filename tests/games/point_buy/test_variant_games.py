"""The variants in a pack, and a whole game of each preset."""

import random

import pytest

from companion.engine.content import editing
from companion.engine.content.merging import Merger
from companion.engine.errors import BadInput
from companion.exchange.packs import parse_pack, write_pack
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import events
from companion.games.point_buy.rules.variants import standings
from companion.games.point_buy.rules.variants.flag_events import FlagTaken
from tests.support.legal import legal_actions
from tests.support.point_buy import RULES, preset

PACK = presets(GAMES)["river-forts"]


def move(chance, game, turns_seen):
    """Return a random purchase or shot, or else the next step.

    A creep gets where it is going every third turn. `turns_seen` keeps the count for each.
    """
    legal = legal_actions(game)
    for action in legal:
        if isinstance(action, do.ReportLeaks):
            turns = turns_seen.setdefault(action.creeps, set())
            turns.add(game.turn)
            if len(turns) == 3:
                del turns_seen[action.creeps]
                return action
    wanted = (do.BuyTower, do.UpgradeTower, do.SendCreep, do.PickWave, do.TakePath, do.Attack)
    kinds = {type(action) for action in legal if isinstance(action, wanted)}
    if game.variant.commander:
        kinds.discard(do.Shoot)  # no seat of its own may both close the enemy's half and shoot
    if not kinds:
        return legal[1]  # the first after the switch of dice
    kind = chance.choice(sorted(kinds, key=lambda kind: kind.__name__))
    return chance.choice([action for action in legal if type(action) is kind])


@pytest.mark.parametrize("scenario", PACK.scenarios)
def test_a_whole_game_from_the_players_own_seats_with_every_point_accounted_for(scenario):
    at = preset("river-forts", scenario, app_dice=True)
    chance = random.Random(1)
    turns_seen = {}
    opening = at.game
    log = []
    income = 0
    while not at.game.result:
        assert len(log) < 20_000, "the game does not end"
        before = at.game
        action = move(chance, before, turns_seen)
        assert not all(RULES.forbids(before, action, seat) for seat in RULES.players(before))
        log += at.play(action).events
        if before.turn and (at.game.turn != before.turn or at.game.phase == "over"):
            earning = (t for t in before.towers.values() if not before.is_out(t.owner))
            income += sum(tower.profile == "toll-house" for tower in earning)
    game = at.game
    variant = game.variant

    def happened(kind):
        return [event for event in log if isinstance(event, kind)]

    bounty = sum(PACK.creeps[kill.creep.profile].value for kill in happened(events.Killed))
    values = {profile.name: profile.value for profile in PACK.creeps.values()}
    sent = sum(values[event.name] for event in happened(events.Sent))
    built = sum(game.profile_of(tower).cost for tower in game.towers.values())
    assert bounty and sum(player.bounty for player in game.players.values()) == bounty
    assert (
        sum(game.purses.values()) + built + sent == sum(opening.purses.values()) + bounty + income
    )
    assert bool(standings.winners(game)) == bool(variant.rivals or variant.commander)
    assert bool(sent) == variant.sending
    assert bool(happened(FlagTaken)) == (variant.goal == "flags")
    assert bool(happened(events.PathTaken)) == bool(variant.paths)


def test_the_presets_cover_every_form():
    variants = [scenario.variant for scenario in PACK.scenarios.values()]
    assert {(v.contest, v.lanes) for v in variants} >= {
        ("score", "shared"),
        ("score", "twin"),
        ("survival", "twin"),
        ("survival", "ends"),
    }
    together = [v for v in variants if len(v.players) > 1 and not v.rivals]
    assert {v.bounty for v in together} == {"killer", "even", "double"}
    assert {v.escape for v in variants if v.goal == "flags"} == {"back", "route"}
    assert any(variant.commander for variant in variants)
    assert any(variant.sending for variant in variants)
    assert any(variant.paths for variant in variants)
    assert len({profile.scale for profile in PACK.creeps.values()}) == 3
    assert parse_pack(GAMES, write_pack(PACK), "copy") == PACK


TWO = 'players = ["A", "B"]\n'


@pytest.mark.parametrize(
    ("variant", "why"),
    [
        ("players = []", "at least one player"),
        ('players = ["Ann", " ann"]', "two players are called 'ann'"),
        ('commander = "defender"', "two players are called"),
        (f'players = {list("abcdefgh")}\ncommander = "i"', "at most 8 players"),
        ('contest = "score"', "at least two players"),
        (TWO + 'contest = "survival"', "survival needs a lane each"),
        (TWO + 'lanes = "twin"', "choose a contest"),
        (TWO + 'contest = "score"\ncommander = "C"', "there can be no contest"),
        (TWO + 'contest = "score"\nbounty = "even"', "co-operate can share"),
        (TWO + 'contest = "score"\ngoal = "flags"', "flags cannot be combined"),
        (TWO + 'contest = "score"\nsending = true', "sending creeps needs a lane each"),
        ('players = ["A", "B", "C"]\ncontest = "score"\nlanes = "ends"', "for two players"),
        ('escape = "route"', "needs flags"),
        ('goal = "flag"', "goal: this must be 'lives' or 'flags'"),
        ('gaol = "flags"', "did you mean 'goal'"),
        ('paths = [{name = "A"}]', "from 2 to 6 paths"),
        ('paths = [{name = "A"}, {name = "a"}]', "two paths are called"),
        ('paths = [{name = "A", creeps = ["eal"]}, {name = "B"}]', "did you mean 'eel'"),
        ('paths = [{name = "A", creeps = ["eel"]}, {name = "B", creeps = ["eel"]}]', "two paths"),
    ],
)
def test_a_pack_says_what_is_wrong_with_its_variant(variant, why):
    source = '[creeps.eel]\nname = "Eel"\n[scenarios.s]\nname = "S"\n[scenarios.s.variant]\n'
    with pytest.raises(BadInput, match=why):
        parse_pack(GAMES, source + variant, "pack")


def test_a_fixed_path_follows_its_creep_when_that_is_deleted_or_gets_a_new_id():
    def ford(pack):
        return pack.scenarios["three-crossings"].variant.paths[1].creeps

    assert ford(editing.delete(PACK, "creeps", "smuggler")) == ()
    ours = parse_pack(GAMES, '[creeps.smuggler]\nname = "Another"', "ours")
    merged = ours.merged(PACK, Merger("keep-both"))
    assert [merged.creeps[key].name for key in ford(merged)] == ["Smuggler"]


@pytest.mark.parametrize(
    ("players", "commander", "forms"),
    [(1, None, 3), (1, "C", 3), (2, None, 18), (3, None, 14), (2, "C", 9)],
)
def test_set_up_reaches_every_working_form_and_no_other(players, commander, forms):
    """Three goals by three bounties; score on one map; own lanes by contest by sending."""
    reached = {Variant(players=tuple("XYZ"[:players]), commander=commander)}
    for setting in ("contest", "lanes", "bounty", "sending", "goal", "escape"):
        reached = {v.changed(**{setting: value}) for v in reached for value in v.choices(setting)}
    assert len(reached) == forms and not any(variant.clash() for variant in reached)
