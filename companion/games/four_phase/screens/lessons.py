"""The lessons that teach Four-Phase during a first game. Their examples are the game's own."""

from collections.abc import Callable

from companion.defence import lessons as defence
from companion.defence.terms import INCHES, MEASURING, TERRAIN
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.table.diagram import Arrow, Diagram, Figure, Road, Symbol, Tile, Words, die
from companion.engine.table.lessons import Card, Lesson
from companion.engine.words import at_most, count
from ..content import terms
from ..content.effects import STATUSES
from ..content.profiles import GOLD_PER_XP, BuildingKind, MonsterProfile, TowerProfile
from ..content.reference import REFERENCE
from ..rules import calculations
from ..rules.state import Game, Step

_ANY_TOWER = TowerProfile(name="A tower")  # the example in a game that sells only traps and gates


def _built(game: Game, kind: BuildingKind) -> list[str]:
    """Return the profile ids of the buildings of this kind on the table."""
    return [building.profile for building in game.buildings_in_order() if building.kind == kind]


def _examples(game: Game, kind: BuildingKind) -> list[str]:
    """Return the profile ids that may serve as examples: those built, and then those on sale."""
    return [*_built(game, kind), *game.plan.profiles[kind]]


def _tower_with(game: Game, feature: Callable[[TowerProfile], object]) -> TowerProfile | None:
    """Return a tower that has this feature, at its present level if it is on the table."""
    on_sale = [game.roster.towers[key] for key in game.plan.profiles["towers"]]
    return next(filter(feature, [*_built_towers(game), *on_sale]), None)


def _built_towers(game: Game) -> list[TowerProfile]:
    towers = [building for building in game.buildings_in_order() if building.kind == "towers"]
    return [game.roster.towers[tower.profile].at(tower.level) for tower in towers]


def _tower(game: Game) -> TowerProfile:
    return _tower_with(game, lambda _: True) or _ANY_TOWER


def _monster(game: Game) -> MonsterProfile:
    """Return a monster for an example: the first on the table, or else the next to come."""
    if game.monsters:
        return game.profile_of(game.units_in_order()[0])
    candidates = (*game.coming, *sorted(game.roster.monsters))
    return game.roster.monsters[candidates[0]]


def _is_in(game: Game, *steps: Step) -> bool:
    return game.step in steps and len(game.monsters) <= defence.CROWD


def _is_setting_up(game: Game) -> bool:
    first_step = "building" if game.rules.first_round == "build" else "movement"
    return game.turn == 1 and game.step == first_step


def _is_in_combat_with(game: Game, feature: Callable[[TowerProfile], object]) -> bool:
    return _is_in(game, "combat") and any(map(feature, _built_towers(game)))


def _idea(game: Game) -> Card:
    diagram = defence.idea_diagram(_tower(game).appearance, _monster(game).appearance)
    return Card("The idea", REFERENCE.about, diagram, (terms.MONSTER, terms.TOWER, terms.WAVE))


def _things(game: Game) -> Card:
    tower = _tower(game).appearance
    return defence.things_card("monsters", tower, _monster(game).appearance, game.app_dice)


def _table(game: Game) -> Card:
    return defence.table_card(game.map, "from the start, where the monsters gather, to the exit")


def _buying(game: Game) -> Card:
    text = (
        "Gold is your money. Tap a tower in the shop to buy it, and buy as many as you can pay"
        " for. When they are all on the table, tap the big gold button, which always moves the"
        " game on. Undo takes back a mistake."
    )
    tower = _tower(game)
    diagram = defence.buying_diagram(tower.appearance, tower.price)
    return Card("Buy towers", text, diagram, (terms.GOLD, terms.TOWER, terms.TRAP, terms.GATE))


def _placing(game: Game) -> Card:
    text = (
        "Stand a tower beside the road, clear of the terrain, where it sees a lot of road. A trap"
        " lies on the road, and a gate stands across it. Give each its letter. They never move."
        " The list below always says what to do on the table."
    )
    diagram = defence.placing_diagram(_tower(game).appearance)
    return Card("Place what you buy", text, diagram, (terms.ROUTE, TERRAIN))


def _moving(game: Game) -> Card:
    monster = _monster(game)
    how_far = f"Each goes as far as its row says: {monster.name} moves {distance(monster.move)}."
    if any(other.markers for other in game.monsters.values()):  # the example might be untrue
        how_far = "Each goes as far as its row says."
    text = (
        "Move every monster along the road towards the exit, measuring round the bends."
        f" {how_far} Towers do not shoot yet. Then tap the gold button."
    )
    diagram = defence.moving_diagram(monster.appearance, monster.move)
    return Card("Move the monsters", text, diagram, (terms.MOVE, MEASURING, INCHES))


def _on_the_road(monster: Appearance, building: Appearance) -> Diagram:
    return (
        Road([(0, 54), (200, 54)]),
        Figure(monster, (40, 54), "1"),
        Arrow((64, 54), (108, 54), "red"),
        Figure(building, (138, 54), "A", 48),
    )


def _trap(game: Game) -> Card | None:
    traps = _examples(game, "traps")
    if not traps:
        return None
    trap = game.roster.traps[traps[0]]
    if trap.once:
        when = "fires once, when you choose during a move, at every monster on one stretch of road."
    else:
        when = "strikes each monster that walks over it."
    if game.app_dice:
        what_to_do = "Tap its square in each such monster's row, and then the gold button to roll."
    else:
        what_to_do = "Roll one die to wound. If it reaches the number on the square, tap that."
    text = f"{trap.name} {when} A trap never misses. {what_to_do}"
    diagram = _on_the_road(_monster(game).appearance, trap.appearance)
    return Card("A trap", text, diagram, (terms.TRAP, terms.WOUNDS))


def _gate(game: Game) -> Card | None:
    gates = _examples(game, "gates")
    if not gates:
        return None
    gate = game.roster.gates[gates[0]]
    if game.app_dice:
        what_to_do = "Tap the gate's square in its row, and the app rolls."
    else:
        what_to_do = "Roll one die for it. If that reaches the number on the square, tap that."
    text = (
        f"A monster stops at a gate, and attacks it once after moving. {what_to_do} After"
        f" {count(gate.wounds, 'wound')} the gate breaks."
    )
    diagram = _on_the_road(_monster(game).appearance, gate.appearance)
    return Card("A gate", text, diagram, (terms.GATE,))


def _range(game: Game) -> Card:
    tower = _tower(game)
    text = (
        "Now each tower may attack. Measure straight from it to a monster:"
        f" {tower.name} reaches {distance(tower.range)}. It must see the monster too. Woods, rocks"
        " and ruins block the view. You choose the target for each attack."
    )
    diagram = defence.sight_diagram(tower.appearance, _monster(game).appearance, tower.range)
    return Card("Range and sight", text, diagram, (terms.RANGE, terms.SIGHT, terms.ATTACKS))


def _roll(game: Game) -> Card:
    if game.app_dice:
        what_to_do = "Tap the square, and the app rolls."
    else:
        what_to_do = "Tap the square only if both rolls succeed."
    text = (
        "Each tower has a square in the monster's row: tap the tower if you cannot see"
        " it. 3+ 4+ means roll 3 or more to hit, then roll again for 4 or more to wound."
        f" {what_to_do} When all towers are done, tap the gold button."
    )
    diagram: Diagram = (
        Tile("3+ 4+", (100, 19), (84, 28), "blue"),
        die(3, (50, 56), "green"),
        Arrow((76, 56), (124, 56)),
        die(4, (150, 56), "green"),
        Words("hit", (50, 85)),
        Words("wound", (150, 85)),
    )
    keywords = (terms.ROLL, terms.ATTACK, terms.DEFENCE, terms.STRENGTH, terms.TOUGHNESS)
    return Card("Hit, then wound", text, diagram, keywords)


def _area(game: Game) -> Card | None:
    tower = _tower_with(game, lambda tower: tower.area)
    if tower is None:
        return None
    if game.app_dice:
        what_to_do = "Tap the square of each one, and then the gold button to roll."
    else:
        what_to_do = "Roll to hit and to wound for each one, and tap its square if both succeed."
    text = (
        f"{tower.name} picks no target. It attacks every monster that it can see within"
        f" {distance(tower.range)}, once each. {what_to_do}"
    )
    diagram = defence.around_diagram(tower.appearance, _monster(game).appearance, tower.range)
    return Card("An area", text, diagram, (terms.AREA,))


def _splash(game: Game) -> Card | None:
    tower = _tower_with(game, lambda tower: tower.splash)
    if tower is None or tower.splash is None:
        return None
    reach = distance(tower.splash.range)
    if game.rules.splash == "all":
        whom = f"every monster within {reach} of the target, and the target too if it lives"
    else:
        whom = f"every other monster within {reach} of the target"
    if game.app_dice:
        what_to_do = "The app asks who is that close, and rolls."
    else:
        what_to_do = "Roll to hit and wound each. If both succeed, tap its splash square."
    text = f"When {tower.name} hits, even with no wound, it also splashes {whom}. {what_to_do}"
    monster = _monster(game).appearance
    diagram = defence.around_diagram(monster, monster, tower.splash.range)
    return Card("Splash", text, diagram, (terms.SPLASH,))


def _status(game: Game) -> Card | None:
    tower = _tower_with(game, lambda tower: tower.effect)
    if tower is None or tower.effect is None:
        return None
    status = STATUSES[tower.effect.kind]
    hit = "hits" if game.rules.effects == "any-hit" else "wounds"
    lands = f"On {at_most(tower.effect.difficulty)} it is {status.adjective}"
    if game.app_dice:
        what_to_do = f"the app rolls one more die. {lands}: put a button beside it."
    else:
        what_to_do = f"roll one more die. {lands}: tap that square, and put a button beside it."
    term = terms.EFFECTS[tower.effect.kind]
    text = f"If {tower.name} {hit} a monster and it lives, {what_to_do} {term.text}"
    diagram = defence.status_diagram(tower.appearance, _monster(game).appearance, status.icon)
    return Card("An effect", text, diagram, (terms.EFFECT, term))


def _status_is_due(game: Game) -> bool:
    """Say whether a tower may land an effect, or the shop should show that one could."""
    if _is_in(game, "building"):
        return game.wave > 2
    return _is_in_combat_with(game, lambda tower: tower.effect)


def _shaking_off(game: Game) -> Card:
    if game.app_dice:
        what_to_do = "The gold button rolls it all."
    else:
        what_to_do = "Tap the square of each roll that succeeds."
    text = (
        "Before monsters move, roll a die for each poisoned one, to wound it. Then roll a die for"
        " each poison or slowing, to shake it off. This time low is what counts: 1–2 means that a"
        f" 1 or 2 ends it. {what_to_do}"
    )
    diagram: Diagram = (
        Figure(_monster(game).appearance, (36, 50), "1", 44),
        Symbol(STATUSES["poison"].icon, (80, 34), "green", 28),
        Symbol(STATUSES["slow"].icon, (80, 68), "blue", 28),
        die(1, (130, 38), "green"),
        die(2, (166, 38), "green"),
        Words("ends", (148, 72)),
    )
    return Card("Shaking it off", text, diagram, (terms.RESISTANCE, *terms.EFFECTS.values()))


def _bounty(game: Game) -> Card:
    monster = _monster(game)
    text = (
        "The app counts each monster's wounds. With none left it dies: take it off the table."
        f" The tower's owner is paid its bounty, such as {monster.gold} gold for {monster.name},"
        " and the tower earns 1 XP, a point of experience."
    )
    diagram = defence.bounty_diagram(monster.appearance, monster.gold)
    return Card("Kills pay a bounty", text, diagram, (terms.WOUNDS, terms.GOLD, terms.LEVEL))


def _bounty_is_due(game: Game) -> bool:
    has_killed = any(player.kills for player in game.players.values())
    return has_killed and len(game.monsters) <= defence.CROWD


def _turns(game: Game) -> Card:
    every = "Every turn" if game.rules.interval == 1 else f"Every {game.rules.interval} turns"
    text = (
        f"Each turn goes the same way: get {game.plan.income} gold and build, move the monsters,"
        f" attack. {every} a new wave gathers at the start, even if the last is still marching."
        " The app says when, and which monsters."
    )
    diagram: Diagram = (
        Symbol("two-coins", (32, 40), "yellow", 40),
        Figure(_monster(game).appearance, (100, 40)),
        Figure(_tower(game).appearance, (168, 40)),
        Arrow((56, 40), (76, 40)),
        Arrow((124, 40), (144, 40)),
        Words("build", (32, 78)),
        Words("move", (100, 78)),
        Words("attack", (166, 78)),
    )
    return Card("Turns and waves", text, diagram, (terms.TURN, terms.WAVE))


def _lives(game: Game) -> Card:
    text = (
        "When a monster's move reaches the exit, take it off, tap Got through in its row, and then"
        " the gold button. That costs a life."
        f" {defence.how_to_win(game.starting_lives, game.plan.last_wave)}"
    )
    diagram = defence.lives_diagram(_monster(game).appearance)
    return Card("Getting through", text, diagram, (terms.EXIT, terms.LIVES, terms.WINNING))


def _levels(game: Game) -> Card | None:
    profiles = (game.roster.towers[key] for key in _examples(game, "towers"))
    tower = next((profile for profile in profiles if profile.levels), None)
    if tower is None:
        return None
    xp = tower.levels[0].xp
    text = (
        f"With {xp} XP, {tower.name} goes up a level and gets stronger. You need not wait: tap"
        f" one of your own towers, and pay {GOLD_PER_XP} gold for each XP that it still lacks."
        " So every kill makes the level cheaper. The tower stays where it stands."
    )
    diagram = defence.upgrade_diagram(tower.appearance, tower.appearance, xp * GOLD_PER_XP)
    return Card("Levels", text, diagram, (terms.LEVEL,))


def _levels_are_due(game: Game) -> bool:
    """Say whether a level can be paid for, or else it is time to think of saving for one."""
    if not _is_in(game, "building"):
        return False
    for building in game.buildings.values():
        price = calculations.level_price(game, building)
        if price is not None and (game.wave > 1 or price <= game.players[building.owner].gold):
            return True
    return False


LESSONS: tuple[Lesson[Game], ...] = (
    Lesson("idea", lambda game: _is_setting_up(game) and not game.buildings, _idea),
    Lesson("things", _is_setting_up, _things),
    Lesson("table", _is_setting_up, _table),
    Lesson("buying", lambda game: _is_in(game, "building") and game.wave == 1, _buying),
    Lesson("placing", lambda game: _is_in(game, "building") and bool(game.buildings), _placing),
    Lesson("shaking-off", lambda game: _is_in(game, "poison", "resistance"), _shaking_off),
    Lesson("moving", lambda game: _is_in(game, "movement"), _moving),
    Lesson("trap", lambda game: _is_in(game, "movement") and bool(_built(game, "traps")), _trap),
    Lesson("gate", lambda game: _is_in(game, "movement") and bool(_built(game, "gates")), _gate),
    Lesson("range", lambda game: _is_in(game, "combat"), _range),
    Lesson("roll", lambda game: _is_in(game, "combat"), _roll),
    Lesson("area", lambda game: _is_in_combat_with(game, lambda tower: tower.area), _area),
    Lesson("splash", lambda game: _is_in_combat_with(game, lambda tower: tower.splash), _splash),
    Lesson("status", _status_is_due, _status),
    Lesson("bounty", _bounty_is_due, _bounty),
    Lesson("turns", lambda game: _is_in(game, "building", "end") and game.turn > 1, _turns),
    Lesson("lives", lambda game: _is_in(game, "movement") and game.turn > 1, _lives),
    Lesson("levels", _levels_are_due, _levels),
)
