"""The Rules screen's search finds what a beginner types."""

import pytest

from companion.engine.distances import distances_in
from companion.engine.reference import Term
from companion.engine.rule_search import search
from companion.games import GAMES

IN_SIGHT = 3  # how many results a phone shows without scrolling

# Each query, with the name of the term that it must find, or else some words of the rule.
POINT_BUY = {
    "terrain": "Terrain",
    "measure": "Measuring",
    "inch": "Inches",
    "inches": "Inches",
    "cm": "Inches",
    "centimeters": "Inches",
    "ruler": "Measuring",
    "enemy": "Creep",
    "monsters": "Creep",
    "what is a creep?": "Creep",
    "money": "Points",
    "coins": "Points",
    "health": "Health",
    "HP": "Health",
    "line of sight": "Sight",
    "what blocks sight": "Terrain",
    "dice": "The roll to hit",
    "what does 4+ mean": "The roll to hit",
    "How do I win?": "Winning",
    "losing": "Lives",
    "set up": "Setting up",
    "how far can it shoot": "Range",
    "how far do creeps move": "Move",
    "which way do the enemies go": "Route",
    "armor": "Armour",
    "armor piercing": "Armour-piercing",
    "can I move my towers": "It never moves",
    "selling": "sells for half",
    "upgrades": "Upgrade",
    "poisoned": "Poison",
    "frozen": "Freeze",
    "who goes first": "A turn",
    "two players": "Players who co-operate",
    "can creeps hurt my towers": "Stunned tower",
    "milimeters": "Inches",
    "does poison stack": "A repeat sets",
}
FOUR_PHASE = {
    "terrain": "Terrain",
    "measuring": "Measuring",
    "inch": "Inches",
    "cm": "Inches",
    "ruler": "Measuring",
    "enemies": "Monster",
    "creep": "Monster",
    "money": "Gold",
    "coins": "Gold",
    "bounty": "Gold",
    "health": "Wounds",
    "hp": "Wounds",
    "line of sight": "Sight",
    "dice": "The rolls to hit and wound",
    "3+ 4+": "The rolls to hit and wound",
    "how do I win?": "Winning",
    "how do we lose": "Lives",
    "setup": "Setting up",
    "how far can it shoot": "Range",
    "which way do monsters go": "Route",
    "defense": "Defence",
    "what is toughness": "Toughness",
    "experience": "Levels and XP",
    "leveling up": "Levels and XP",
    "upgrade a tower": "Levels and XP",
    "traps": "Trap",
    "knocked down": "Knock-down",
    "slowed": "Slowing",
    "when does the next wave come": "Wave",
    "can I sell": "Can buildings be sold?",
    "how much gold do we start with": "each player has 50 gold",
    "how to get rid of poison": "Resistance",
    "attack table": "The chart needs",
}
TOWNSHIP = {
    "terrain": "The board",
    "measure": "Move",
    "inch": "Move",
    "how do I win?": "Winning",
    "lose": "Winning",
    "set up": "Setting up",
    "who goes first": "Setting up",
    "dice": "Dice",
    "what is a d20": "Dice",
    "money": "Beads",
    "resources": "Beads",
    "what is L3": "Beads",
    "offense": "Beads",
    "colors": "Abacus",
    "how do I get more beads": "Income",
    "health": "Unit",
    "hp": "Unit",
    "defense": "Defence",
    "attacking": "Attack",
    "how do I kill": "Attack",
    "multipliers": "Attack",
    "how far can I move": "Move",
    "range": "Facing",
    "line of sight": "Facing",
    "wizard": "Spellcaster",
    "magic": "Spellcaster",
    "bring back a dead unit": "Revive",
    "platforms": "The board",
    "missions": "Mission",
    "run away from a battle": "agree to break off",
    "steal": "The proposer stands",
    "how many players": "Each of the two players",
    "abacus is full": "What does not fit",
    "what does x2 mean": "Attack",
}
FREE_TABLE = {
    "terrain": "Your own rules",
    "measure": "Your own rules",
    "inch": "Your own rules",
    "how do I win?": "Your own rules",
    "set up": "Your own rules",
    "money": "Counter",
    "hp": "Unit",
    "enemies": "Unit",
    "poisoned": "Status",
    "rewards": "Bounty",
    "end the game": "The game ends only",
    "levels": "XP is never spent",
}
QUERIES = {
    "point-buy": POINT_BUY,
    "four-phase": FOUR_PHASE,
    "township": TOWNSHIP,
    "free-table": FREE_TABLE,
}


def found(game, query):
    return [match.entry for match in search(GAMES[game].reference, query)]


def is_the_one(entry, wanted):
    if isinstance(entry, Term):
        return entry.name == wanted
    return " " in wanted and wanted in entry.text


def missed(game, queries):
    """Return the queries whose rule is not among the first results."""
    return [
        query
        for query, wanted in queries.items()
        if not any(is_the_one(entry, wanted) for entry in found(game, query)[:IN_SIGHT])
    ]


@pytest.mark.parametrize("game", QUERIES)
@pytest.mark.parametrize("unit", ["inches", "cm"])
def test_what_a_beginner_types_finds_its_rule_among_the_first(game, unit):
    with distances_in(unit):
        assert missed(game, QUERIES[game]) == []


@pytest.mark.parametrize("game", QUERIES)
def test_a_keyword_finds_its_own_meaning_first(game):
    for term in GAMES[game].reference.terms.values():
        assert found(game, term.name)[0] == term


def test_a_word_is_found_while_it_is_being_typed():
    assert found("point-buy", "snip")[0].name == "Sniper"


def test_a_slip_of_the_finger_is_forgiven():
    assert found("point-buy", "terain")[0].name == "Terrain"


@pytest.mark.parametrize("query", ["zebra", "how do I zebra?", "?!", "(", "塔", "x" * 5000])
def test_what_the_rules_do_not_speak_of_finds_nothing(query):
    assert found("point-buy", query) == []
