"""Buying, selling and naming buildings, and the levels of towers."""

from companion.defence.towers import next_letter
from companion.engine.errors import CannotAfford, Refused
from companion.engine.model import clean_name
from companion.engine.numbering import unused_name
from companion.engine.rules.events import Noted
from ..content.profiles import BuildingKind
from ..content.wording import improvements
from . import actions, calculations
from .events import BuildingRemoved, Built, Levelled, Removal
from .play import Play
from .state import Building


def place(play: Play, kind: BuildingKind, profile: str, player: str) -> Building:
    play.game.player(player)
    building_profile, serial = play.game.roster.of(kind)[profile], play.next_serial()
    building = Building(
        id=f"building-{serial}",
        number=serial,
        kind=kind,
        profile=profile,
        owner=player,
        letter=next_letter(play.game.buildings),
        name=unused_name(
            building_profile.name, {other.name for other in play.game.buildings.values()}
        ),
        wounds=building_profile.wounds if kind == "gates" else 0,
    )
    play.put_building(building)
    play.tell(Built(building=building.source, among=kind))
    return building


def take_off(play: Play, building: Building, why: Removal) -> None:
    play.set(buildings={key: b for key, b in play.game.buildings.items() if key != building.id})
    play.tell(BuildingRemoved(building=building.source, why=why))


def _afford(play: Play, player: str, what: str, price: int) -> None:
    buyer = play.game.player(player)
    if price > buyer.gold:
        has = f"{buyer.name} has" if len(play.game.players) > 1 else "you have"
        raise CannotAfford(f"{what} costs {price} gold, and {has} {buyer.gold}.")


def buy(play: Play, action: actions.Buy) -> str:
    play.require("You can buy", "building")
    if action.profile not in play.game.plan.profiles[action.among]:
        raise Refused("That building is not on sale in this game.")
    profile = play.game.roster.of(action.among)[action.profile]
    if calculations.spare_miniatures(play.game, action.among, action.profile) == 0:
        raise Refused(f"You have no spare miniature of {profile.name}.")
    _afford(play, action.player, profile.name, profile.price)
    building = place(play, action.among, action.profile, action.player)
    play.pay(action.player, -profile.price, "purchase")
    return f"Buy {building.name}"


def _level_up(play: Play, tower: Building, bought: bool) -> Building:
    level = calculations.next_level(play.game, tower)
    assert level
    tower = tower.replace(level=tower.level + 1, xp=max(0, tower.xp - level.xp))
    play.put_building(tower)
    gains = improvements(play.game.roster.towers[tower.profile], level)
    play.tell(Levelled(tower=tower.source, level=tower.level, bought=bought, gains=gains))
    return tower


def buy_level(play: Play, action: actions.BuyLevel) -> str:
    play.require("You can buy a level", "building")
    tower = play.game.building(action.building)
    price = calculations.level_price(play.game, tower)
    if price is None:
        raise Refused(f"{tower.name} has no further level.")
    _afford(play, tower.owner, f"Level {tower.level + 1}", price)
    _level_up(play, tower, bought=True)
    play.pay(tower.owner, -price, "upgrade")
    return f"Buy level {tower.level + 1} of {tower.name}"


def earn_levels(play: Play) -> None:
    for tower in play.game.buildings_in_order():
        while (level := calculations.next_level(play.game, tower)) and tower.xp >= level.xp:
            tower = _level_up(play, tower, bought=False)


def sell(play: Play, action: actions.Sell) -> str:
    play.require("You can sell", "building")
    building = play.game.building(action.building)
    if play.game.rules.selling == "never":
        raise Refused("Buildings cannot be sold at this table.")
    take_off(play, building, "sold")
    play.pay(building.owner, calculations.sale_price(play.game, building), "sale")
    return f"Sell {building.name}"


def rename(play: Play, action: actions.RenameBuilding) -> str:
    building, name = play.game.building(action.building), clean_name(action.name)
    play.put_building(building.replace(name=name))
    play.tell(Noted(text=f"{building.name} is now called {name}"))
    return f"Rename {building.name}"
