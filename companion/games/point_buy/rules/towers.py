"""Buying, upgrading, selling and naming towers."""

from companion.defence.campaign.claims import require_may_sell
from companion.defence.towers import next_letter
from companion.engine.errors import CannotAfford, Refused
from companion.engine.model import clean_name, clean_note
from companion.engine.money import written
from companion.engine.numbering import unused_name
from companion.engine.rules.events import Noted
from companion.engine.words import count
from . import actions
from .combat.auras import drop_stale_marks
from .events import TowerPlaced, TowerRemoved, TowerUpgraded
from .heroes import HEROES
from .play import Play
from .state import Game, Tower


def spare_miniatures(game: Game, profile: str) -> int | None:
    """Return how many miniatures of a tower are not in use, or None if they are not counted.

    An upgrade that keeps its miniature has no count. It uses up one of the tower that was bought.
    """
    owned = game.roster.towers[profile].models
    if owned is None:
        return None
    in_use = [game.roster.miniature_of(tower.profile) for tower in game.towers.values()]
    return max(0, owned - in_use.count(profile))


def obstacle(game: Game, player: str, profile: str, price: int) -> Refused | None:
    """Return why this player cannot have the profile at that price, or None if they can."""
    name = game.roster.towers[profile].name
    points = game.purses[game.players[player].purse]
    if game.is_out(player):
        return Refused(f"{game.players[player].name} is out of the game.")
    if spare_miniatures(game, profile) == 0:
        return Refused(f"You have no spare miniature for {name}.")
    if price > points:
        cost = count(price, "point")
        return CannotAfford(f"{name} costs {cost}, and you have {written(points)}.")
    return None


def upgrades(game: Game, tower: Tower) -> dict[str, int]:
    """Return the price of each upgrade of this tower, by profile."""
    profile = game.profile_of(tower)
    return {key: profile.upgrade_price(game.roster.towers[key]) for key in profile.upgrades}


def _default_name(game: Game, profile: str, ignoring: str = "") -> str:
    """Return the profile's name, numbered if a tower other than `ignoring` has it."""
    taken = {tower.name for tower in game.towers.values() if tower.id != ignoring}
    return unused_name(game.roster.towers[profile].name, taken)


def place(play: Play, profile: str, player: str) -> Tower:
    """Put a new tower on the table, and return it. Nothing is paid."""
    serial = play.next_serial()
    tower = Tower(
        id=f"tower-{serial}",
        number=serial,
        profile=profile,
        owner=player,
        name=_default_name(play.game, profile),
        letter=next_letter(play.game.towers),
    )
    play.put_tower(tower)
    play.tell(TowerPlaced(tower=tower.source))
    return tower


def take_off(play: Play, tower: Tower, sold: bool) -> None:
    """Take a tower off the table, and its buffs with it. Nothing is paid."""
    HEROES.note_leaving(play, tower)
    play.set(towers={key: other for key, other in play.game.towers.items() if key != tower.id})
    play.tell(TowerRemoved(tower=tower.source, sold=sold))
    drop_stale_marks(play)


def buy(play: Play, action: actions.BuyTower) -> str:
    play.require("buy towers", "setup")
    play.player(action.player)  # refuses an unknown one
    if action.profile not in play.game.plan.towers:
        raise Refused("That tower is not on sale in this game.")
    cost = play.game.roster.towers[action.profile].cost
    if refusal := obstacle(play.game, action.player, action.profile, cost):
        raise refusal
    tower = place(play, action.profile, action.player)
    play.pay(action.player, -cost, "purchase")
    return f"Buy {tower.name}"


def upgrade(play: Play, action: actions.UpgradeTower) -> str:
    play.require("upgrade towers", "setup")
    game = play.game
    tower = game.tower(action.tower)
    price = upgrades(game, tower).get(action.profile)
    if price is None:
        raise Refused(f"That is not an upgrade of {tower.name}.")
    if refusal := obstacle(game, tower.owner, action.profile, price):
        raise refusal
    name = tower.name if tower.renamed else _default_name(game, action.profile, ignoring=tower.id)
    upgraded = tower.replace(profile=action.profile, name=name)
    play.put_tower(upgraded)
    play.tell(
        TowerUpgraded(tower=upgraded.source, was=tower.name, profile=game.profile_of(upgraded).name)
    )
    play.pay(tower.owner, -price, "upgrade")
    drop_stale_marks(play)
    return f"Upgrade {tower.name}"


def sell(play: Play, action: actions.SellTower) -> str:
    play.require("sell towers", "setup")
    tower = play.game.tower(action.tower)
    require_may_sell(play.game, tower)
    take_off(play, tower, sold=True)
    play.pay(tower.owner, play.game.profile_of(tower).sale_price, "sale")
    return f"Sell {tower.name}"


def rename(play: Play, action: actions.RenameTower) -> str:
    tower = play.game.tower(action.tower)
    name = clean_name(action.name)
    play.put_tower(tower.replace(name=name, renamed=True))
    play.tell(Noted(text=f"{tower.name} is now called {name}"))
    return f"Rename {tower.name}"


def note_priority(play: Play, action: actions.NotePriority) -> str:
    tower = play.game.tower(action.tower)
    priority = clean_note(action.priority)
    play.put_tower(tower.replace(priority=priority))
    play.tell(Noted(text=f"{tower.name} targets: {priority or 'nearest the exit'}"))
    return f"Priority of {tower.name}"
