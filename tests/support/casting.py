"""Boxes of miniatures, and presets cast from them."""

from companion.defence.box.shoebox import Shoebox
from companion.defence.casting.cast import Casting
from companion.defence.casting.parts import Boxed
from companion.defence.definition import defences
from companion.engine.content.icon_search import suggest_icon
from companion.engine.content.likeness import gear_for
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import ROLES
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.numbering import free_id
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content.casting import CASTING as FOUR_PHASE
from companion.games.point_buy.content.casting import CASTING as POINT_BUY

RULES = {"point-buy": POINT_BUY, "four-phase": FOUR_PHASE}

USUAL_BOX = (
    ("Elf Archer", "archer", 4),
    ("Knight", "fighter", 3),
    ("Ice Wizard", "mage", 1),
    ("Goblins", "grunt", 20),
    ("Giant Spider", "runner", 5),
    ("Troll", "brute", 3),
    ("Red Dragon", "boss", 1),
)


def miniature(name, role, models):
    icon = suggest_icon(name) or ROLES[role].icon
    gear = gear_for(name, role)
    return Miniature(name=name, models=models, icon=icon, colour="green", role=role, gear=gear)


def box_of(*entries):
    """Return a box from (name, role, models), in which each id is made from the name."""
    return {
        free_id(name, ()): Boxed(miniature(name, role, models), ROLES[role].side)
        for name, role, models in entries
    }


def preset_scenarios():
    """Return the pack and the scenario of every defence's preset, by the scenario's id."""
    return {
        key: (pack, scenario)
        for pack in presets(GAMES).values()
        if pack.game in RULES
        for key, scenario in pack.scenarios.items()
    }


def cast_of(pack, scenario, box, picks=None):
    rules = RULES[pack.game]
    return Casting(rules, pack, rules.parts(pack, scenario), box).cast(scenario, picks or {})


async def stock(data_folder, *entries, photo=""):
    """Add miniatures from (name, role, models) to a data folder's My miniatures."""
    games = {game.id: game for game in defences(GAMES)}

    new = {key: boxed.miniature.replace(photo=photo) for key, boxed in box_of(*entries).items()}

    def add(contents):
        return Shoebox(games, contents).with_added(new)

    await data_folder.library.apply(Edit("Stocked.", add, Subject()))
