"""The lessons that teach Point-Buy during a first game. Their examples are the game's own."""

from companion.defence import lessons as defence
from companion.defence.terms import INCHES, MEASURING, OVERTAKING
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.rules.statuses import Status
from companion.engine.table.diagram import Arrow, Diagram, Figure, Road, Symbol, Tile, Words, die
from companion.engine.table.lessons import Card, Lesson
from companion.engine.words import count
from ..content import terms
from ..content.catalogue import BASE_NEED, Weapon
from ..content.profiles import CreepProfile, TowerProfile
from ..content.reference import REFERENCE
from ..rules.state import LANE, Game


def _built(game: Game) -> list[TowerProfile]:
    return [game.profile_of(tower) for tower in game.towers_in_order()]


def _towers(game: Game) -> list[TowerProfile]:
    """Return the towers that may serve as examples: those on the table, and then those on sale."""
    return [*_built(game), *(game.roster.towers[key] for key in game.plan.towers)]


def _weapons(tower: TowerProfile) -> list[Weapon]:
    return [tower.weapon(key) for key in tower.carried]


def _reach(tower: TowerProfile) -> int:
    return max((weapon.range for weapon in _weapons(tower)), default=0)


def _tower(game: Game) -> TowerProfile:
    return _towers(game)[0]


def _creeps(game: Game) -> list[CreepProfile]:
    """Return the creeps that may serve as examples: those on the table, and then all the others."""
    on_the_table = [game.profile_of(creep) for creep in game.units_in_order()]
    candidates = (*game.lanes[LANE].coming, *game.plan.creeps, *sorted(game.roster.creeps))
    return [*on_the_table, *(game.roster.creeps[key] for key in candidates)]


def _creep(game: Game) -> CreepProfile:
    return _creeps(game)[0]


def _goal(game: Game) -> str:
    return "the flags" if game.variant.goal == "flags" else "the exit"


def has_room_for_lessons(game: Game) -> bool:
    return not game.result and len(game.creeps) <= defence.CROWD


def _is_building(game: Game) -> bool:
    return game.phase == "setup"


def _is_setting_up(game: Game) -> bool:
    return _is_building(game) and game.wave == 1


def _is_fighting(game: Game) -> bool:
    return game.phase in ("enemy", "defender") and bool(game.creeps)


def _can_shoot(game: Game) -> bool:
    return _is_fighting(game) and any(tower.carried for tower in _built(game))


def _idea(game: Game) -> Card:
    diagram = defence.idea_diagram(_tower(game).appearance, _creep(game).appearance)
    return Card("The idea", REFERENCE.about, diagram, (terms.CREEP, terms.TOWER, terms.WAVE))


def _things(game: Game) -> Card:
    tower = _tower(game).appearance
    return defence.things_card("creeps", tower, _creep(game).appearance, game.app_dice)


def _table(game: Game) -> Card:
    ends = f"from the spawn point, where creeps come on, to {_goal(game)}"
    return defence.table_card(game.map, ends)


def _good_first_tower(game: Game) -> TowerProfile | None:
    """Return the armed tower on sale that has the most range for its cost."""
    on_sale = (game.roster.towers[key] for key in game.plan.towers)
    armed = [tower for tower in on_sale if tower.carried]
    return max(armed, key=lambda tower: _reach(tower) / max(1, tower.cost), default=None)


def _buying(game: Game) -> Card:
    text = defence.buying_text("Points are your money.", is_solo=len(game.players) == 1)
    tower = _tower(game)
    if first := _good_first_tower(game):
        tower = first
        text += f" Not sure? {first.name} is a good start."
    diagram = defence.buying_diagram(tower.appearance, tower.cost)
    return Card("Buy towers", text, diagram, (terms.POINTS, terms.RANGE, terms.DAMAGE))


def _placing(game: Game) -> Card | None:
    tower = next((tower for tower in _towers(game) if tower.carried), None)
    if tower is None:
        return None
    creep = _creep(game).appearance
    keywords = (terms.RANGE, terms.SIGHT, terms.ROUTE)
    return defence.placing_card(tower.name, tower.appearance, creep, _reach(tower), *keywords)


def _moving(game: Game) -> Card:
    creep = _creep(game)
    newcomers = "the new ones" if game.rules.entry == "groups" else "the new one"
    if game.rules.heading == "random":
        way = "in the direction that a 12-sided die shows, read like a clock"
    else:
        way = f"along the route towards {_goal(game)}, measuring round the bends"
    how_far = f"Its row says how far: {creep.name} moves {distance(creep.move)}."
    if any(other.statuses or other.auras for other in game.creeps.values()):
        how_far = "Its row says how far."  # the example might be untrue
    text = (
        f"Creeps go first, and you move them. Put {newcomers} on the spawn point. Then move every"
        f" creep, {newcomers} too, {way}. {how_far}"
    )
    diagram = defence.moving_diagram(creep.appearance, creep.move)
    return Card("Move the creeps", text, diagram, (terms.SPAWN_POINT, MEASURING, INCHES))


def _several(game: Game) -> Card:
    text = (
        "Creeps may overtake. If two stop on the same spot, stand them side by side. A tower may"
        " aim at any creep that it can reach and see. The usual target is the one nearest"
        f" {_goal(game)}, going by the route."
    )
    diagram = defence.abreast_diagram(_creep(game).appearance)
    return Card("Several creeps", text, diagram, (OVERTAKING, terms.RANGE, terms.SIGHT))


def _roll(game: Game) -> Card:
    hits = f"{BASE_NEED}+ means that {BASE_NEED} or more hits."
    if game.app_dice:
        what_to_do = f"Tap the tower's square, and the app rolls a shot. {hits}"
    else:
        what_to_do = (
            f"Roll a die for each shot: {hits} Tap that tower's square for a hit, and nothing for a"
            " miss."
        )
    text = (
        "Now each tower attacks a creep that is at least half in view and in range, measured"
        f" straight from edge to edge. {what_to_do} When all have had a go, tap the gold button."
    )
    diagram: Diagram = (
        Tile(f"{BASE_NEED}+", (100, 20), (60, 30), "blue"),
        *(die(face, (face * 32 - 12, 56), "grey") for face in range(1, BASE_NEED)),
        *(die(face, (face * 32 - 12, 56), "green") for face in range(BASE_NEED, 7)),
        Words("miss", (52, 85)),
        Words("hit", (148, 85), "green"),
    )
    keywords = (terms.ROLL, terms.SHOTS, terms.RANGE, terms.SIGHT, MEASURING)
    return Card("Roll to hit", text, diagram, keywords)


def _picking(game: Game) -> Card:
    return defence.picking_card(_tower(game).appearance)


def _picking_is_due(game: Game) -> bool:
    """Say whether there are enough creeps for a phone to show one tower's squares at a time."""
    return _can_shoot(game) and len(game.creeps) > 2 and len(game.towers) > 1


def _has_melee(tower: TowerProfile) -> bool:
    return any(weapon.melee for weapon in _weapons(tower))


def _melee_diagram(tower: Appearance, creep: Appearance, inches: int) -> Diagram:
    """Return a creep that has stopped right beside a tower."""
    return (
        Road([(0, 72), (200, 72)]),
        Arrow((20, 72), (86, 72), "red"),
        Figure(creep, (112, 72)),
        Figure(tower, (112, 28)),
        Words(distance(inches), (164, 44), "yellow", 22),
    )


def _melee(game: Game) -> Card | None:
    tower = next(filter(_has_melee, _towers(game)), None)
    if tower is None:
        return None
    reach = max(weapon.range for weapon in _weapons(tower) if weapon.melee)
    creep = _creep(game)
    text = (
        f"{tower.name} can fight hand to hand, called melee. It strikes only a creep that stops"
        f" within {distance(reach)}, not one that walks past. So stand it right by the route, where"
        f" one will stop: {creep.name} moves {distance(creep.move)} at a time."
    )
    if not all(weapon.melee for weapon in _weapons(tower)):
        text += " It may shoot instead, but not both in one turn."
    diagram = _melee_diagram(tower.appearance, creep.appearance, reach)
    return Card("Hand to hand", text, diagram, (terms.MELEE,))


def _melee_is_due(game: Game) -> bool:
    return _is_building(game) and any(map(_has_melee, _built(game)))


def _blast_radius(tower: TowerProfile) -> int:
    return max((weapon.blast for weapon in _weapons(tower)), default=0)


def _blast(game: Game) -> Card | None:
    tower = next(filter(_blast_radius, _towers(game)), None)
    if tower is None:
        return None
    radius = _blast_radius(tower)
    others = f"the square of each other creep within {distance(radius)} of it"
    if game.app_dice:
        what_to_do = f"Tap its target's square, then {others}, then the gold button to roll."
    else:
        what_to_do = f"If it hits, tap the target's square, and then {others}."
    text = f"{tower.name} fires a blast. One roll hits them all, or misses them all. {what_to_do}"
    creep = _creep(game).appearance
    return Card("A blast", text, defence.around_diagram(creep, creep, radius), (terms.BLAST,))


def _blast_is_due(game: Game) -> bool:
    return _is_fighting(game) and any(map(_blast_radius, _built(game)))


def _bounty(game: Game) -> Card:
    creep = _creep(game)
    text = (
        "A hit takes away health, which the app counts. A creep with none left dies: take it off"
        f" the table. The app pays you its bounty, such as {count(creep.value, 'point')} for"
        f" {creep.name}, to spend when the wave is over."
    )
    diagram = defence.bounty_diagram(creep.appearance, creep.value)
    return Card("Kills pay a bounty", text, diagram, (terms.HEALTH, terms.DAMAGE, terms.BOUNTY))


def _bounty_is_due(game: Game) -> bool:
    return any(player.kills for player in game.players.values())


def _list(game: Game) -> Card:
    return defence.list_card(_creep(game).appearance)


def _splitting(game: Game) -> Card | None:
    creep = next((creep for creep in _creeps(game) if creep.splitting), None)
    if creep is None or creep.splitting is None:
        return None
    young = creep.splitting.units
    where = "right beside it"
    if creep.splitting.position == "random":
        where = "where the list says"
    text = (
        f"When {creep.name} dies, it leaves {count(len(young), 'new creep')}. Stand its young"
        f" {where}, and then take it off. Any shot that you have not rolled yet may be aimed at"
        " them. They first move in the next turn."
    )
    child = game.roster.creeps[young[0]].appearance
    diagram: Diagram = (
        Figure(creep.appearance, (42, 50), size=52),
        Symbol("death-skull", (68, 76), size=28),
        Arrow((88, 50), (124, 50)),
        *(Figure(child, (156, y), size=34) for y in (30, 70)[: len(young)]),
    )
    return Card("Splitting", text, diagram, (terms.PRICED["splitting"],))


def _splitting_is_due(game: Game) -> bool:
    return any(game.profile_of(creep).splitting for creep in game.creeps.values())


def _lives(game: Game) -> Card:
    diagram = defence.lives_diagram(_creep(game).appearance)
    if game.variant.goal == "flags":
        text = (
            "When a creep reaches the flags, tap At a flag in its row. It picks one up and runs."
            " Kill it, and it drops the flag. If it gets away, tap Got through. You lose when"
            " every flag is stolen."
        )
        return Card("Guard the flags", text, diagram, (terms.FLAG,))
    text = (
        "When a creep's move reaches the exit, take it off and tap Got through in its row. That"
        " costs a life, and pays nothing."
    )
    if not game.variant.rivals:
        text += f" {defence.how_to_win(game.lanes[LANE].starting_lives, game.plan.last_wave)}"
    return Card("Getting through", text, diagram, (terms.EXIT, terms.LIVES, terms.WINNING))


def _upgrade_example(game: Game) -> tuple[TowerProfile, TowerProfile] | None:
    """Return a tower and its cheapest upgrade that loses no range, since it cannot move closer."""
    for tower in _towers(game):
        upgrades = [game.roster.towers[key] for key in tower.upgrades]
        safe = [better for better in upgrades if _reach(better) >= _reach(tower)]
        if safe:
            return tower, min(safe, key=tower.upgrade_price)
    return None


def _upgrade(game: Game) -> Card | None:
    example = _upgrade_example(game)
    if example is None:
        return None
    tower, better = example
    price = tower.upgrade_price(better)
    text = (
        "Between waves, buy more towers, or tap one of your own to upgrade it:"
        f" {tower.name} becomes {better.name} for {count(price, 'point')}. It cannot change"
        " its spot, so check the new range first. You can also sell a tower, for half"
        " its cost."
    )
    diagram = defence.upgrade_diagram(tower.appearance, better.appearance, price)
    return Card("Upgrades", text, diagram, (terms.UPGRADE, terms.RANGE))


def _what_it_does(status: Status) -> str:
    """Return a sentence for each thing that a status does to a creep."""
    sentences = []
    if status.loses_turn:
        sentences.append("The creep misses its move.")
    if status.move:
        change = "less" if status.move < 0 else "more"
        sentences.append(f"The creep moves {distance(abs(status.move))} {change} next time.")
    if status.damage:
        sentences.append(f"The creep loses {status.damage} health at the end of each turn.")
    return " ".join(sentences)


def _status(game: Game) -> Card | None:
    tower = next((tower for tower in _towers(game) if tower.inflicts), None)
    if tower is None:
        return None
    status = tower.inflicts[0]
    hit = "hits" if game.rules.statuses == "any-hit" else "hurts"
    text = (
        f"A creep that {tower.name} {hit} but does not kill gets a status: {status.noun}."
        f" {_what_it_does(status)} Put a marker beside it. The list says when to take it off."
    )
    survivor = next((creep for creep in _creeps(game) if creep.health > 1), _creep(game))
    diagram = defence.status_diagram(tower.appearance, survivor.appearance, status.icon)
    return Card("A status", text, diagram, (terms.STATUS,))


def _status_is_due(game: Game) -> bool:
    """Say whether a tower may land a status, or the shop should show that one could."""
    if _is_fighting(game):
        may_survive = any(game.profile_of(creep).health > 1 for creep in game.creeps.values())
        return may_survive and any(tower.inflicts for tower in _built(game))
    return _is_building(game) and game.wave > 2


LESSONS: tuple[Lesson[Game], ...] = (
    Lesson("idea", lambda game: _is_setting_up(game) and not game.towers, _idea),
    Lesson("things", _is_setting_up, _things),
    Lesson("table", _is_setting_up, _table),
    Lesson("buying", lambda game: _is_setting_up(game) and not game.question, _buying),
    Lesson("list", lambda game: bool(game.towers), _list),
    Lesson("melee", _melee_is_due, _melee),
    Lesson("placing", lambda game: _is_building(game) and bool(game.towers), _placing),
    Lesson("moving", lambda game: _is_fighting(game) and game.phase == "enemy", _moving),
    Lesson("roll", _can_shoot, _roll),
    Lesson("bounty", _bounty_is_due, _bounty),
    Lesson("picking", _picking_is_due, _picking, is_for_phones=True),
    Lesson("several", lambda game: _is_fighting(game) and len(game.creeps) > 1, _several),
    Lesson("blast", _blast_is_due, _blast),
    Lesson("status", _status_is_due, _status),
    Lesson("splitting", _splitting_is_due, _splitting),
    Lesson("lives", lambda game: _is_fighting(game) and game.turn > 2, _lives),
    Lesson("upgrade", lambda game: _is_building(game) and game.wave > 1, _upgrade),
)
