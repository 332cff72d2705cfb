"""The cards that every game of Four-Phase needs, whatever is bought."""

from companion.defence import lessons as defence
from companion.defence.terms import INCHES, MEASURING, OVERTAKING
from companion.engine.distances import distance
from companion.engine.table.diagram import Arrow, Diagram, Figure, Symbol, Tile, Words, die
from companion.engine.table.lessons import Card
from companion.engine.words import count
from ...content import terms
from ...content.profiles import GOLD_PER_XP, TowerProfile
from ...content.reference import REFERENCE
from ...rules import calculations
from ...rules.state import Game
from .examples import a_monster, a_plain_tower, a_tower, tower_with


def idea(game: Game) -> Card:
    diagram = defence.idea_diagram(a_tower(game).appearance, a_monster(game).appearance)
    return Card("The idea", REFERENCE.about, diagram, (terms.MONSTER, terms.TOWER, terms.WAVE))


def things(game: Game) -> Card:
    tower = a_tower(game).appearance
    return defence.things_card("monsters", tower, a_monster(game).appearance, game.app_dice)


def table(game: Game) -> Card:
    ends = "from the start, where the monsters queue by number, to the exit"
    return defence.table_card(game.map, ends)


def buying(game: Game) -> Card:
    text = defence.buying_text("Gold is your money.", is_solo=len(game.players) == 1)
    tower = a_tower(game)
    diagram = defence.buying_diagram(tower.appearance, tower.price)
    return Card("Buy towers", text, diagram, (terms.GOLD, terms.TOWER, terms.TRAP, terms.GATE))


def shop(game: Game) -> Card | None:
    tower = a_plain_tower(game)
    if tower is None:
        return None
    reach = distance(tower.range)
    text = (
        f"Not sure? Start with {tower.name}. It makes {count(tower.attacks, 'attack')} a turn, at"
        f" monsters up to {reach} away. A higher attack hits more often, and a higher strength"
        " wounds more often. “Lands on” gives the die rolls on which an extra, such as poison,"
        " works."
    )
    diagram: Diagram = (
        Figure(tower.appearance, (32, 56), size=44),
        Arrow((60, 56), (142, 56), "green"),
        Words(reach, (100, 32), "green", 20),
        Figure(a_monster(game).appearance, (170, 56)),
    )
    keywords = (terms.ATTACKS, terms.RANGE, terms.ATTACK, terms.STRENGTH, terms.EFFECT)
    return Card("What to buy", text, diagram, keywords)


def placing(game: Game) -> Card:
    tower = a_tower(game)
    monster = a_monster(game).appearance
    keywords = (terms.RANGE, terms.SIGHT, terms.ROUTE)
    return defence.placing_card(tower.name, tower.appearance, monster, tower.range, *keywords)


def moving(game: Game) -> Card:
    monster = a_monster(game)
    how_far = f"Its row says how far: {monster.name} moves {distance(monster.move)}."
    if any(other.markers for other in game.monsters.values()):  # the example might be untrue
        how_far = "Its row says how far."
    text = (
        "You move the monsters too. They queue up: the lowest number on the start, the rest behind"
        " it. Move each from where it stands, along the route and round the bends."
        f" {how_far} They may overtake, or stop side by side. Then tap the gold button."
    )
    diagram = defence.moving_diagram(monster.appearance, monster.move)
    return Card("Move the monsters", text, diagram, (terms.MOVE, OVERTAKING, MEASURING, INCHES))


def row(game: Game) -> Card:
    monster = a_monster(game)
    wounds = f"{monster.wounds}/{monster.wounds}"
    text = (
        f"“{wounds}” is the wounds it has left, out of all it had. A grey label is its armour"
        " against one kind of attack: “Poison +2” makes poison worse at hurting it, and “Ice −1”"
        " makes ice better. The app does those sums for you."
    )
    diagram: Diagram = (
        Figure(monster.appearance, (40, 50), size=52),
        Words(wounds, (132, 30), size=22),
        Words("Ice −1", (132, 68)),
    )
    return Card("A monster's row", text, diagram, (terms.WOUNDS, terms.ELEMENT))


def aiming(game: Game) -> Card:
    tower = a_tower(game)
    text = (
        "Now each tower attacks monsters that it can see and reach. Measure straight, edge to"
        " edge. Choose a target for one attack at a time: the same monster again, or another."
        " When all the towers are done, tap the gold button."
    )
    diagram = defence.around_diagram(tower.appearance, a_monster(game).appearance, tower.range)
    keywords = (terms.ATTACKS, terms.RANGE, terms.SIGHT, MEASURING)
    return Card("Pick a target", text, diagram, keywords, on_a_phone=defence.PICKING_A_TOWER)


def roll(game: Game) -> Card:
    strike = calculations.strike(game.rules, a_tower(game), a_monster(game))
    assert strike.hit
    hit = strike.hit.need
    wound = strike.wound.need
    if game.app_dice:
        text = (
            f"Tap a square, and the app rolls. {hit}+ {wound}+ needs {hit} or more to hit, and"
            f" then {wound} or more to wound."
        )
    else:
        text = (
            f"{hit}+ {wound}+ means two rolls: {hit} or more to hit, then {wound} or more to wound."
            " If both work, tap the square. If not, that attack is used up. The app cannot see"
            " misses, so keep count yourself."
        )
    diagram: Diagram = (
        Tile(f"{hit}+ {wound}+", (100, 19), (84, 28), "green"),
        die(hit, (50, 56), "green"),
        Arrow((76, 56), (124, 56)),
        die(wound, (150, 56), "green"),
        Words("hit", (50, 85)),
        Words("wound", (140, 85)),
    )
    keywords = (terms.ROLL, terms.ATTACK, terms.DEFENCE, terms.STRENGTH, terms.TOUGHNESS)
    return Card("Hit, then wound", text, diagram, keywords)


def orders(game: Game) -> Card:
    return defence.list_card(a_monster(game).appearance)


def bounty(game: Game) -> Card:
    monster = a_monster(game)
    text = (
        "The app counts each monster's wounds. With none left it dies: take it off the table."
        f" The tower's owner is paid its bounty, such as {monster.gold} gold for {monster.name},"
        " and the tower earns 1 XP, a point of experience."
    )
    diagram = defence.bounty_diagram(monster.appearance, monster.gold)
    return Card("Kills pay a bounty", text, diagram, (terms.WOUNDS, terms.GOLD, terms.LEVEL))


def turns(game: Game) -> Card:
    last = game.rules.interval
    text = (
        f"In a turn you build, move the monsters, and attack. Each new turn pays {game.plan.income}"
        " gold. If you can afford nothing, building may be skipped. When a turn ends with the"
        f" Counter at {last}/{last}, a new wave queues at the start, and waits for the next move."
    )
    diagram: Diagram = (
        Symbol("two-coins", (32, 40), "yellow", 40),
        Figure(a_monster(game).appearance, (100, 40)),
        Figure(a_tower(game).appearance, (168, 40)),
        Arrow((56, 40), (76, 40)),
        Arrow((124, 40), (144, 40)),
        Words("build", (32, 78)),
        Words("move", (100, 78)),
        Words("attack", (166, 78)),
    )
    return Card("Turns and waves", text, diagram, (terms.TURN, terms.COUNTER, terms.WAVE))


def lives(game: Game) -> Card:
    text = (
        "When a monster's move reaches the exit, take it off, tap Got through in its row, and then"
        " the gold button. That costs a life."
        f" {defence.how_to_win(game.starting_lives, game.plan.last_wave)}"
    )
    diagram = defence.lives_diagram(a_monster(game).appearance)
    return Card("Getting through", text, diagram, (terms.EXIT, terms.LIVES, terms.WINNING))


def _level_example(game: Game) -> tuple[TowerProfile, int] | None:
    """Return the tower whose next level is cheapest, and that price."""
    offers = []
    for building in game.buildings_in_order():
        price = calculations.level_price(game, building)
        if price is not None:
            offers.append((game.roster.towers[building.profile], price))
    if offers:
        return min(offers, key=lambda offer: offer[1])
    tower = tower_with(game, lambda tower: tower.levels)
    return (tower, tower.levels[0].xp * GOLD_PER_XP) if tower else None


def levels(game: Game) -> Card | None:
    example = _level_example(game)
    if example is None:
        return None
    tower, price = example
    text = (
        "With enough XP, a tower goes up a level and gets stronger. Or tap one of your own towers"
        f" and buy the level: {tower.name}'s costs {price} gold. Every kill makes it"
        f" {GOLD_PER_XP} gold cheaper. The tower stays where it stands."
    )
    diagram = defence.upgrade_diagram(tower.appearance, tower.appearance, price)
    return Card("Levels", text, diagram, (terms.LEVEL,))
