"""Whom the miniatures in a box summon, split into and carry."""

import random
from collections import Counter

from companion.defence.box.shoebox import Shoebox
from companion.defence.definition import defences
from companion.engine.content.gear import offered
from companion.engine.content.likeness import gear_for
from companion.engine.content.miniatures import Miniature
from companion.engine.library.contents import Contents
from companion.engine.model import checked
from companion.games import GAMES
from companion.games.point_buy.content.profiles import Brood

DEFENCES = {game.id: game for game in defences(GAMES)}
EMPTY = Shoebox(DEFENCES, Contents())


def box_of(contents):
    return Shoebox(DEFENCES, contents)


def added(box, name, role, models, gear=None):
    """Return the box with a miniature whose id is its name in lower case."""
    gear = gear_for(name, role) if gear is None else gear
    miniature = Miniature(name=name, role=role, models=models, gear=gear, icon="rat", colour="red")
    return box_of(box.with_added({name.lower().replace(" ", "-"): miniature}))


def creep(box, key):
    return box.packs["point-buy"].creeps[key]


def remarks(box, key, game="point-buy"):
    return DEFENCES[game].outfitting.remarks(box.packs[game], box.references(key)[game])


def with_brood(box, key, **brood):
    pack = box.packs["point-buy"]
    pack = pack.replace(creeps={**pack.creeps, key: pack.creeps[key].replace(**brood)})
    return box_of(box.contents.with_packs({box.keys["point-buy"]: pack}))


def test_a_necromancer_summons_the_best_that_the_box_has_as_it_changes():
    box = added(EMPTY, "Necromancer", "boss", 1)
    assert remarks(box, "necromancer") == ["It has nobody to summon: add a smaller monster."]
    box = added(box, "Goblin", "grunt", 20)
    assert creep(box, "necromancer").summoning.units == ("goblin",) * 3
    box = added(box, "Skeleton", "grunt", 2)
    assert remarks(box, "necromancer") == ["It summons Skeleton ×2."]
    assert creep(box, "necromancer").value == 1 + 6 + 1 + 2  # health, no stuns, and two units
    box = box_of(box.changed("skeleton", models=1))
    assert creep(box, "necromancer").children == ["skeleton"]
    box = box_of(box.without("skeleton"))
    assert creep(box, "necromancer").children == ["goblin"] * 3
    box = box_of(box.without("goblin"))
    assert not creep(box, "necromancer").broods
    assert not box.refined_in("necromancer")


def test_in_four_phase_a_summoner_has_more_wounds_and_says_so():
    box = added(added(EMPTY, "Necromancer", "boss", 1), "Giant", "boss", 1)
    necromancer, giant = box.packs["four-phase"].monsters.values()
    assert necromancer.wounds == giant.wounds + 2
    assert "2 more wounds" in remarks(box, "necromancer", "four-phase")[0]


def test_slimes_split_downwards_within_what_is_owned():
    box = added(EMPTY, "Giant Slime", "brute", 1)
    box = added(added(box, "Slime", "grunt", 4), "Rat", "grunt", 8)
    assert creep(box, "slime").splitting.units == ("rat",) * 2
    assert creep(box, "giant-slime").splitting.units == ("slime",) * 2
    box = box_of(box.changed("rat", models=3))
    assert creep(box, "giant-slime").children == ["slime"]  # two would need four rats


def test_children_that_the_player_chose_stay_and_are_named_before_they_go():
    box = added(added(EMPTY, "Necromancer", "boss", 1), "Wolf", "runner", 5)
    box = with_brood(box, "necromancer", summoning=Brood(units=("wolf",)))
    box = added(box, "Skeleton", "grunt", 9)
    box = box_of(box.outfitted("necromancer", "brute", ("summons", "armour")))
    assert creep(box, "necromancer").children == ["wolf"]
    (lost,) = box.lost_to("necromancer", ())
    assert lost.sentence == "Necromancer loses its children: Wolf ×1."
    assert not creep(box_of(box.outfitted("necromancer", "brute", ())), "necromancer").broods


def test_children_that_the_player_took_away_do_not_come_back():
    box = added(added(EMPTY, "Necromancer", "boss", 1), "Goblin", "grunt", 5)
    box = added(with_brood(box, "necromancer", summoning=None), "Skeleton", "grunt", 9)
    assert not creep(box, "necromancer").broods


def test_a_creep_never_brings_one_that_the_player_has_made_bring_it():
    box = added(added(EMPTY, "Ogre", "brute", 1), "Goblin", "grunt", 5)
    box = with_brood(box, "goblin", transport=Brood(units=("ogre",)))
    assert not creep(box_of(box.outfitted("ogre", "brute", ("splits",))), "ogre").broods


def test_whatever_is_done_to_a_box_no_creep_brings_more_than_are_owned():
    chance = random.Random(3)
    roles = ["grunt", "runner", "sneak", "brute", "boss"]
    box = EMPTY
    for number in range(150):
        keys = box.ids("monster")
        role = chance.choice(roles)
        gear = tuple(chance.sample(offered(role), 3))
        step = chance.choice(["add", "outfit", "count", "delete"]) if len(keys) > 5 else "add"
        if step == "add":
            box = added(box, f"M{number}", role, chance.randint(0, 6), gear)
        elif step == "outfit":
            box = box_of(box.outfitted(chance.choice(keys), role, gear))
        elif step == "count":
            box = box_of(box.changed(chance.choice(keys), models=chance.randint(0, 6)))
        else:
            box = box_of(box.without(chance.choice(keys)))
        pack = checked(box.packs["point-buy"])
        for key, parent in pack.creeps.items():
            needed = Counter(parent.children) + pack.brought_by(Counter(parent.children))
            assert all(copies <= pack.creeps[child].models for child, copies in needed.items())
            assert not box.refined_in(key)


def test_a_slime_with_no_kin_says_that_its_children_stand_in():
    box = added(added(EMPTY, "Slime", "grunt", 2), "Skeleton", "grunt", 6)
    assert remarks(box, "slime") == [
        "It splits into Skeleton ×2.",
        "They stand in, until you add a smaller one of its own kind.",
    ]
    box = added(box, "Small Slime", "grunt", 4)
    assert remarks(box, "slime") == ["It splits into Small Slime ×2."]
