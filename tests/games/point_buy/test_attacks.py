"""Rolling to hit, damage, shots, blasts and auras."""

import pytest

from companion.engine.errors import Refused
from companion.engine.rules.events import Rolled
from companion.games.point_buy.content.profiles import Brood
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import advice, calculations
from companion.games.point_buy.rules.combat import auras
from companion.games.point_buy.rules.state import LANE
from tests.support.point_buy import creep, fight

BIG = "extra-health=19"
BEARER = "buffs-stealth buffs-armour"


@pytest.mark.parametrize(
    ("arms", "traits", "marks", "need"),
    [
        ("pistol", "", "", 4),
        ("pistol ranged-training", "", "", 3),
        ("pistol melee-training", "", "", 4),
        ("light-melee melee-training", "", "", 3),
        ("light-melee ranged-training", "", "", 4),
        ("pistol", "", "buffed", 3),
        ("pistol ranged-training", "", "buffed", 2),
        ("pistol", "stealthy", "", 5),
        ("pistol", "", "stealth", 5),
        ("pistol", "stealthy", "stealth", 6),
        ("pistol detector", "stealthy", "stealth", 4),
    ],
)
def test_roll_needed(arms, traits, marks, need):
    # Two of each bearer: auras of one kind do not add up.
    at = fight([arms, "buffs", "buffs"], [traits, BEARER, BEARER])
    if marks == "buffed":
        at.play(do.MarkBuffed(tower=at.tower().id, inside=True))
    elif marks:
        at.mark(1, marks)
    assert at.hit(action=do.RollAttack).happened(Rolled)[0].need == need


def test_the_roll_explains_itself():
    at = fight(["pistol"], ["stealthy"])
    assert (
        calculations.need(at.game, at.tower(), "pistol", at.creep()).working
        == " (normally 4, stealthy +1)"
    )


def test_app_dice_hit_exactly_when_the_face_reaches_the_need():
    faces = set()
    for seed in range(60):
        at = fight(["pistol"], [f"{BIG} stealthy"], seed=seed).hit(action=do.RollAttack)
        (face,) = at.happened(Rolled)[0].faces
        faces.add(face)
        assert at.health == [19 if face >= 5 else 20]
        assert at.tower().fired == ("pistol",)
    assert faces == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("arms", "traits", "aura", "close", "damage"),
    [
        ("light-melee", "", False, False, 1),
        ("pistol", "", False, False, 1),
        ("shotgun", "", False, False, 1),
        ("rifle", "", False, False, 1),
        ("machine-rifle", "", False, False, 1),
        ("flamer", "", False, False, 1),
        ("aoe", "", False, False, 1),
        ("heavy-melee", "", False, False, 2),
        ("sniper", "", False, False, 2),
        ("explosive", "", False, False, 2),
        ("heavy-machine-gun", "", False, False, 2),
        ("shotgun", "", False, True, 2),
        ("shotgun titan", "", False, False, 2),
        ("shotgun titan", "", False, True, 4),
        ("sniper titan", "armour", True, False, 2),
        ("sniper", "armour", False, False, 1),
        ("sniper", "", True, False, 1),
        ("sniper", "armour", True, False, 0),
        ("pistol", "armour", True, False, 0),
        ("pistol armour-piercing", "armour", True, False, 1),
    ],
)
def test_damage(arms, traits, aura, close, damage):
    at = fight([arms], [f"{BIG} {traits}", BEARER, BEARER])
    if aura:
        at.mark(1, "armour")
    assert at.hit(close=close).creep().health == 20 - damage


@pytest.mark.parametrize(
    ("arms", "shots"),
    [("pistol", 1), ("pistol=2", 2), ("machine-rifle", 2), ("heavy-machine-gun=2 titan", 4)],
)
def test_shots_a_turn_each_at_any_target(arms, shots):
    at = fight([arms], [BIG, BIG])
    for shot in range(shots):
        at.hit(creep=1 + shot % 2)
    with pytest.raises(Refused, match="no shots left"):
        at.hit()
    assert len(at.next_round().hit().tower().fired) == 1


@pytest.mark.parametrize(("first", "then"), [("pistol", "light-melee"), ("light-melee", "rifle")])
def test_a_tower_shoots_or_fights(first, then):
    at = fight(["pistol rifle light-melee heavy-melee"], [BIG]).hit(weapon=first)
    with pytest.raises(Refused, match="not both"):
        at.hit(weapon=then)
    assert len(calculations.shots_left(at.game, at.tower())) == 1


def test_a_blast_rolls_once_and_each_creep_caught_uses_its_own_armour():
    hits = 0
    for seed in range(12):
        at = fight(["explosive slows"], [BIG, f"{BIG} armour stealthy", BIG], seed=seed)
        (roll,) = at.hit(caught=(1, 2, 2), action=do.RollAttack).happened(Rolled)
        assert roll.need == 4
        assert at.health == ([18, 19, 20] if roll.succeeded else [20, 20, 20])
        slowed = [bool(creep.statuses) for creep in at.game.units_in_order()]
        assert slowed == [roll.succeeded, roll.succeeded, False]
        if roll.succeeded:
            hits += 1
    assert 0 < hits < 12


@pytest.mark.parametrize(
    ("arms", "shot", "cause"),
    [
        ("pistol", {"caught": (2,)}, "no blast"),
        ("pistol", {"close": True}, "same damage"),
        ("pistol", {"weapon": "sniper"}, "does not carry"),
        ("income", {"weapon": "pistol"}, "no weapon"),
    ],
)
def test_impossible_shots(arms, shot, cause):
    with pytest.raises(Refused, match=cause):
        fight([arms], ["", ""]).hit(**shot)


def test_an_aura_is_never_its_bearers_own():
    at = fight(["pistol buffs"], [BEARER, ""])
    assert auras.offered(at.creep(1), auras.bearers(at.game)) == ()
    assert auras.offered(at.creep(2), auras.bearers(at.game)) == ("stealth", "armour")
    with pytest.raises(Refused, match="No other creep"):
        at.mark(1, "armour")
    with pytest.raises(Refused, match="No other tower"):
        at.play(do.MarkBuffed(tower=at.tower().id, inside=True))


def test_a_mark_sticks_until_the_last_bearer_goes():
    at = fight(["explosive"], [BEARER, BIG]).mark(2, "armour").next_round()
    assert at.creep(2).auras == ("armour",)
    at.hit(caught=(2,))
    assert (at.health, at.creep(2).auras) == ([19], ())


@pytest.mark.parametrize(
    ("arms", "traits", "statuses", "warned"),
    [
        ("pistol", "", "any-hit", False),
        ("pistol", "armour", "any-hit", True),
        ("pistol stuns", "armour", "any-hit", True),
        ("shotgun", "armour", "any-hit", False),
        ("pistol armour-piercing", "armour", "any-hit", False),
        ("pistol poison", "armour", "any-hit", False),
        ("pistol burn freeze", "armour", "any-hit", False),
        ("pistol poison", "armour", "damage", True),
        ("pistol poison", "armour immune-poison", "any-hit", True),
        ("poison", "", "any-hit", True),
    ],
)
def test_a_warning_when_no_tower_can_hurt_a_creep(arms, traits, statuses, warned):
    at = fight([arms], [], {"next": creep(traits)}, "setup", ["next"], rules={"statuses": statuses})
    assert bool(advice.warnings(at.game, LANE)) == warned


def test_the_warning_covers_children_and_armour_auras():
    creeps = {
        "egg": creep("", "Egg", splitting=Brood(units=["shell"])),
        "shell": creep("armour", "Shell"),
        "warden": creep("buffs-armour", "Warden"),
    }
    at = fight(["pistol"], [], creeps, "setup", ["egg", "warden"])
    assert advice.warnings(at.game, LANE) == [
        "No tower can hurt Shell.",
        "No tower can hurt Egg inside an armour aura.",
    ]
