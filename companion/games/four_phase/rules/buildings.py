"""Buying, selling and naming buildings, and the levels of towers."""

from companion.defence.campaign.claims import require_may_sell
from companion.defence.towers import next_letter
from companion.engine.errors import CannotAfford, Refused
from companion.engine.model import clean_name
from companion.engine.numbering import unused_name
from companion.engine.rules.events import Noted
from ..content.profiles import BuildingKind
from ..content.wording import improvements
from . import actions, calculations
from .events import BuildingRemoved, Built, Levelled, Removal
from .heroes import HEROES
from .play import Play
from .state import Building


def place(play: Play, kind: BuildingKind, profile_id: str, player: str) -> Building:
    """Put a new building on the table, without payment, and return it."""
    play.game.player(player)  # refuses a player who is not in this game
    profile = play.game.roster.of(kind)[profile_id]
    serial = play.next_serial()
    names_in_use = {other.name for other in play.game.buildings.values()}
    building = Building(
        id=f"building-{serial}",
        number=serial,
        kind=kind,
        profile=profile_id,
        owner=player,
        letter=next_letter(play.game.buildings),
        name=unused_name(profile.name, names_in_use),
        wounds=profile.wounds if kind == "gates" else 0,
    )
    play.put_building(building)
    play.tell(Built(building=building.source, among=kind))
    return building


def take_off(play: Play, building: Building, why: Removal) -> None:
    HEROES.note_leaving(play, building)
    others = {key: other for key, other in play.game.buildings.items() if key != building.id}
    play.set(buildings=others)
    play.tell(BuildingRemoved(building=building.source, why=why))


def _require_gold(play: Play, player: str, purchase: str, price: int) -> None:
    """Refuse a purchase that the player cannot afford. `purchase` names it in the refusal."""
    buyer = play.game.player(player)
    if price <= buyer.gold:
        return
    if len(play.game.players) > 1:
        raise CannotAfford(f"{purchase} costs {price} gold, and {buyer.name} has {buyer.gold}.")
    raise CannotAfford(f"{purchase} costs {price} gold, and you have {buyer.gold}.")


def buy(play: Play, action: actions.Buy) -> str:
    play.require_step("building", "You can buy only in the Building phase.")
    if action.profile not in play.game.plan.profiles[action.among]:
        raise Refused("That building is not on sale in this game.")
    profile = play.game.roster.of(action.among)[action.profile]
    if calculations.spare_miniatures(play.game, action.among, action.profile) == 0:
        raise Refused(f"You have no spare miniature of {profile.name}.")
    _require_gold(play, action.player, profile.name, profile.price)
    building = place(play, action.among, action.profile, action.player)
    play.pay(action.player, -profile.price, "purchase")
    return f"Buy {building.name}"


def _level_up(play: Play, tower: Building, *, bought: bool) -> Building:
    """Raise a tower by one level, which uses up that level's XP, and return the tower."""
    level = calculations.next_level(play.game, tower)
    assert level
    tower = tower.replace(level=tower.level + 1, xp=max(0, tower.xp - level.xp))
    play.put_building(tower)
    gains = improvements(play.game.roster.towers[tower.profile], level)
    play.tell(Levelled(tower=tower.source, level=tower.level, bought=bought, gains=gains))
    return tower


def buy_level(play: Play, action: actions.BuyLevel) -> str:
    play.require_step("building", "You can buy a level only in the Building phase.")
    tower = play.game.building(action.building)
    price = calculations.level_price(play.game, tower)
    if price is None:
        raise Refused(f"{tower.name} has no further level.")
    _require_gold(play, tower.owner, f"Level {tower.level + 1}", price)
    _level_up(play, tower, bought=True)
    play.pay(tower.owner, -price, "upgrade")
    return f"Buy level {tower.level + 1} of {tower.name}"


def earn_levels(play: Play) -> None:
    """Give every tower all the levels for which it has the XP."""
    for tower in play.game.buildings_in_order():
        level = calculations.next_level(play.game, tower)
        while level and tower.xp >= level.xp:
            tower = _level_up(play, tower, bought=False)
            level = calculations.next_level(play.game, tower)


def sell(play: Play, action: actions.Sell) -> str:
    play.require_step("building", "You can sell only in the Building phase.")
    building = play.game.building(action.building)
    if play.game.rules.selling == "never":
        raise Refused("Buildings cannot be sold at this table.")
    require_may_sell(play.game, building)
    take_off(play, building, "sold")
    play.pay(building.owner, calculations.sale_price(play.game, building), "sale")
    return f"Sell {building.name}"


def rename(play: Play, action: actions.RenameBuilding) -> str:
    building = play.game.building(action.building)
    name = clean_name(action.name)
    play.put_building(building.replace(name=name))
    play.tell(Noted(text=f"{building.name} is now called {name}"))
    return f"Rename {building.name}"
