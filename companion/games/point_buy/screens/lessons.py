"""The lessons that teach Point-Buy during a first game. Their examples are the game's own."""

from companion.defence import lessons as defence
from companion.defence.terms import INCHES, MEASURING, TERRAIN
from companion.engine.distances import distance
from companion.engine.rules.statuses import Status
from companion.engine.table.diagram import Diagram, Tile, Words, die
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
    """Return a tower's weapons, the longest first."""
    return sorted(map(tower.weapon, tower.carried), key=lambda weapon: -weapon.range)


def _tower(game: Game) -> TowerProfile:
    return _towers(game)[0]


def _creep(game: Game) -> CreepProfile:
    """Return a creep for an example: the first on the table, or else the next to come."""
    if game.creeps:
        return game.profile_of(game.units_in_order()[0])
    candidates = (*game.lanes[LANE].coming, *game.plan.creeps, *sorted(game.roster.creeps))
    return game.roster.creeps[candidates[0]]


def _goal(game: Game) -> str:
    return "the flags" if game.variant.goal == "flags" else "the exit"


def _is_building(game: Game) -> bool:
    return game.phase == "setup"


def _is_setting_up(game: Game) -> bool:
    return _is_building(game) and game.wave == 1


def _is_fighting(game: Game) -> bool:
    return game.phase in ("enemy", "defender") and 0 < len(game.creeps) <= defence.CROWD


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


def _buying(game: Game) -> Card:
    text = (
        "Points are your money. Tap a tower in the shop to buy it, and buy as many as you can"
        " pay for. When they are all on the table, tap the big gold button, which always moves the"
        " game on. Undo takes back a mistake."
    )
    tower = _tower(game)
    diagram = defence.buying_diagram(tower.appearance, tower.cost)
    return Card("Buy towers", text, diagram, (terms.POINTS, terms.RANGE, terms.DAMAGE))


def _placing(game: Game) -> Card:
    text = (
        "Stand each new tower beside the road, clear of the terrain, with its letter. Pick a spot"
        " that sees a lot of road, because a tower never moves. The list below always says what to"
        " do on the table."
    )
    diagram = defence.placing_diagram(_tower(game).appearance)
    return Card("Place your towers", text, diagram, (terms.TOWER, terms.ROUTE, TERRAIN))


def _moving(game: Game) -> Card:
    creep = _creep(game)
    newcomers = "the new ones" if game.rules.entry == "groups" else "the new one"
    if game.rules.heading == "random":
        way = "in the direction that a 12-sided die shows, read like a clock"
    else:
        way = f"along the road towards {_goal(game)}, measuring round the bends"
    how_far = f"Its row says how far: {creep.name} moves {distance(creep.move)}."
    if any(other.statuses or other.auras for other in game.creeps.values()):
        how_far = "Its row says how far."  # the example might be untrue
    text = (
        f"Creeps go first in each turn. Put {newcomers} on the spawn point. Then move every creep,"
        f" {newcomers} too, {way}. {how_far}"
    )
    diagram = defence.moving_diagram(creep.appearance, creep.move)
    return Card("Move the creeps", text, diagram, (terms.SPAWN_POINT, MEASURING, INCHES))


def _range(game: Game) -> Card | None:
    tower = next((tower for tower in _towers(game) if tower.carried), None)
    if tower is None:
        return None
    reach = _weapons(tower)[0].range
    text = (
        "After the move, each tower may attack. Measure straight from it to a creep:"
        f" {tower.name} reaches {distance(reach)}. It must see at least half of the creep. Woods,"
        " rocks and ruins block the view. Aim at the creep nearest the exit."
    )
    diagram = defence.sight_diagram(tower.appearance, _creep(game).appearance, reach)
    return Card("Range and sight", text, diagram, (terms.RANGE, terms.SIGHT, MEASURING))


def _roll(game: Game) -> Card:
    if game.app_dice:
        what_to_do = "Tap it, and the app rolls one shot."
    else:
        what_to_do = "Roll a die for each shot, and tap the square only if it hits."
    text = (
        "Each tower has a square in the creep's row: tap the tower if you cannot see it. It shows"
        f" the roll needed: {BASE_NEED}+ means {BASE_NEED} or more. {what_to_do} When every tower"
        " is done, or cannot reach, tap the gold button."
    )
    diagram: Diagram = (
        Tile(f"{BASE_NEED}+", (100, 20), (60, 30), "blue"),
        *(die(face, (face * 32 - 12, 56), "grey") for face in range(1, BASE_NEED)),
        *(die(face, (face * 32 - 12, 56), "green") for face in range(BASE_NEED, 7)),
        Words("miss", (52, 85)),
        Words("hit", (148, 85), "green"),
    )
    return Card("Roll to hit", text, diagram, (terms.ROLL, terms.SHOTS))


def _has_melee(tower: TowerProfile) -> bool:
    return any(weapon.melee for weapon in _weapons(tower))


def _melee(game: Game) -> Card | None:
    tower = next(filter(_has_melee, _towers(game)), None)
    if tower is None:
        return None
    reach = max(weapon.range for weapon in _weapons(tower) if weapon.melee)
    text = (
        f"{tower.name} can fight hand to hand, which is called melee. That reaches only"
        f" {distance(reach)}, so the creep must be right beside it. In one turn a tower either"
        " fights or shoots, never both."
    )
    diagram = defence.around_diagram(tower.appearance, _creep(game).appearance, reach)
    return Card("Hand to hand", text, diagram, (terms.MELEE,))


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
    return _is_fighting(game) and len(game.creeps) > 1 and any(map(_blast_radius, _built(game)))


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
    has_killed = any(player.kills for player in game.players.values())
    return has_killed and len(game.creeps) <= defence.CROWD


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


def _upgrade(game: Game) -> Card | None:
    tower = next((tower for tower in _towers(game) if tower.upgrades), None)
    if tower is None:
        return None
    better = min((game.roster.towers[key] for key in tower.upgrades), key=tower.upgrade_price)
    price = tower.upgrade_price(better)
    text = (
        "Between waves, buy more towers or make one better. Tap one of your own towers to see its"
        f" upgrades: {tower.name} becomes {better.name} for {count(price, 'point')}. It stays"
        " where it stands. You can also sell a tower, for half its cost."
    )
    diagram = defence.upgrade_diagram(tower.appearance, better.appearance, price)
    return Card("Upgrades", text, diagram, (terms.UPGRADE,))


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
        f" {_what_it_does(status)} Put a button or a bead beside it as a marker. The app keeps"
        " count, and says when to take the marker off."
    )
    diagram = defence.status_diagram(tower.appearance, _creep(game).appearance, status.icon)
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
    Lesson("placing", lambda game: _is_building(game) and bool(game.towers), _placing),
    Lesson("moving", lambda game: _is_fighting(game) and game.phase == "enemy", _moving),
    Lesson("range", _can_shoot, _range),
    Lesson("roll", _can_shoot, _roll),
    Lesson("bounty", _bounty_is_due, _bounty),
    Lesson("blast", _blast_is_due, _blast),
    Lesson("status", _status_is_due, _status),
    Lesson("lives", lambda game: _is_fighting(game) and game.turn > 1, _lives),
    Lesson("melee", lambda game: _is_fighting(game) and any(map(_has_melee, _built(game))), _melee),
    Lesson("upgrade", lambda game: _is_building(game) and game.wave > 1, _upgrade),
)
