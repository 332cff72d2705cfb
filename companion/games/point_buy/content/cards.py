"""What Point-Buy prints: cards, upgrade trees, wave sheets, tokens and a reference."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from companion.defence.roller.dice_table import dice_listing
from companion.engine.distances import distance
from companion.engine.printout import (
    Branch,
    Card,
    PrintedLine,
    PrintedTable,
    PrintOrder,
    Printout,
    Token,
    TreeNode,
    portrait_tokens,
    quick_reference,
)
from companion.engine.words import count, tallied, times
from . import catalogue
from .fetching import to_fetch
from .options import counted
from .profiles import Brood, CreepProfile, TowerProfile
from .reference import REFERENCE
from .roster import Roster
from .scenario import SWITCHES, Pack, Scenario
from .statuses import STATUSES

ProfileT = TypeVar("ProfileT", TowerProfile, CreepProfile)

_TRAITS_SHOWN_BY_FIGURES = ("extra-health", "fast", "slow")
_NUMBER_TOKENS = 50
_TOKENS_A_STATUS = 10
_TOKENS_AN_AURA = 5  # and for buffs


class _Explained(NamedTuple):
    """An ability or a trait on a card. A crowded card shows only its name."""

    name: str
    effect: str

    @property
    def line(self) -> PrintedLine:
        return PrintedLine(f"{self.name}:", self.effect)


class _Run(NamedTuple):
    """Creeps of one profile that enter one after another."""

    creep: CreepProfile
    copies: int


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """Return all that can be printed of a pack.

    A named scenario, or a pack's only one, gives the house rules, the upgrades on sale and the dice
    table's creeps. A rolled wave is printed in place of the set waves.
    """
    scenarios = order.scenarios_of(pack.scenarios)
    main_scenario = scenarios[0] if len(scenarios) == 1 else Scenario(name=pack.name)

    if order.wave:
        waves = [_rolled_wave(pack, order.wave, order.power), _fetch_list(pack, order.wave)]
    else:
        waves = [_set_waves(pack, scenario) for scenario in scenarios if scenario.waves]
    creep_ids = dict.fromkeys(main_scenario.chosen(pack, "creeps"))
    waves += dice_listing(pack.candidates(creep_ids))

    towers = _sorted_by_name(main_scenario.roster_in_play(pack).towers)
    cards = [_tower_card(pack, tower) for tower in towers.values()]
    cards += [_creep_card(pack, creep) for creep in _sorted_by_name(pack.creeps).values()]

    appearances = [tower.appearance for tower in towers.values() if not tower.same_miniature]
    appearances += [creep.appearance for creep in pack.creeps.values()]
    return Printout(
        pack.name,
        cards=cards,
        trees=_upgrade_trees(towers),
        waves=waves,
        tokens=_marker_tokens(pack) + portrait_tokens(appearances),
        reference=quick_reference(REFERENCE, SWITCHES, order.rules or main_scenario.rules),
    )


def _sorted_by_name(profiles: Mapping[str, ProfileT]) -> dict[str, ProfileT]:
    keys = sorted(profiles, key=lambda key: (profiles[key].name.casefold(), key))
    return {key: profiles[key] for key in keys}


def _marker_tokens(roster: Roster) -> list[Token]:
    """Return the tokens for creeps' numbers, statuses, auras and buffs."""
    tokens = [Token(str(number)) for number in range(1, _NUMBER_TOKENS + 1)]
    for key, status in STATUSES.items():
        tokens += [Token(key.capitalize(), status.colour, status.icon)] * _TOKENS_A_STATUS
    for aura in catalogue.AURAS:
        icon = catalogue.TRAITS[f"buffs-{aura}"].icon
        tokens += [Token(f"{aura.capitalize()} aura", "teal", icon)] * _TOKENS_AN_AURA
    tokens += [Token("Buffed", "orange", catalogue.ABILITIES["buffs"].icon)] * _TOKENS_AN_AURA
    for house_status in roster.house_statuses():
        tokens += [Token(house_status.name, "pink", house_status.icon)] * _TOKENS_A_STATUS
    return tokens


def _upgrade_price(tower: TowerProfile, upgrade: TowerProfile) -> str:
    price = tower.upgrade_price(upgrade)
    return f"+{price}" if price else "free"


def _remarks(profile: TowerProfile | CreepProfile) -> list[PrintedLine]:
    """Return the last lines of a card: a house move, the miniatures and the note, if any."""
    lines = []
    if isinstance(profile, CreepProfile) and profile.stated_move:
        lines.append(PrintedLine("House rule:", f"Moves {distance(profile.stated_move)}."))
    miniatures = []
    if profile.models is not None:
        miniatures.append(f"{profile.models} owned")
    if isinstance(profile, TowerProfile) and profile.same_miniature:
        miniatures.append("the one that is upgraded")
    if profile.scale:
        miniatures.append(profile.scale)
    if miniatures:
        lines.append(PrintedLine("Miniatures:", ", ".join(miniatures)))
    if profile.note:
        lines.append(PrintedLine("", profile.note))
    return lines


def _names_only(lead: str, options: Sequence[_Explained]) -> list[PrintedLine]:
    """Return one line that names these options, or no line if there are none."""
    if not options:
        return []
    return [PrintedLine(lead, ", ".join(option.name for option in options))]


def _tower_card(roster: Roster, tower: TowerProfile) -> Card:
    attacks = _weapon_lines(tower)
    attacks += [PrintedLine(f"{status.name}:", status.effect) for status in tower.statuses]
    abilities = _abilities(tower)
    ending = _upgrade_lines(roster, tower) + _remarks(tower)
    return Card(
        "Tower",
        tower.name,
        tower.appearance,
        _tower_figures(tower),
        lines=attacks + [ability.line for ability in abilities] + ending,
        brief=attacks + _names_only("Abilities:", abilities) + ending,
    )


def _tower_figures(tower: TowerProfile) -> list[tuple[str, str]]:
    """Return its prices, and the roll to hit with each kind of weapon that it carries."""
    figures = [("Cost", str(tower.cost)), ("Sells for", str(tower.sale_price))]
    weapons = tower.arms.values()
    if any(not weapon.melee for weapon in weapons):
        figures.append(("Ranged", _roll_to_hit(tower, "ranged-training")))
    if any(weapon.melee for weapon in weapons):
        figures.append(("Melee", _roll_to_hit(tower, "melee-training")))
    return figures


def _roll_to_hit(tower: TowerProfile, training: str) -> str:
    need = catalogue.BASE_NEED - 1 if tower.has(training) else catalogue.BASE_NEED
    return f"{need}+"


def _weapon_lines(tower: TowerProfile) -> list[PrintedLine]:
    if not tower.carried:
        return [PrintedLine("No weapon")]
    lines = []
    for key, copies in tower.carried.items():
        weapon = tower.weapon(key)
        lines.append(PrintedLine(f"{times(weapon.name, copies)}:", weapon.effect))
    return lines


def _abilities(tower: TowerProfile) -> list[_Explained]:
    abilities = []
    for key, copies in counted(tower.abilities).items():
        if key != "titan":
            ability = catalogue.ABILITIES[key]
            abilities.append(_Explained(times(ability.name, copies), ability.effect))
    if tower.has("titan"):  # its own wording would have players double the figures again
        abilities.append(_Explained("Titan", "The figures on this card are already doubled."))
    return abilities


def _upgrade_lines(roster: Roster, tower: TowerProfile) -> list[PrintedLine]:
    """Return one line with its upgrades and their prices, or no line if it has none."""
    if not tower.upgrades:
        return []
    upgrades = [roster.towers[key] for key in dict.fromkeys(tower.upgrades)]
    priced = [f"{upgrade.name} ({_upgrade_price(tower, upgrade)})" for upgrade in upgrades]
    return [PrintedLine("Upgrades:", ", ".join(priced))]


def _creep_card(roster: Roster, creep: CreepProfile) -> Card:
    figures = [
        ("Value", str(creep.value)),
        ("Health", str(creep.health)),
        ("Move", distance(creep.move)),
    ]
    traits = _traits(creep)
    lines = [trait.line for trait in traits]
    brief = _names_only("Traits:", traits)
    for kind, brood in creep.broods.items():
        option = catalogue.BROODS[kind]
        summary = _brood_summary(roster, kind, brood)
        lines.append(PrintedLine(f"{option.name}:", f"{summary} {option.effect}"))
        brief.append(PrintedLine(f"{option.name}:", summary))
    remarks = _remarks(creep)
    return Card("Creep", creep.name, creep.appearance, figures, lines + remarks, brief + remarks)


def _traits(creep: CreepProfile) -> list[_Explained]:
    traits = []
    for key in counted(creep.traits):
        if key == "explode":
            radius = distance(creep.explosion)
            traits.append(_Explained(f"Explodes {radius}", catalogue.explosion_wording(radius)))
        elif key not in _TRAITS_SHOWN_BY_FIGURES:
            trait = catalogue.TRAITS[key]
            traits.append(_Explained(trait.name, trait.effect))
    return traits


def _brood_summary(roster: Roster, kind: catalogue.BroodKind, brood: Brood) -> str:
    """Return which units a brood has, and how they come."""
    facts = [tallied(roster.creeps[key].name for key in brood.units)]
    if kind != "splitting":
        facts.append(f"{brood.rate} a turn")
    if brood.position == "random":
        facts.append("at random positions")
    return ", ".join(facts) + "."


def _upgrade_trees(towers: Mapping[str, TowerProfile]) -> dict[str, TreeNode]:
    """Return a node for each tower that has an upgrade or is one, by id."""
    upgrade_ids = {key for tower in towers.values() for key in tower.upgrades}
    nodes = {}
    for key, tower in towers.items():
        if tower.upgrades or key in upgrade_ids:
            branches = [
                Branch(upgrade_id, _upgrade_price(tower, towers[upgrade_id]))
                for upgrade_id in dict.fromkeys(tower.upgrades)
            ]
            nodes[key] = TreeNode(tower.name, f"Cost {tower.cost}", tower.colour, branches)
    return nodes


def _runs(roster: Roster, wave: Iterable[str]) -> list[_Run]:
    return [_Run(roster.creeps[key], len(list(run))) for key, run in groupby(wave)]


def _with_quantity(copies: int, name: str) -> str:
    return name if copies == 1 else f"{copies} × {name}"


def _wave_value(roster: Roster, wave: Iterable[str]) -> int:
    return sum(roster.creeps[key].value for key in wave)


def _rolled_wave(roster: Roster, wave: Sequence[str], power: int) -> PrintedTable:
    """Return the order of entry of a wave that was rolled for this power."""
    rows = []
    first_place = 1
    for creep, copies in _runs(roster, wave):
        last_place = first_place + copies - 1
        places = str(first_place) if copies == 1 else f"{first_place}–{last_place}"
        name = _with_quantity(copies, creep.name)
        rows.append((places, name, str(creep.value), str(creep.health), distance(creep.move)))
        first_place = last_place + 1
    intro = f"{count(len(wave), 'creep')}, worth {_wave_value(roster, wave)} of power {power}."
    # Each heading, with its relative width.
    columns = {"Place": 2, "Creep": 10, "Value": 2, "Health": 2, "Move": 2}
    return PrintedTable("The wave, in order", intro, columns, rows)


def _fetch_list(roster: Roster, wave: Sequence[str]) -> PrintedTable:
    rows = [
        (str(fetch.miniatures), roster.creeps[fetch.id].name, fetch.remark)
        for fetch in to_fetch(roster, wave)
    ]
    return PrintedTable("Miniatures to fetch", "", {"Fetch": 2, "Creep": 8, "Note": 8}, rows)


def _set_waves(roster: Roster, scenario: Scenario) -> PrintedTable:
    """Return the sheet of a scenario's set waves, with the miniatures that each takes."""
    rows = []
    for number, wave in enumerate(scenario.waves[: scenario.last_wave], start=1):
        in_order = ", ".join(
            _with_quantity(run.copies, run.creep.name) for run in _runs(roster, wave)
        )
        miniatures = ", ".join(
            _with_quantity(fetch.miniatures, roster.creeps[fetch.id].name)
            for fetch in to_fetch(roster, wave)
            if fetch.miniatures
        )
        power = str(_wave_value(roster, wave))
        rows.append((scenario.wave_title(number), power, in_order, miniatures))
    wave_width = 5 if any(scenario.wave_names) else 2
    columns = {"Wave": wave_width, "Power": 2, "In order": 10, "Miniatures to fetch": 8}
    return PrintedTable(f"{scenario.name}: set waves", "", columns, rows)
