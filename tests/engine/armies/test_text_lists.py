"""Made-up army lists, in the shapes that each program writes."""

import pytest

from companion.engine.armies import read_army
from companion.engine.errors import OverLimit


def units(text):
    return [(line.name, line.models) for line in read_army(text).lines if line.taken_for == "unit"]


def doubts(text):
    return {line.name: line.doubt for line in read_army(text).lines if line.doubt}


def weapons(text, name):
    return next(line.weapons for line in read_army(text).lines if line.name == name)


APP_ON_ANDROID = """\
Night Shift (1.335 points)

Lamp Wardens
Long Vigil (3 Detachment Points)
Skirmish (1,500 points)

ATTACHED UNITS

Attached Unit 1 (215 points)

Wick Marshal (95 points)
• Attached as: Leader (Character)
  • Warlord
  • 1x Snuffer blade
    1x Spark pistol
  • Enhancement: Long Wick

Tallow Guard (120 points)
• Attached as: Bodyguard (Battleline)
  • 1x Tallow Corporal
    • 1x Spark pistol
      1x Cudgel
  • 9x Tallow Trooper
    • 9x Ember gun

OTHER DATASHEETS

Lamp Wagon (1 100 points)
  • 4x Ember gun
    1x Iron wheels

Exported with App Version: v1.2.3 (4), Data Version: v5
"""
APP_ON_IOS = """\
Night Shift (335 Points)

Lamp Wardens
Skirmish (500 Points)

CHARACTERS

Wick Marshal (95 Points)
  • 1x Snuffer blade
  • 1x Spark pistol
  • Enhancements: Long Wick (Aura)

BATTLELINE

Tallow Guard (120 Points)
  • 1x Tallow Corporal
     ◦ 1x Spark pistol
     ◦ 1x Cudgel
  • 9x Tallow Trooper
     ◦ 9x Ember gun

OTHER DATASHEETS

Lamp Wagon (120 Points)
  • 4x Ember gun
  • 1x Iron wheels
"""
NIGHT_SHIFT = [("Wick Marshal", 1), ("Tallow Guard", 10), ("Lamp Wagon", 1)]


def unindented(text):
    return "\n".join(line.strip() for line in text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [APP_ON_ANDROID, APP_ON_IOS, unindented(APP_ON_IOS), APP_ON_IOS.replace(" ", "\u00a0")],
)
def test_the_games_workshop_app_gives_models_and_not_weapons(text):
    assert units(text) == NIGHT_SHIFT
    assert read_army(text).title == "Night Shift"
    assert weapons(text, "Wick Marshal") == ("Snuffer blade", "Spark pistol")
    assert weapons(text, "Tallow Guard") == ("Spark pistol", "Cudgel", "Ember gun")
    assert not doubts(text)


def test_a_list_that_has_lost_its_indents_has_no_count_where_it_could_be_wrong():
    text = unindented(APP_ON_ANDROID)
    assert units(text) == [("Wick Marshal", 1), ("Tallow Guard", None), ("Lamp Wagon", None)]
    assert doubts(text).keys() == {"Tallow Guard", "Lamp Wagon"}


def test_a_second_list_in_the_same_text_has_a_title_too():
    assert units(APP_ON_ANDROID + "\n" + APP_ON_IOS) == NIGHT_SHIFT * 2


def test_every_line_is_accounted_for():
    lines = read_army(APP_ON_IOS).lines
    assert [line.text for line in lines] == [
        line.strip() for line in APP_ON_IOS.split("\n") if line
    ]
    assert [(line.place, line.taken_for) for line in lines[:6]] == [
        ("line 1", "title"),
        ("line 3", "remark"),
        ("line 4", "remark"),
        ("line 6", "section"),
        ("line 8", "unit"),
        ("line 9", "part"),
    ]


TOURNAMENT = """\
+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Hollow Court
+ TOTAL ARMY POINTS: 250pts
+ ENHANCEMENT: Glass Eye (on Char1: Mask Regent)
& Silk Rope (10 pts)
+++++++++++++++++++++++++++++++++++++++++++++++

Char1: 1x Regent (of Masks) (90 pts): Warlord, Thin sword
Enhancement: Glass Eye (+15 pts)
Leading Veil Dancers[1]

5x Veil Dancers (80 pts)
• 1x Lead Dancer: Fan
• 4x Veil Dancer: 3 with Ribbon knife
  1 with Bell
  Attached to Regent[1]

Mirror Hounds (75 pts)
  • Pack Mother
    • Fangs
  • 4x Mirror Hound
    • 4x Fangs

Created with newrecruit.eu v1.0
"""


def test_new_recruits_tournament_lists():
    assert units(TOURNAMENT) == [
        ("Regent (of Masks)", 1),
        ("Veil Dancers", 5),
        ("Mirror Hounds", 5),
    ]
    assert weapons(TOURNAMENT, "Veil Dancers") == ("Fan", "Ribbon knife", "Bell")


def test_new_recruits_plain_text():
    text = """\
Hollow Court - Masque - [275 pts]

# ++ Army Roster ++ [275 pts, 2 Detachment Points]
## Configuration
Battle Size: Small (500 Point limit)
Detachment [2 Detachment Points]: Masque [2 Detachment Points]

## Character [45 pts]
Mask Regent [45 pts]: Glass Eye [15 pts], 2x Mask Regent pistol
  • Leading: Veil Dancers[1]

## Infantry [230 pts]
Veil Dancers [230 pts]:
• 1x Soloist: Fan
• 9x Veil Dancer [5 pts]: Ribbon knife
  • Led by: Mask Regent[1]
"""
    assert units(text) == [("Mask Regent", 1), ("Veil Dancers", 10)]
    assert not doubts(text)


def battlescribe(units_text):
    return (
        "++ Warband 0CP (Frost Reavers) [20 PL, 3CP, 1,310pts] ++\n\n"
        "+ Configuration [3CP] +\n\nBattle Size [3CP]: Small\n\n"
        f"+ Troops [20 PL, 1,310pts] +\n\n{units_text}\n\n"
        "++ Total: [1,310pts] ++\n\nCreated with BattleScribe"
    )


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Rime Jarl [5 PL, -1CP, 90pts]: Ice axe, 2x Knife", 1),
        ("**Rime Jarl [90pts]:** Ice axe", 1),
        ("Rime Jarl [90pts]: Ice axe\n. Runes: Rune of Hail, 2x Rune of Sleet", 1),
        ("Rime Jarl [90pts]\n. Categories: Hero\n. Rules: Cold\n. Unit: Rime Jarl", 1),
        ("Sleet Bowmen [90pts]: 16x Sleet Bowman, Crossbow (4+, long), Musician", 16),
        ("Sleet Bowmen [90pts]\nSelections: 16x Bowman, Crossbow\nCategories: Core", 16),
        ("Sleet Raiders [90pts]: 3x 10 Sleet Raiders, Banner", 30),
        ("Sleet Raiders [90pts]\n. 5x Sleet Raider: 5x Hook\n. . 5x Barb\n. Raider Chief: Axe", 6),
        ("Sleet Raiders [90pts]\n. Raider: Hook\n. Raider: Net\n. Raider w/ horn", 3),
    ],
)
def test_battlescribe_units_whose_size_is_plain(text, models):
    name = text.strip("*").partition(" [")[0]
    assert units(battlescribe(text)) == [(name, models)]
    assert not doubts(battlescribe(text))


@pytest.mark.parametrize(
    ("text", "models", "doubted"),
    [
        ("Sleet Raiders [90pts]\n. 9x Raider: 9x Hook\n. Big Boss: Axe", 10, "Big Boss counted"),
        ("Sleet Raiders [90pts]\n. 9x Raider: 9x Hook\n. Old Horn", 9, "Old Horn left out"),
        ("Line Squad [90pts]: 9x Pikeman, Sergeant", None, "does not show which"),
    ],
)
def test_battlescribe_units_whose_size_is_in_doubt_say_why(text, models, doubted):
    [(name, size)] = units(battlescribe(text))
    assert size == models
    assert doubted in doubts(battlescribe(text))[name]


def test_battlescribe_for_a_game_with_no_points():
    text = (
        "++ Team (Frost Reavers) ++\n+ Configuration +\nList Type: Open\n"
        "+ Leader +\nRime Jarl: Ice axe\n+ Operative +\nRaider: Hook\nRaider\n"
        "Created with BattleScribe"
    )
    assert units(text) == [("Rime Jarl", 1), ("Raider", 1), ("Raider", 1)]


def test_army_forge():
    text = """\
++ Drift Swarm (v3.4.4) [GF 400pts] [3 Units] ++

Drift Queen [1] Q3+ D3+ | 200pts | Hero, Tough(6), 1x Brood Mind(Caster(2))
2x Hook Arms (A3, AP(1)), Spit (12", A1)
| Joined to:
3x Drift Mites [10] Q5+ D6+ | 100pts | 10x Fast
10x Nippers (A1)

Drift Hulk Q3+ D3+ | 200pts | Tough(12)
"""
    assert units(text) == [("Drift Queen", 1), ("Drift Mites", 30)]
    assert weapons(text, "Drift Queen") == ("Hook Arms", "Spit")
    assert read_army(text).title == "Drift Swarm"
    assert read_army(text).lines[-1].taken_for == "unclear"


def test_the_age_of_sigmar_app_gives_no_counts_and_its_points_are_none():
    text = """\
Bog Host 390/1000 pts
-----
Grand Alliance Mud | Bog Host
Spell Lore - Lore of Reeds (20 Points)
General's Regiment
Reed Seer (110)
• General
Peat Ogres (280)
• Reinforced
Created with Warhammer Age of Sigmar: The App
App: v1.17.0 (3) | Data: v310
"""
    assert units(text) == [("Reed Seer", None), ("Peat Ogres", None)]
    assert doubts(text).keys() == {"Reed Seer", "Peat Ogres"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Goblin (1 pt)\nOgre (4 points)",
        "CREEPS\n• 12x Goblin (1 pt)\n• Ogre (4 points)",
        "Goblin (12)\nOgre (2)",
        "++ My creeps ++\nGoblin : 1",
        "Characters\nName,Qty\nGoblin,12",
    ],
)
def test_what_people_type_is_no_army_list(text):
    assert read_army(text) is None


def test_too_long_an_army_list_is_refused_and_any_other_long_text_is_not():
    with pytest.raises(OverLimit, match="at most 200,000 characters"):
        read_army(APP_ON_IOS * 600)
    assert read_army("Goblin : 1\n" * 20_000) is None
