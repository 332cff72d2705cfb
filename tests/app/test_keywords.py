"""Every keyword explains itself, in the words of the Rules screen."""

import re

import pytest

from companion.engine.distances import distances_in
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content import keywords as four_phase_keywords
from companion.games.four_phase.screens.table.details import open_building, open_monster
from companion.games.four_phase.screens.wording import listing as four_phase_listing
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.house import HouseStatus, HouseWeapon
from companion.games.point_buy.content.keywords import status_terms, terms_of
from companion.games.point_buy.content.statuses import STATUSES
from companion.games.point_buy.screens.profiles import listing as point_buy_listing
from companion.games.point_buy.screens.table.details import open_creep, open_tower
from companion.games.township.content.factions import ROLES
from companion.games.township.content.terms import FACTION_TERMS, unit_terms
from companion.ui.table.seat import Seat
from tests.support import four_phase, point_buy
from tests.support.every_game import opening
from tests.support.forms import at, shown, taps
from tests.support.hurried import Table

MEAN = "What the words mean"
DEFENCES = {
    "point-buy": (point_buy_listing, terms_of),
    "four-phase": (four_phase_listing, four_phase_keywords.terms_of),
}
# The words on a card that are plain English, and need no explaining.
PLAIN = {"at", "costs", "house", "into", "no", "rule", "to", "weapon", "within"}


def rules_say(game, *term_ids):
    return {GAMES[game].reference.terms[term_id].text for term_id in term_ids}


def beginnings(text):
    """Return the first letters of each word, so that "splits" is taken for "splitting"."""
    return {word[:4] for word in re.findall("[a-z]{2,}", text.lower()) if word not in PLAIN}


def preset_cards(game):
    """Yield each profile of the game's presets, as a list shows it and with its terms."""
    listing, terms_for = DEFENCES[game]
    for pack in presets(GAMES).values():
        if pack.game == game:
            for kind in pack.kinds:
                for item in listing(pack, kind):
                    profile = pack.of(kind)[item.key]
                    yield profile, item, terms_for(profile)


@pytest.mark.parametrize("game", DEFENCES)
def test_every_word_on_a_presets_card_is_explained_as_the_rules_explain_it(game):
    in_the_rules = GAMES[game].reference.terms
    cards = list(preset_cards(game))
    assert len(cards) > 10
    for profile, item, terms in cards:
        card = item.about.replace(getattr(profile, "scale", ""), "")
        explained = beginnings(" ".join(f"{term.name} {term.text}" for term in terms))
        assert beginnings(card) <= explained, item
        for term in terms:
            assert term.id.startswith("house:") or term.text == in_the_rules[term.id].text


def test_every_weapon_ability_trait_and_status_is_in_the_rules():
    in_the_rules = GAMES["point-buy"].reference.terms
    assert set(catalogue.ENTRIES) <= set(in_the_rules)
    for key in (*catalogue.WEAPONS, *catalogue.ABILITIES):
        assert in_the_rules[key] in terms_of(point_buy.tower(key))
    for key in catalogue.TRAITS:
        assert in_the_rules[key] in terms_of(point_buy.creep(key))
    explained_by = {key: status_terms(status)[0] for key, status in STATUSES.items()}
    assert explained_by == {
        "stunned": in_the_rules["stuns"],
        "frozen": in_the_rules["freeze"],
        "slowed": in_the_rules["slows"],
        "poisoned": in_the_rules["poison"],
        "burning": in_the_rules["burn"],
    }


def test_townships_keywords_are_in_its_rules():
    shown_terms = {*FACTION_TERMS, *(term for role in ROLES for term in unit_terms(role))}
    assert shown_terms <= set(GAMES["township"].reference.terms.values())


@pytest.mark.parametrize("game", GAMES.ids)
def test_no_two_terms_share_an_id(game):
    reference = GAMES[game].reference
    assert len(reference.terms) == sum(len(chapter.terms) for chapter in reference.chapters)


def test_house_weapons_and_statuses_are_explained_from_their_definitions():
    sling = HouseWeapon(name="Sling", cost=5, range=8, damage=3)
    hex_ = HouseStatus(name="Hex", cost=5, turns=2, move=-2)
    tower = point_buy.tower("").replace(house_weapons=(sling,), statuses=(hex_,))
    with distances_in("cm"):
        texts = {term.name: term.text for term in terms_of(tower)}
    assert texts["Sling"] == "Range 20\u00a0cm, damage 3 (house rule)."
    assert texts["Hex"] == "A creep that is hit moves 5\u00a0cm less, for 2 turns (house rule)."


def test_a_renamed_or_doubled_weapon_is_led_back_to_the_published_one():
    giant = point_buy.tower("rifle titan").replace(weapon_names={"rifle": "Longbow"})
    texts = {term.name: term.text for term in terms_of(giant)}
    assert texts["Longbow (counts as Rifle), before Titan doubles it"] == 'Range 24", damage 1.'
    assert "Titan" in texts


@pytest.mark.parametrize("game", GAMES.ids)
async def test_the_rules_open_with_the_idea_in_three_sentences_and_what_is_needed(game):
    reference = GAMES[game].reference
    assert reference.about.count(".") == 3
    words = shown(await at(f"/rules/{game}"))
    first_term = reference.chapters[0].terms[0]
    assert words.index(reference.about) < words.index(reference.needs)
    assert words.index(reference.needs) < words.index(first_term.text)


@pytest.mark.parametrize(
    "game, card, term_ids",
    [
        ("point-buy", "Buy ", ["range", "damage"]),
        ("four-phase", "Buy Ice Tower", ["area", "strength", "element", "slow", "effect"]),
    ],
)
async def test_the_shop_explains_its_words_and_buys_nothing(game, card, term_ids):
    table = await Table.of(opening(game))
    ui = await table.device()
    await ui.tap(MEAN)
    assert rules_say(game, *term_ids) <= set(shown(ui))
    await ui.tap("Close")
    await ui.hold(ui.find(card))
    assert rules_say(game, *term_ids) <= set(shown(ui))
    assert table.actions == []


def point_buy_fight():
    return point_buy.fight(["flamer detector"], ["armour immune-burn"])


def four_phase_fight():
    return four_phase.fight([four_phase.tower(element="ice")], [four_phase.monster()])


@pytest.mark.parametrize(
    "game, position, show, among, term_ids",
    [
        ("point-buy", point_buy_fight, open_creep, "units", ["armour", "immune-burn", "health"]),
        ("point-buy", point_buy_fight, open_tower, "structures", ["flamer", "blast", "detector"]),
        ("four-phase", four_phase_fight, open_monster, "units", ["resistance", "knock-down"]),
        ("four-phase", four_phase_fight, open_building, "structures", ["element", "attacks"]),
    ],
)
async def test_details_explain_their_words(game, position, show, among, term_ids):
    table = await Table.of(position().opening)
    ui = await table.device()
    (key,) = getattr(table.game, among)
    await ui.device.run(lambda: show(Seat(ui.device, table.open_game), key))
    await ui.tap(MEAN)
    assert rules_say(game, *term_ids) <= set(shown(ui))


@pytest.mark.parametrize(
    "game, route, steps, term_ids",
    [
        ("point-buy", "/workshop/preset-hive-breach/roll", "", ["health", "move", "bounty"]),
        ("point-buy", "/workshop/preset-hive-breach/roll", "Pick creeps|", ["armour"]),
        ("four-phase", "/workshop/preset-valley-road/roll", "", ["toughness", "resistance"]),
        ("point-buy", "/new/point-buy", "Miniatures you own|", ["range", "health"]),
        ("township", "/new/township", "", ["attack", "spellcaster", "revive"]),
        ("township", "/new/township", "Start game|Ghostblade|", ["attacker", "defence"]),
    ],
)
async def test_the_roller_and_set_up_explain_their_words(game, route, steps, term_ids):
    ui = await at(route)
    await taps(ui, steps + MEAN)
    assert rules_say(game, *term_ids) <= set(shown(ui))
