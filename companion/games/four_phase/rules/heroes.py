"""What a hero is in Four-Phase: a tower that keeps its level and its XP."""

from collections.abc import Mapping, Sequence

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.heroes import HeroRules
from companion.defence.towers import has_usual_name, next_letter
from ..content.profiles import GOLD_PER_XP, TowerProfile
from ..content.scenario import Pack
from .play import Play
from .state import Building, Game, Player


def _worth(tower: TowerProfile, level: int, xp: int) -> int:
    """Return a tower's price, and the gold that would buy the XP that it has earned.

    XP beyond its top level buys nothing, and so is worth nothing.
    """
    xp_by_level = [each.xp for each in tower.levels]  # from level 2 up
    earned = sum(xp_by_level[: level - 1]) + xp
    return tower.price + GOLD_PER_XP * min(earned, sum(xp_by_level))


class FourPhaseHeroes(HeroRules[Game, Play, Building]):
    money_unit = "gold"

    def players(self, game: Game) -> Mapping[str, Player]:
        return game.players

    def towers(self, game: Game) -> Sequence[Building]:
        return [building for building in game.buildings_in_order() if building.kind == "towers"]

    def profile(self, game: Game, key: str) -> TowerProfile:
        return game.roster.towers[key]

    def worth(self, game: Game, hero: Hero) -> int:
        return _worth(game.roster.towers[hero.profile], hero.level, hero.xp)

    def worth_built(self, game: Game) -> int:
        total = 0
        for building in game.buildings.values():
            profile = game.profile_of(building)
            if isinstance(profile, TowerProfile):
                total += _worth(profile, building.level, building.xp)
            else:
                total += profile.price
        return total

    def is_named(self, game: Game, tower: Building) -> bool:
        return not has_usual_name(tower, game.profile_of(tower))

    def rank(self, game: Game, hero: Hero) -> str:
        name = super().rank(game, hero)
        return f"{name}, level {hero.level}" if hero.level > 1 else name

    def grown(self, hero: Hero, tower: Building) -> Hero:
        return hero.replace(level=tower.level, xp=tower.xp)

    def place(self, play: Play, hero: Hero, player: str) -> Building:
        serial = play.next_serial()
        tower = Building(
            id=f"building-{serial}",
            number=serial,
            kind="towers",
            profile=hero.profile,
            owner=player,
            letter=next_letter(play.game.buildings),
            name=hero.name,
            # Its profile may have lost levels since the hero was kept.
            level=min(hero.level, play.game.roster.towers[hero.profile].top_level),
            xp=hero.xp,
        )
        play.put_building(tower)
        return tower

    def rename(self, play: Play, tower: Building, name: str) -> None:
        play.put_building(tower.replace(name=name))

    def pay(self, play: Play, player: str, amount: int) -> None:
        play.pay(player, amount, "equal terms")

    def with_profile_from(self, pack: Pack, profile: str, game: Game) -> Pack:
        if profile in pack.towers:
            return pack
        return pack.with_profiles("towers", {profile: game.roster.towers[profile]})


HEROES = FourPhaseHeroes()
