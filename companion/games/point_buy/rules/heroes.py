"""What a hero is in Point-Buy: a tower that keeps its upgrade."""

from collections.abc import Mapping, Sequence

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.heroes import HeroRules
from companion.defence.towers import next_letter
from companion.engine.model import checked
from ..content.profiles import TowerProfile
from ..content.scenario import Pack
from .play import Play
from .state import Game, Player, Tower


class PointBuyHeroes(HeroRules[Game, Play, Tower]):
    money_unit = "point"

    def players(self, game: Game) -> Mapping[str, Player]:
        return game.players

    def towers(self, game: Game) -> Sequence[Tower]:
        return game.towers_in_order()

    def profile(self, game: Game, key: str) -> TowerProfile:
        return game.roster.towers[key]

    def miniature_of(self, game: Game, profile: str) -> str:
        return game.roster.miniature_of(profile)

    def worth(self, game: Game, hero: Hero) -> int:
        return game.roster.towers[hero.profile].cost

    def worth_built(self, game: Game) -> int:
        return sum(game.profile_of(tower).cost for tower in game.towers.values())

    def is_named(self, game: Game, tower: Tower) -> bool:
        return tower.renamed

    def place(self, play: Play, hero: Hero, player: str) -> Tower:
        serial = play.next_serial()
        tower = Tower(
            id=f"tower-{serial}",
            number=serial,
            profile=hero.profile,
            owner=player,
            name=hero.name,
            renamed=True,
            letter=next_letter(play.game.towers),
        )
        play.put_tower(tower)
        return tower

    def rename(self, play: Play, tower: Tower, name: str) -> None:
        play.put_tower(tower.replace(name=name, renamed=True))

    def pay(self, play: Play, player: str, amount: int) -> None:
        play.pay(player, amount, "equal terms")

    def with_profile_from(self, pack: Pack, profile: str, game: Game) -> Pack:
        if profile in pack.towers:
            return pack
        roster = game.roster
        family = roster.with_all_they_become([roster.miniature_of(profile)])
        lost = [key for key in family if key not in pack.towers]
        whole = pack.replace(towers={**pack.towers, **{key: roster.towers[key] for key in lost}})
        # An upgrade takes its base's miniature only if that leads to it.
        for key in family:
            for upgrade in roster.towers[key].upgrades:
                tower = whole.towers[key]
                is_cut_off = upgrade in lost and upgrade not in tower.upgrades
                if is_cut_off and key not in whole.with_all_they_become([upgrade]):
                    linked = tower.replace(upgrades=(*tower.upgrades, upgrade))
                    whole = whole.replace(towers={**whole.towers, key: linked})
        return checked(whole)


HEROES = PointBuyHeroes()
