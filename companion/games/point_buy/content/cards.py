"""What Point-Buy prints: cards, upgrade trees, wave sheets, tokens and a reference."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from companion.defence.dice_table import dice_listing
from companion.engine.distances import distance
from companion.engine.printout import (
    Branch,
    Card,
    Line,
    Listing,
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
from .profiles import Brood, CreepProfile, Roster, TowerProfile
from .reference import REFERENCE
from .scenario import SWITCHES, Pack, Scenario
from .statuses import STATUSES

Profile = TypeVar("Profile", TowerProfile, CreepProfile)

_TOKENS = (
    *(Token(str(number)) for number in range(1, 51)),
    *(
        Token(key.capitalize(), kind.colour, kind.icon)
        for key, kind in STATUSES.items()
        for _ in range(10)
    ),
    *(
        Token(f"{aura.capitalize()} aura", "teal", catalogue.TRAITS[f"buffs-{aura}"].icon)
        for aura in catalogue.AURAS
        for _ in range(5)
    ),
    *(Token("Buffed", "orange", catalogue.ABILITIES["buffs"].icon) for _ in range(5)),
)


def printout(pack: Pack, order: PrintOrder) -> Printout:
    """A named scenario, or a pack's only one, gives the house rules and the dice table's creeps.

    A rolled wave is printed in place of the set waves.
    """
    scenarios = order.scenarios_of(pack.scenarios)
    only = scenarios[0] if len(scenarios) == 1 else Scenario(name=pack.name)
    waves = (
        _rolled(pack, order.wave, order.power)
        if order.wave
        else [_set_waves(pack, s) for s in scenarios if s.waves]
    )
    towers, rolled = _by_name(pack.towers), pack.creeps if only.creeps is None else only.creeps
    return Printout(
        pack.name,
        cards=[
            *(_tower_card(pack, tower) for tower in towers.values()),
            *(_creep_card(pack, creep) for creep in _by_name(pack.creeps).values()),
        ],
        trees=_trees(towers),
        waves=[*waves, *dice_listing(pack.candidates(dict.fromkeys(rolled)))],
        tokens=[
            *_TOKENS,
            *(
                Token(one.name, "pink", one.icon)
                for one in pack.house_statuses()
                for _ in range(10)
            ),
            *portrait_tokens(p.appearance for p in (*towers.values(), *pack.creeps.values())),
        ],
        reference=quick_reference(REFERENCE, SWITCHES, order.rules or only.rules),
    )


def _by_name(profiles: Mapping[str, Profile]) -> dict[str, Profile]:
    return dict(sorted(profiles.items(), key=lambda item: (item[1].name.casefold(), item[0])))


def _price(price: int) -> str:
    return f"+{price}" if price else "free"


def _remarks(profile: TowerProfile | CreepProfile) -> list[Line]:
    owned = "" if profile.models is None else f"{profile.models} owned"
    miniatures = ", ".join(filter(None, (owned, profile.scale)))
    move = profile.stated_move if isinstance(profile, CreepProfile) else None
    house = Line("House rule:", f"Moves {distance(move)}." if move else "")
    lines = (house, Line("Miniatures:", miniatures), Line("", profile.note))
    return [line for line in lines if line.text]


def _names_only(lead: str, options: Sequence[Line]) -> list[Line]:
    names = ", ".join(line.lead.removesuffix(":") for line in options)
    return [Line(lead, names)] if names else []


def _tower_card(roster: Roster, tower: TowerProfile) -> Card:
    carried = [(tower.weapon(key), n) for key, n in tower.carried.items()]
    weapons = [Line(f"{times(w.name, n)}:", w.effect) for w, n in carried] or [Line("No weapon")]
    abilities = [
        Line(f"{times(catalogue.ABILITIES[key].name, n)}:", catalogue.ABILITIES[key].effect)
        for key, n in counted(tower.abilities).items()
        if key != "titan"
    ]
    statuses = [Line(f"{one.name}:", one.effect) for one in tower.statuses]
    if tower.has("titan"):  # its own wording would have players double the figures again
        abilities.append(Line("Titan:", "The figures on this card are already doubled."))
    upgrades = [roster.towers[key] for key in dict.fromkeys(tower.upgrades)]
    prices = ", ".join(f"{to.name} ({_price(tower.upgrade_price(to))})" for to in upgrades)
    rest = [*([Line("Upgrades:", prices)] if prices else []), *_remarks(tower)]
    figures = [("Cost", str(tower.cost)), ("Sells for", str(tower.sale_price))]
    for label, melee in (("Ranged", False), ("Melee", True)):
        if any(weapon.melee == melee for weapon, _ in carried):
            figures.append(
                (label, f"{catalogue.BASE_NEED - tower.has(f'{label.lower()}-training')}+")
            )
    brief = [*weapons, *statuses, *_names_only("Abilities:", abilities), *rest]
    return Card(
        "Tower",
        tower.name,
        tower.appearance,
        figures,
        [*weapons, *statuses, *abilities, *rest],
        brief,
    )


def _brood(roster: Roster, kind: catalogue.BroodKind, brood: Brood) -> Line:
    units = tallied(roster.creeps[key].name for key in brood.units)
    rate = "" if kind == "splitting" else f", {brood.rate} a turn"
    where = ", at random positions" if brood.position == "random" else ""
    return Line(f"{catalogue.BROODS[kind].name}:", f"{units}{rate}{where}.")


def _creep_card(roster: Roster, creep: CreepProfile) -> Card:
    blast = f"When killed, 1 damage to other creeps within {distance(creep.explosion)}."
    traits = [
        Line(f"Explodes {distance(creep.explosion)}:", blast)
        if key == "explode"
        else Line(f"{catalogue.TRAITS[key].name}:", catalogue.TRAITS[key].effect)
        for key in counted(creep.traits)
        if key not in ("extra-health", "fast", "slow")  # the figures show these
    ]
    broods = {kind: _brood(roster, kind, brood) for kind, brood in creep.broods.items()}
    explained = [
        Line(b.lead, f"{b.text} {catalogue.BROODS[kind].effect}") for kind, b in broods.items()
    ]
    return Card(
        "Creep",
        creep.name,
        creep.appearance,
        [
            ("Value", str(creep.value)),
            ("Health", str(creep.health)),
            ("Move", distance(creep.move)),
        ],
        [*traits, *explained, *_remarks(creep)],
        [*_names_only("Traits:", traits), *broods.values(), *_remarks(creep)],
    )


def _trees(towers: Mapping[str, TowerProfile]) -> dict[str, TreeNode]:
    upgrades = {key for tower in towers.values() for key in tower.upgrades}
    return {
        key: TreeNode(
            tower.name,
            f"Cost {tower.cost}",
            tower.colour,
            [
                Branch(to, _price(tower.upgrade_price(towers[to])))
                for to in dict.fromkeys(tower.upgrades)
            ],
        )
        for key, tower in towers.items()
        if tower.upgrades or key in upgrades
    }


def _runs(roster: Roster, wave: Iterable[str]) -> Iterator[tuple[CreepProfile, int]]:
    return ((roster.creeps[key], len(list(run))) for key, run in groupby(wave))


def _some(many: int, name: str) -> str:
    return name if many == 1 else f"{many} × {name}"


def _rolled(roster: Roster, keys: Sequence[str], power: int) -> list[Listing]:
    total = sum(roster.creeps[key].value for key in keys)
    order, entered = [], 0
    for creep, many in _runs(roster, keys):
        places = str(entered + 1) + (f"–{entered + many}" if many > 1 else "")
        figures = (str(creep.value), str(creep.health), distance(creep.move))
        order.append((places, _some(many, creep.name), *figures))
        entered += many
    return [
        Listing(
            "The wave, in order",
            f"{count(len(keys), 'creep')}, worth {total} of power {power}.",
            {"Place": 2, "Creep": 10, "Value": 2, "Health": 2, "Move": 2},
            order,
        ),
        Listing(
            "Miniatures to fetch",
            "",
            {"Fetch": 2, "Creep": 8, "Note": 8},
            [
                (str(f.miniatures), roster.creeps[f.id].name, f.remark)
                for f in to_fetch(roster, keys)
            ],
        ),
    ]


def _set_waves(roster: Roster, scenario: Scenario) -> Listing:
    rows = [
        (
            str(number),
            str(sum(roster.creeps[key].value for key in wave)),
            ", ".join(_some(many, creep.name) for creep, many in _runs(roster, wave)),
            ", ".join(
                _some(fetch.miniatures, roster.creeps[fetch.id].name)
                for fetch in to_fetch(roster, wave)
                if fetch.miniatures
            ),
        )
        for number, wave in enumerate(scenario.waves[: scenario.last_wave], 1)
    ]
    columns = {"Wave": 2, "Power": 2, "In order": 10, "Miniatures to fetch": 8}
    return Listing(f"{scenario.name}: set waves", "", columns, rows)
