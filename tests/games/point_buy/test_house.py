"""House weapons, names, moves and statuses: in a pack, in play, in the odds and in print."""

import json
from fractions import Fraction

import pytest

from companion.engine.content import editing
from companion.engine.content.merging import Merger
from companion.engine.errors import BadInput, Refused
from companion.engine.printout import PrintOrder
from companion.exchange import formats
from companion.exchange.packs import parse_pack, write_pack
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content import builder, cards
from companion.games.point_buy.content.catalogue import WEAPONS
from companion.games.point_buy.content.house import HouseStatus, HouseWeapon
from companion.games.point_buy.content.scenario import HouseRules, Pack
from companion.games.point_buy.foresight.odds import best_odds
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import calculations
from companion.games.point_buy.rules.advice import can_hurt
from companion.games.point_buy.rules.state import Game
from companion.storage.formats.creep_statuses import converted_state
from tests.support.house import FIXTURE, GIANT, HOUSE, LONGBOW, RANGER, SOURCE, TROLL, WEBBED
from tests.support.point_buy import creep, fight, tower


def test_prices_and_figures():
    assert (RANGER.cost, GIANT.cost, TROLL.value, TROLL.move) == (25, 2 * (20 + 16), 9, 8)
    assert [GIANT.weapon(key).effect for key in GIANT.carried] == [
        '48", damage 2',
        '36", damage 4 (house rule)',
    ]
    assert builder.itemised(GIANT)[1:3] == [("Sling", 10), ("Longbow (house rule) ×2", 16)]
    assert builder.warnings(RANGER) == []
    assert HOUSE.items()[0].details == ["Longbow, Webbed"]
    assert presets(GAMES)["greenskin-tide"].towers["archer"].weapon("rifle").name == "Bow"


def test_the_suggestions_give_the_published_prices():
    for one in (weapon for weapon in WEAPONS.values() if not weapon.close):
        figures = {field: getattr(one, field) for field in HouseWeapon.model_fields}
        assert HouseWeapon(**figures).suggested_cost == one.cost, one.name
    published = ({"loses_turn": True}, {"move": -3}, {"turns": 3, "damage": 1})
    assert [HouseStatus(name="S", cost=0, **one).suggested_cost for one in published] == [10, 5, 10]


def test_what_has_no_house_rules_stores_none():
    stored = Pack(name="P", towers={"t": tower("rifle")}, creeps={"c": creep()}).model_dump()
    assert not {"weapons", "statuses"} & set(stored)
    assert not {"weapon_names", "house_weapons", "statuses"} & set(stored["towers"]["t"])
    assert "stated_move" not in stored["creeps"]["c"]


def test_a_pack_reads_back_the_same_and_stored_forms_still_open():
    assert parse_pack(GAMES, write_pack(HOUSE), "") == HOUSE
    stored = json.loads((FIXTURE / "stored.json").read_text(encoding="utf-8"))
    assert Pack.model_validate(stored["pack"]) == HOUSE
    game = Game.model_validate(converted_state(stored["state"]))
    (troll,) = game.creeps.values()
    assert (calculations.move(game, troll).value, str(game.markers[troll.id][0])) == (
        3,
        "Hexed, 2 turns",
    )


def test_a_tower_keeps_its_weapon_where_another_has_the_same_id():
    other = parse_pack(GAMES, SOURCE.replace("range = 18", "range = 30"), "")
    for pack in (
        editing.bring(other, HOUSE, "towers", "ranger")[0],
        other.merged(HOUSE, Merger("keep-both")),
    ):
        towers = parse_pack(GAMES, write_pack(pack), "").towers.values()
        ranges = {one.name: one.house_weapons[0].range for one in towers}
        assert (ranges["Ranger"], ranges["Ranger (2)"]) == (30, 18)
    assert Pack(name="Empty").merged(HOUSE, Merger(None)).weapons == HOUSE.weapons


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("weapons.maul", "weapons.Rifle", "published weapon"),
        ('["longbow"]', '["longbw"]', "towers.ranger: no weapon 'longbw'; did you mean 'longbow'"),
        ('["webbed"]', '["webed"]', "did you mean 'webbed'"),
        ('["webbed"]', '["webbed", "webbed"]', "two house statuses called Webbed"),
        ("range = 18", "rnage = 18", "weapons.longbow: no field 'rnage'; did you mean 'range'"),
        ("range = 18", "range = 1.5", "weapons.longbow.range: this must be a whole number"),
        ("{ rifle", "{ rifel", "did you mean 'rifle'"),
        ("stated_move = 8", "stated_move = 0", "creeps.troll.stated_move"),
    ],
)
def test_a_slip_is_named(old, new, said):
    with pytest.raises(BadInput, match=said):
        parse_pack(GAMES, SOURCE.replace(old, new), "")


def test_a_status_ticks_slows_and_ends():
    at = fight([RANGER], [TROLL]).hit()
    assert (at.health, at.orders[0]) == ([7], "Troll #1 is marked Webbed")
    for health in (5, 3):
        at.play(do.EndTurn())
        assert (at.health, calculations.move(at.game, at.creep()).value) == ([health], 3)
        assert at.orders == ["Troll #1 takes 2 from Webbed"]
        at.play(do.EndEnemyTurn())
    assert at.orders == ["Troll #1 has no markers"]
    assert (at.next_round().health, calculations.move(at.game, at.creep()).value) == ([3], 8)


def test_a_tick_kills_once_for_its_tower():
    at = fight([RANGER.replace(abilities=("poison",))], ["extra-health=2", "extra-health=3"])
    assert at.hit().play(do.EndTurn()).points == 3  # by the poison
    at.play(do.EndEnemyTurn()).hit(creep=2).play(do.EndTurn())
    assert (at.points, at.tower().kills, at.table) == (7, 2, {})


def test_a_lost_turn_and_a_correction():
    netter = RANGER.replace(statuses=(HouseStatus(name="Netted", cost=0, loses_turn=True),))
    at = fight([netter], [TROLL]).hit().play(do.EndTurn())
    with pytest.raises(Refused, match="lost this turn"):
        at.play(do.ReportLeaks(creeps=at.ids(1)))
    assert not at.play(do.EndEnemyTurn()).creep().loses_turn
    at.play(do.CorrectStatus(creep=at.creep().id, status="house:Netted", turns=2))
    assert at.next_round().creep().loses_turn
    with pytest.raises(Refused, match="no such status"):
        at.play(do.CorrectStatus(creep=at.creep().id, status="house:Other", turns=1))


def test_odds():
    pack = HOUSE.replace(creeps={"troll": TROLL, "orc": creep("extra-health=3")})
    troll, orc = (best_odds(pack, HouseRules(), "ranger", key) for key in ("troll", "orc"))
    # Half the shots hit, for 2 and then 2 ticks of 2. One tick comes this turn.
    assert (troll.kill, troll.damage, orc.kill) == (0, 3, Fraction(1, 2))
    weak = tower("pistol", statuses=[WEBBED])
    assert can_hurt(weak, creep("armour"), HouseRules())
    assert not can_hurt(weak, creep("armour"), HouseRules(statuses="damage"))


def test_cards_mark_house_rules():
    printed = repr(cards.printout(HOUSE, PrintOrder()).cards)
    for words in ("Sling:", '18", damage 2 (house rule)', WEBBED.effect, 'Moves 8".'):
        assert words in printed


def test_a_roster_says_what_it_leaves_out_and_replacing_from_it_loses_nothing():
    assert "house rules" in formats.left_out_of_a_roster(HOUSE)
    sheet = formats.read(GAMES, "house.csv", formats.write(GAMES, HOUSE, "csv")).pack
    assert [(t.cost, t.house_weapons) for t in sheet.towers.values()] == [(10, ()), (40, ())]
    assert HOUSE.merged(sheet, Merger("replace")) == HOUSE


def test_redefining_reaches_every_tower():
    pack = HOUSE.redefined({LONGBOW: LONGBOW.replace(cost=9)})
    assert [one.cost for one in pack.towers.values()] == [26, 76]
    assert [one.cost for one in HOUSE.redefined({LONGBOW: None}).towers.values()] == [17, 40]
