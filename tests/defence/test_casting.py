"""Casting a scenario from a box of miniatures."""

import random
from collections import Counter
from itertools import permutations

import pytest

from companion.defence.box.shoebox import Shoebox
from companion.defence.casting.choosing import AS_WRITTEN, ON_ORIGINAL
from companion.defence.casting.matching import best_matching
from companion.defence.casting.parts import box_for
from companion.defence.casting.remarks import remarks
from companion.defence.definition import defences
from companion.defence.ratings import rating_holds
from companion.engine.content.roles import ROLES
from companion.engine.errors import OverLimit, Refused
from companion.engine.model import checked
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.rules import actions
from companion.games.point_buy.rules.start import new_game
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.casting import RULES, USUAL_BOX, box_of, cast_of, preset_scenarios, stock
from tests.support.foresight import job, trials
from tests.support.point_buy import Position

PRESETS = preset_scenarios()
DEFENCES = {game.id: game for game in defences(GAMES)}
LOOKS = {"name", "icon", "colour", "photo", "note", "scale", "weapon_names", "role", "gear"}
OF_THE_MINIATURE = {*LOOKS, "models", "miniature", "same_miniature", "upgrades", "played_by"}


def who_plays(cast):
    return {one.part.key: one.miniature.name if one.miniature else None for one in cast.played}


def said(cast):
    return " ".join(remark.words for remark in remarks(RULES[cast.pack.game], cast))


def small(creeps, waves, towers=None, **fields):
    """Return a Point-Buy pack and a scenario with these set waves."""
    towers = towers or {"gun": {"name": "Gun", "weapons": ["rifle"]}}
    pack = Pack(name="Small", towers=towers, creeps=creeps)
    return pack, Scenario(name="Raid", waves=waves, **fields)


def test_the_matching_is_the_best_of_all():
    chance = random.Random(1)
    for _ in range(60):
        rows = chance.randint(1, 4)
        columns = range(chance.randint(rows, 5))
        scores = [[chance.randint(-9, 9) for _ in columns] for _ in range(rows)]

        def total(chosen, scores=scores):
            return sum(row[column] for row, column in zip(scores, chosen, strict=True))

        found = best_matching(scores)
        assert len(set(found)) == rows
        assert total(found) == max(map(total, permutations(columns, rows)))


def test_the_goblins_get_the_horde_and_the_dragon_the_boss():
    playing = who_plays(cast_of(*PRESETS["border-war"], box_of(*USUAL_BOX)))
    assert playing["goblin"] == "Goblins"
    assert playing["warboss"] == "Red Dragon"
    assert playing["wolf-rider"] == "Giant Spider"
    assert playing["archer"] == playing["ranger"] == "Elf Archer"
    assert playing["militia"] == "Knight"
    assert playing["apprentice"] == playing["frost-mage"] == "Ice Wizard"


def test_four_phase_is_cast_by_likeness_too_and_keeps_its_traps():
    pack, scenario = PRESETS["the-long-road"]
    cast = cast_of(pack, scenario, box_of(*USUAL_BOX))
    playing = who_plays(cast)
    assert (playing["goblin"], playing["dragon"]) == ("Goblins", "Red Dragon")
    assert (playing["ice-tower"], playing["melee-tower"]) == ("Ice Wizard", "Knight")
    assert (cast.pack.traps, cast.pack.gates) == (pack.traps, pack.gates)


def test_numbers_decide_between_miniatures_that_are_alike():
    game = small({"a": {"name": "Few"}, "b": {"name": "Many"}}, [["a"] * 2, ["b"] * 12])
    box = box_of(("Xyzzy", "grunt", 12), ("Plugh", "grunt", 2), ("Elf", "archer", 1))
    assert who_plays(cast_of(*game, box)) == {"a": "Plugh", "b": "Xyzzy", "gun": "Elf"}


def test_the_first_part_does_not_take_what_a_later_one_needs_more():
    creeps = {"guard": {"name": "Orc Guard"}, "orc": {"name": "Orc"}}
    game = small(creeps, [["guard"] * 4, ["orc"] * 4])
    playing = who_plays(cast_of(*game, box_of(("Orc", "grunt", 4), ("Rat", "grunt", 4))))
    assert (playing["guard"], playing["orc"]) == ("Rat", "Orc")


def test_what_a_profile_does_counts_where_names_say_nothing():
    creeps = {
        "a": {"name": "Xyzzy", "traits": ["armour"]},
        "b": {"name": "Plugh", "splitting": {"units": ["c"]}},
        "c": {"name": "Frobozz", "traits": ["fast"]},
    }
    box = box_of(("Slime", "grunt", 2), ("Wolf", "runner", 2), ("Orc with Shield", "grunt", 2))
    playing = who_plays(cast_of(*small(creeps, [["a", "b"]]), box))
    assert [playing[key] for key in "abc"] == ["Orc with Shield", "Slime", "Wolf"]


def test_children_and_upgrades_are_parts_and_nothing_else_is_kept():
    cast = cast_of(*PRESETS["first-watch"], box_of(*USUAL_BOX))
    creeps = {"goblin", "orc", "wolf-rider", "slime", "slimeling"}
    towers = set(PRESETS["first-watch"][1].towers)
    assert {"swordmaster", "ballista"} < towers
    assert set(who_plays(cast)) == creeps | towers
    assert (set(cast.pack.creeps), set(cast.pack.towers)) == (creeps, towers)


def test_one_kind_in_several_parts_divides_its_models_and_is_told_apart():
    creeps = {"a": {"name": "Grunt"}, "b": {"name": "Dasher", "traits": ["fast"]}}
    cast = cast_of(*small(creeps, [["a"] * 6 + ["b"] * 3]), box_of(("Rat", "grunt", 10)))
    plain, fast = cast.pack.creeps.values()
    assert (plain.name, plain.models, fast.name, fast.models) == ("Rat", 7, "Rat (fast)", 3)
    assert plain.colour != fast.colour
    assert "More than one part is played by Rat." in said(cast)
    assert "too few" not in said(cast)


def test_no_label_names_a_creature_that_is_not_there():
    creeps = {name: {"name": name} for name in ("Orc", "Imp", "Kobold", "Gnoll")}
    cast = cast_of(*small(creeps, [list(creeps)]), box_of(("Rat", "grunt", 10)))
    names = {creep.name for creep in cast.pack.creeps.values()}
    assert names == {"Rat", "Rat (type 2)", "Rat (type 3)", "Rat (type 4)"}


@pytest.mark.parametrize(
    ("owned", "shown"), [("Cannon", "Cannon (Market Stall)"), ("Fish Stall", "Fish Stall")]
)
def test_a_miniature_in_a_part_with_no_weapon_says_what_it_plays(owned, shown):
    towers = {"stall": {"name": "Market Stall", "abilities": ["income"]}}
    game = small({"a": {"name": "Orc"}}, [["a"]], towers)
    assert cast_of(*game, box_of((owned, "cannon", 1))).pack.towers["stall"].name == shown


@pytest.mark.parametrize("key", ["border-war", "full-breach", "three-crossings"])
def test_a_cast_keeps_an_answer_to_every_creep(key):
    cast = cast_of(*PRESETS[key], box_of(("Rat", "grunt", 12), ("Elf", "archer", 4)))
    assert not GAMES["point-buy"].tuning.unhurt(cast.pack, cast.scenario)


@pytest.mark.parametrize(
    ("key", "then"),
    [
        ("border-war", "The rest wait, and enter as their models come free."),
        ("the-horde", "The rest wait, and come with a later wave."),
        ("mill-lane", "Waves are rolled from what you have."),
        ("the-raider-king", "The commander can pick only as many as you have."),
    ],
)
def test_a_shortfall_is_said_with_what_then_happens(key, then):
    words = said(cast_of(*PRESETS[key], box_of(("Rat", "grunt", 12), ("Elf", "archer", 6))))
    assert "You have too few models for some waves" in words and then in words


def test_a_part_that_nothing_can_play_stays_as_written_and_is_named():
    pack, scenario = PRESETS["first-watch"]
    cast = cast_of(pack, scenario, box_of(("Rat", "grunt", 30)))
    assert cast.pack.towers["militia"].name == "Militia"
    assert cast.pack.towers["swordmaster"] == pack.towers["swordmaster"]
    assert "No miniature of yours plays Militia, Swordmaster, Archer" in said(cast)


def test_an_upgrade_on_its_towers_model_uses_that_model_up():
    cast = cast_of(*PRESETS["first-watch"], box_of(("Elf Archer", "archer", 1), *USUAL_BOX[1:]))
    game = new_game(cast.pack, cast.scenario.replace(points=500), seed=1, app_dice=True).state
    rules = GAMES["point-buy"].rules
    buy = actions.BuyTower(profile="archer", player="player-1")
    game = rules.apply(game, buy).state
    (tower,) = game.towers
    game = rules.apply(game, actions.UpgradeTower(tower=tower, profile="ballista")).state
    assert game.towers[tower].name == "Elf Archer (Ballista)"
    assert game.purses["purse-1"] == 500 - PRESETS["first-watch"][0].towers["ballista"].cost
    with pytest.raises(Refused, match="no spare miniature"):
        rules.apply(game, buy)


@pytest.mark.parametrize(
    ("elves", "pick", "is_swapped"),
    [(1, ON_ORIGINAL, False), (50, ON_ORIGINAL, False), (2, "elf", False), (2, "gun", True)],
)
async def test_an_upgrade_orders_a_swap_only_for_another_kind_of_model(elves, pick, is_swapped):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await stock(data_folder, ("Elf", "archer", elves), ("Gun", "cannon", 2))
    box = box_for(Shoebox(DEFENCES, data_folder.library.contents), "point-buy")
    cast = cast_of(*PRESETS["first-watch"], box, {"towers/archer": "elf", "towers/ballista": pick})
    at = Position(new_game(cast.pack, cast.scenario.replace(points=500), seed=1, app_dice=True))
    at.play(actions.BuyTower(profile="archer", player="player-1"))
    (tower,) = at.game.towers
    at.play(actions.UpgradeTower(tower=tower, profile="ballista"))
    assert bool(at.orders) == is_swapped


def test_an_upgrade_gets_a_miniature_that_is_just_like_it():
    cast = cast_of(*PRESETS["first-watch"], box_of(*USUAL_BOX, ("Ballista", "cannon", 1)))
    ballista = cast.pack.towers["ballista"]
    assert (ballista.name, ballista.models, ballista.same_miniature) == ("Ballista", 1, False)


def test_an_upgrade_does_not_take_models_away_from_its_own_tower():
    towers = cast_of(*PRESETS["border-war"], box_of(*USUAL_BOX)).pack.towers
    assert all(towers[key].same_miniature for key in towers["archer"].upgrades)


@pytest.mark.parametrize("key", ["border-war", "full-breach", "the-horde"])
def test_a_box_of_the_very_creatures_plays_them_as_themselves(key):
    pack, scenario = PRESETS[key]
    parts = RULES[pack.game].parts(pack, scenario)
    roles = {"defender": "archer", "monster": "grunt"}
    box = box_of(*((part.profile.name, roles[part.side], 3) for part in parts))
    cast = cast_of(pack, scenario, box)
    assert who_plays(cast) == {part.key: part.profile.name for part in parts}
    assert cast.scenario.wave_names == scenario.wave_names


def test_an_upgrade_of_two_towers_is_named_after_the_model_that_it_is_on():
    picks = {"towers/frost-mage": "knight", "towers/archmage": ON_ORIGINAL}
    towers = cast_of(*PRESETS["border-war"], box_of(*USUAL_BOX), picks).pack.towers
    (from_frost,) = towers["frost-mage"].upgrades
    (from_fire,) = towers["fire-mage"].upgrades
    assert towers[from_frost].name.startswith("Knight (Archmage")
    assert towers[from_fire].name.startswith("Ice Wizard (Archmage")


def test_a_pick_changes_only_its_part_and_the_one_whose_model_it_takes():
    game = PRESETS["border-war"]
    box = box_of(*USUAL_BOX)
    before = who_plays(cast_of(*game, box))
    after = who_plays(cast_of(*game, box, {"creeps/orc": "red-dragon"}))
    assert after["orc"] == "Red Dragon"
    assert {key for key in before if before[key] != after[key]} == {"orc", "warboss"}
    left = who_plays(cast_of(*game, box, {"creeps/orc": AS_WRITTEN}))
    assert left == before | {"orc": None}
    assert (
        who_plays(cast_of(*game, box, {"creeps/orc": "deleted", "creeps/gone": "troll"})) == before
    )


def test_the_scenarios_own_limit_on_a_boss_stands():
    box = box_of(("Rat", "grunt", None), ("Dragon", "boss", 3))
    assert cast_of(*PRESETS["commissars-stand"], box).pack.creeps["khanjira"].models == 1


def test_words_speak_only_of_what_is_on_the_table():
    box = box_of(*USUAL_BOX, ("Orcs", "grunt", 6), ("Wolves", "runner", 5))
    watch = cast_of(*PRESETS["first-watch"], box).scenario
    assert watch.wave_names[:2] == ("Orcs Take Two Hits", "Wolves Run Fast")
    assert watch.wave_names[2].endswith(" Brood") and "Slime" not in watch.wave_names[2]
    assert watch.description == PRESETS["first-watch"][1].description
    war = cast_of(*PRESETS["border-war"], box).scenario
    assert war.description == "Six waves that come in groups."
    assert war.wave_names[-1] == "Red Dragon Unleashed"


def ample_box(pack, scenario):
    """Return a box with one kind for each part, of just as many models as any game can use."""
    parts = RULES[pack.game].parts(pack, scenario)
    box = box_of(*((f"Kind {part.id}", part.conduct.role or "archer", part.most) for part in parts))
    return box, dict(zip((part.id for part in parts), box, strict=True))


def course_of_play(pack, scenario):
    """Return how simulated games went, with ids in place of names."""
    ids = {profile.name: key for kind in pack.kinds for key, profile in pack.of(kind).items()}
    return [
        trial.replace(
            leaks={ids[name]: leaks for name, leaks in trial.leaks.items()},
            bought=tuple(sorted(ids[name] for name in trial.bought)),
        )
        for trial in trials(job(pack, scenario, games=2))
    ]


@pytest.mark.parametrize("key", ["two-banks", "commissars-stand", "no-second-chance", "mill-lane"])
@pytest.mark.parametrize("kinds", ["one for each part", "two"])
def test_with_enough_models_it_plays_as_the_preset_does_and_keeps_its_rating(key, kinds):
    pack, scenario = PRESETS[key]
    box, picks = ample_box(pack, scenario)
    if kinds == "two":
        box = box_of(("Rat", "grunt", 2_000), ("Elf", "archer", 500))
        picks = {}
    cast = cast_of(pack, scenario, box, picks)
    assert all(who_plays(cast).values())
    assert course_of_play(cast.pack, cast.scenario) == course_of_play(pack, scenario)
    assert rating_holds(cast.pack, cast.scenario)
    assert not rating_holds(cast.pack, cast.scenario.replace(lives=scenario.lives + 1))


@pytest.mark.parametrize("part", ["creeps/raider", "towers/grenadier"])
def test_the_rating_goes_with_one_model_too_few(part):
    pack, scenario = PRESETS["two-banks"]
    box, picks = ample_box(pack, scenario)
    boxed = box[picks[part]]
    fewer = boxed.miniature.replace(models=boxed.miniature.models - 1)
    cast = cast_of(pack, scenario, box | {picks[part]: boxed._replace(miniature=fewer)}, picks)
    assert not rating_holds(cast.pack, cast.scenario)
    assert not cast.is_same_game


def test_casting_does_not_revive_a_rating_that_has_gone():
    pack, scenario = PRESETS["two-banks"]
    cast = cast_of(pack, scenario.replace(lives=99), *ample_box(pack, scenario))
    assert not rating_holds(cast.pack, cast.scenario)


def random_box(chance, size):
    words = ["Orc", "Goblin", "Elf", "Wolf", "Ice", "Knight", "Slime", "Archer", "Long" * 19]
    counts = [1, 1, 2, 3, 5, 8, 20, None]
    return box_of(
        *(
            (f"{number} {chance.choice(words)}", chance.choice(list(ROLES)), chance.choice(counts))
            for number in range(size)
        )
    )


@pytest.mark.parametrize("key", PRESETS)
def test_any_box_and_picks_keep_the_rules_and_call_for_no_more_than_is_owned(key):
    pack, scenario = PRESETS[key]
    chance = random.Random(key)
    part_ids = [part.id for part in RULES[pack.game].parts(pack, scenario)]
    for size in (1, 3, 8):
        box = random_box(chance, size)
        choices = [*box, AS_WRITTEN, ON_ORIGINAL]
        picks = {part: chance.choice(choices) for part in chance.sample(part_ids, size // 2)}
        cast = cast_of(pack, scenario, box, picks)

        called_for = Counter()
        for one in cast.played:
            written = pack.of(one.part.kind)[one.part.key]
            stats = one.profile.model_dump(exclude=OF_THE_MINIATURE)
            assert stats == written.model_dump(exclude=OF_THE_MINIATURE)
            if one.miniature and one.miniature.models and not one.keeps_miniature:
                assert one.models >= 1
                called_for[one.miniature] += one.models
        assert all(models <= miniature.models for miniature, models in called_for.items())
        names = [one.profile.name for one in cast.played]
        assert len(set(names)) == len(names)
        free_to_differ = {"description", "wave_names", "rating", "towers", scenario.wave_kind}
        rules = cast.scenario.model_dump(exclude=free_to_differ)
        assert rules == scenario.model_dump(exclude=free_to_differ)
        whole = cast.pack.replace(scenarios={"cast": cast.scenario})
        assert type(pack).model_validate(whole.model_dump()) == checked(whole) == whole


def test_a_box_of_500_is_cast_the_same_in_any_order():
    box = random_box(random.Random(1), 500)
    game = PRESETS["border-war"]
    assert cast_of(*game, box) == cast_of(*game, dict(reversed(box.items())))


def test_too_many_parts_are_refused():
    creeps = {f"c{number}": {"name": f"Creep {number}"} for number in range(100)}
    with pytest.raises(OverLimit, match="at most 100 parts, and this scenario has 101"):
        cast_of(*small(creeps, [list(creeps)]), box_of(*USUAL_BOX))
