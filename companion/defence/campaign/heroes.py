"""The rules for heroes, which both defences share.

A scenario's heroes stand on the table from the start, and whoever has a lesser one is paid the
difference. After a campaign's game each player keeps one tower. That is the one that they chose,
or else the hero that they came with, or else their tower with most kills.

The state's `HeroRegister` records only what has happened: who came with what, and who chose what.
A player who is not on it has no claim. What anybody keeps by default is worked out when asked.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from companion.defence.campaign.claims import claim_on, is_hero
from companion.defence.campaign.hero import Claim, Entrant, Hero, HeroRegister
from companion.defence.campaign.hero_events import HeroArrived, KeepHero, PutOnEqualTerms
from companion.defence.play import DefencePlay, DefenceState
from companion.defence.seat_holders import Defender
from companion.defence.towers import Structure
from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.errors import Refused
from companion.engine.model import clean_name
from companion.engine.rules.events import Noted
from companion.engine.words import count, fold

Game = TypeVar("Game", bound=DefenceState[Any])
Play = TypeVar("Play", bound=DefencePlay[Any, Any])
Tower = TypeVar("Tower", bound=Structure)

_HALF_A_NAME = limits.NAME_LENGTH // 2 - 2  # two of these make a name such as "Ada's Archer"


class Participant(NamedTuple):
    """Somebody who took part in a game, and what they take away from it."""

    name: str
    began_as: str  # their name when they sat down
    kills: int  # in this game
    hero: Hero | None  # that they keep
    appearance: Appearance | None  # of that hero


class Option(NamedTuple):
    """A hero that a player could keep."""

    tower: str | None  # its id, or None if it has not stood in this game
    hero: Hero
    is_old: bool  # it is the one that they came with


class HeroRules(Generic[Game, Play, Tower]):
    """The rules for heroes. Each defence's subclass says what its towers are."""

    money_unit: ClassVar[str]  # "point" or "gold"

    def players(self, game: Game) -> Mapping[str, Defender]:
        raise NotImplementedError

    def towers(self, game: Game) -> Sequence[Tower]:
        """Return all that could be heroes, in the order in which they were built."""
        raise NotImplementedError

    def profile(self, game: Game, key: str) -> MiniatureProfile:
        """Return the tower's profile that has this id."""
        raise NotImplementedError

    def miniature_of(self, game: Game, profile: str) -> str:
        """Return the id of the profile whose miniature this one takes."""
        return profile

    def worth(self, game: Game, hero: Hero) -> int:
        """Return what it would cost to buy a tower such as this hero."""
        raise NotImplementedError

    def worth_built(self, game: Game) -> int:
        """Return what it would cost to buy all that the players have on the table."""
        raise NotImplementedError

    def is_named(self, game: Game, tower: Tower) -> bool:
        """Return whether the players have given a tower a name of its own."""
        raise NotImplementedError

    def rank(self, game: Game, hero: Hero) -> str:
        """Return what a hero is, such as "Veteran Archer" or "Archer, level 2"."""
        return self.profile(game, hero.profile).name

    def grown(self, hero: Hero, tower: Tower) -> Hero:
        """Return a hero with the upgrade, or the level and XP, that its tower has."""
        return hero.replace(profile=tower.profile)

    def place(self, play: Play, hero: Hero, player: str) -> Tower:
        """Put a hero's tower on the table for a player, with no event, and return it."""
        raise NotImplementedError

    def rename(self, play: Play, tower: Tower, name: str) -> None:
        raise NotImplementedError

    def pay(self, play: Play, player: str, amount: int) -> None:
        """Pay a player this much, to put them on equal terms."""
        raise NotImplementedError

    def with_profile_from(self, pack: Any, profile: str, game: Game) -> Any:
        """Return a pack that has a hero's profile, from the game in which the hero was kept.

        What the pack still has stays as it is. A profile that it has lost comes back with its
        upgrades, and is on sale in any scenario that does not list its towers.
        """
        raise NotImplementedError

    def start(self, play: Play, heroes: Sequence[Hero]) -> None:
        """Stand the heroes of a new game's players, and put the players on equal terms."""
        play.set(heroes=HeroRegister(waiting=tuple(heroes)))
        claims = [entrant.came_with for entrant in self._entrants(play.game) if entrant.came_with]
        best_worth = max((self.worth(play.game, claim.hero) for claim in claims), default=0)
        play.set(heroes=play.game.heroes.replace(best_worth=best_worth))
        players = sorted(self.players(play.game))
        for player in players:
            self.take_seat(play, player)
            self.stand_waiting(play, player)
        self.even_up(play, players)

    def with_register(self, game: Game) -> Game:
        """Return a new game with its players on the register, even if none of them has a hero."""
        register = game.heroes or HeroRegister(entrants=tuple(self._entrants(game)))
        return game.replace(heroes=register)

    def stand_waiting(self, play: Play, player: str) -> int:
        """Stand a player's hero if it has not stood yet, and return its worth, or else 0."""
        entrant = self._entrant(play.game, player)
        claim = entrant.came_with
        if not claim or claim.tower:
            return 0
        self._record(play, entrant.replace(came_with=self._stand(play, claim.hero, player)))
        return self.worth(play.game, claim.hero)

    def even_up(self, play: Play, players: Iterable[str]) -> None:
        """Pay each of these players what their hero is worth less than the best at the start."""
        game = play.game
        if not game.heroes:
            return
        payments = []
        for player in players:
            claim = self._entrant(game, player).came_with
            due = game.heroes.best_worth - (self.worth(game, claim.hero) if claim else 0)
            if due > 0:
                self.pay(play, player, due)
                payments.append((self.players(game)[player].name, due))
        if payments:
            play.tell(
                PutOnEqualTerms(
                    best_worth=game.heroes.best_worth,
                    payments=tuple(payments),
                    unit=self.money_unit,
                )
            )

    def _stand(self, play: Play, hero: Hero, player: str) -> Claim:
        """Put a hero on the table, even if its miniatures are all in use."""
        tower = self.place(play, hero, player)
        game = play.game
        key = self.miniature_of(game, hero.profile)
        miniature = self.profile(game, key)
        in_use = [self.miniature_of(game, each.profile) for each in self.towers(game)].count(key)
        is_short = miniature.models is not None and in_use > miniature.models
        play.tell(
            HeroArrived(
                tower=tower.source,
                player=self.players(game)[player].name,
                miniature=miniature.name,
                too_few=miniature.models if is_short else None,
            )
        )
        return Claim(tower=tower.id, hero=hero)

    def reserve(self, play: Play, player: str) -> None:
        """Let a player who has no hero keep their best tower, before their towers go to another."""
        game = play.game
        entrant = self._entrant(game, player)
        best = self._kept(game, entrant)
        if game.evening and best and not entrant.claims:
            self._claim(play, entrant, best)

    def vacate(self, play: Play, player: str) -> None:
        """Note that a player gives up their seat to another. They keep their kills and hero."""
        game = play.game
        if not game.heroes:
            return
        self.reserve(play, player)
        seat = self.players(game)[player]
        entrant = self._entrant(play.game, player)
        self._record(play, entrant)  # so that there is an entry to replace
        gone = entrant.replace(
            player=None, left_as=seat.name, kills_offset=entrant.kills_offset + seat.kills
        )
        _replace_entrant(play, entrant, gone)

    def take_seat(self, play: Play, player: str) -> None:
        """Enter a player who has just sat down, in a new seat or in a vacated one."""
        if not play.game.heroes or self._reseat(play, player):
            return
        earlier_kills = self.players(play.game)[player].kills
        self._record(play, self._entrant(play.game, player).replace(kills_offset=-earlier_kills))

    def _reseat(self, play: Play, player: str) -> bool:
        """Give a seat to its player's earlier entry, and return whether they have one."""
        seat = self.players(play.game)[player]
        for entrant in play.game.heroes.entrants:
            if entrant.player is None and fold(entrant.left_as) == fold(seat.name):
                offset = entrant.kills_offset - seat.kills
                back = entrant.replace(player=player, left_as="", kills_offset=offset)
                _replace_entrant(play, entrant, back)
                return True
        return False

    def note_leaving(self, play: Play, tower: Tower) -> None:
        """Remember how a hero stands, before its tower is taken off the table."""
        game = play.game
        if not is_hero(game, tower.id):
            return

        def after(claim: Claim | None) -> Claim | None:
            if claim and claim.tower == tower.id:
                return claim.replace(hero=self._hero_now(game, claim))
            return claim

        for entrant in game.heroes.entrants:
            changed = entrant.replace(
                came_with=after(entrant.came_with), chosen=after(entrant.chosen)
            )
            _replace_entrant(play, entrant, changed)

    def keep(self, play: Play, action: KeepHero) -> str:
        """Record the hero that a player keeps, with any new name, and return the label for undo."""
        game = play.game
        if not game.evening:
            raise Refused("Heroes are kept only in a campaign.")
        if not game.result:
            raise Refused("You can keep a hero only once the game is over.")
        if action.player not in self.players(game):
            raise Refused("This game has no such player.")
        player_name = self.players(game)[action.player].name
        options = self.options(game, action.player)
        option = next((each for each in options if each.tower == action.tower), None)
        if option is None:
            raise Refused(f"{player_name} cannot keep that one as a hero.")
        name = option.hero.name if action.name is None else clean_name(action.name)
        if option == self.kept(game, action.player) and name == option.hero.name:
            raise Refused(f"{player_name} keeps {name} already.")

        tower = self._tower(game, option.tower)
        if tower and action.name is not None:
            self.rename(play, tower, name)
        named = option._replace(hero=option.hero.replace(name=name))
        self._claim(play, self._entrant(game, action.player), named)
        return f"Keep {name}"

    def _claim(self, play: Play, entrant: Entrant, option: Option) -> None:
        """Record and log that somebody keeps this hero."""
        game = play.game
        tower = self._tower(game, option.tower)
        earlier_kills = option.hero.kills - (tower.kills if tower else 0)
        claim = Claim(tower=option.tower, hero=option.hero.replace(kills=earlier_kills))
        if option.is_old:
            entrant = entrant.replace(came_with=claim, chosen=None)
        else:
            entrant = entrant.replace(chosen=claim)
        self._record(play, entrant)

        line = f"{self._name_of(game, entrant)} keeps {option.hero.name}"
        if entrant.chosen and entrant.came_with:
            line += f", and {self._hero_now(game, entrant.came_with).name} retires"
        play.tell(Noted(text=line))

    def options(self, game: Game, player: str) -> list[Option]:
        """Return all that a player could keep: the hero that they came with, then by kills."""
        return self._options(game, self._entrant(game, player))

    def kept(self, game: Game, player: str) -> Option | None:
        """Return what a player keeps as things stand, or None if they have no tower."""
        return self._kept(game, self._entrant(game, player))

    def fact(self, game: Game, tower: Tower) -> str:
        """Say whose hero a tower is, with its kills in all games. Say nothing of any other."""
        claimed = claim_on(game, tower.id)
        if not claimed:
            return ""
        entrant, claim = claimed
        kills = count(self._hero_now(game, claim).kills, "kill")
        return f"{self._name_of(game, entrant)}'s hero, with {kills} in all games."

    def participants(self, game: Game) -> list[Participant]:
        """Return everybody who has taken part in a game, in the order in which they came."""
        participants = []
        for entrant in self._entrants(game):
            kills = entrant.kills_offset
            if entrant.player:
                kills += self.players(game)[entrant.player].kills
            name = self._name_of(game, entrant)
            kept = self._kept(game, entrant)
            hero = kept.hero.replace(player=name) if kept else None
            appearance = self.profile(game, hero.profile).appearance if hero else None
            participants.append(Participant(name, entrant.began_as, kills, hero, appearance))
        return participants

    def _kept(self, game: Game, entrant: Entrant) -> Option | None:
        if entrant.chosen:
            return self._option(game, entrant.chosen, is_old=False)
        return next(iter(self._options(game, entrant)), None)

    def _options(self, game: Game, entrant: Entrant) -> list[Option]:
        """Return the hero that somebody came with, and then the new ones, with most kills first."""
        new = []
        name = self._name_of(game, entrant)
        for tower in self.towers(game):
            if entrant.chosen and entrant.chosen.tower == tower.id:
                new.append(self._option(game, entrant.chosen, is_old=False))
            elif tower.owner == entrant.player and not is_hero(game, tower.id):
                new.append(self._option(game, self._new_claim(game, tower, name), is_old=False))
        new.sort(key=lambda option: (-option.hero.kills, -self.worth(game, option.hero)))
        if entrant.chosen and entrant.chosen.tower not in game.structures:
            # The game master has removed its tower, and it can still be kept.
            new.insert(0, self._option(game, entrant.chosen, is_old=False))
        if not entrant.came_with:
            return new
        return [self._option(game, entrant.came_with, is_old=True), *new]

    def _option(self, game: Game, claim: Claim, is_old: bool) -> Option:
        return Option(claim.tower, self._hero_now(game, claim), is_old)

    def _new_claim(self, game: Game, tower: Tower, player_name: str) -> Claim:
        """Return a claim on a tower that is no hero yet, under a name such as "Ada's Archer"."""
        miniature = self.profile(game, self.miniature_of(game, tower.profile))
        name = f"{player_name[:_HALF_A_NAME]}'s {miniature.name[:_HALF_A_NAME]}"
        hero = Hero(name=name, player=player_name, profile=tower.profile)
        return Claim(tower=tower.id, hero=hero)

    def _hero_now(self, game: Game, claim: Claim) -> Hero:
        """Return a hero with all that its tower has gained in this game."""
        tower = self._tower(game, claim.tower)
        if not tower:
            return claim.hero
        name = tower.name if self.is_named(game, tower) else claim.hero.name
        kills = min(claim.hero.kills + tower.kills, limits.COUNTER)
        return self.grown(claim.hero.replace(name=name, kills=kills), tower)

    def _tower(self, game: Game, key: str | None) -> Tower | None:
        return next((tower for tower in self.towers(game) if tower.id == key), None)

    def _name_of(self, game: Game, entrant: Entrant) -> str:
        return self.players(game)[entrant.player].name if entrant.player else entrant.left_as

    def _entrants(self, game: Game) -> list[Entrant]:
        """Return those on the register, and then any players who are not on it."""
        registered = game.heroes.entrants if game.heroes else ()
        entrants = [
            self._entrant(game, each.player) if each.player else each for each in registered
        ]
        seated = {entrant.player for entrant in entrants}
        others = [player for player in sorted(self.players(game)) if player not in seated]
        return entrants + [self._entrant(game, player) for player in others]

    def _entrant(self, game: Game, player: str) -> Entrant:
        """Return a player's entry, or else a new one, with any hero that waits for them."""
        register = game.heroes or HeroRegister()
        name = self.players(game)[player].name
        recorded = (entrant for entrant in register.entrants if entrant.player == player)
        entrant = next(recorded, Entrant(player=player, began_as=name))
        # A hero may wait even for one who is on the register, if their name has been corrected.
        hero = next((hero for hero in register.waiting if fold(hero.player) == fold(name)), None)
        if hero and not entrant.came_with:
            return entrant.replace(came_with=Claim(tower=None, hero=hero))
        return entrant

    def _record(self, play: Play, entrant: Entrant) -> None:
        """Put a seated player's entry on the register, in place of any that they have."""
        register = play.game.heroes or HeroRegister()
        entrants = [entrant if old.player == entrant.player else old for old in register.entrants]
        if entrant not in entrants:
            entrants.append(entrant)
        arrived = entrant.came_with.hero.player if entrant.came_with else None
        waiting = [hero for hero in register.waiting if hero.player != arrived]
        play.set(heroes=register.replace(entrants=tuple(entrants), waiting=tuple(waiting)))


def _replace_entrant(play: DefencePlay[Any, Any], old: Entrant, new: Entrant) -> None:
    register = play.game.heroes
    entrants = tuple(new if entrant == old else entrant for entrant in register.entrants)
    play.set(heroes=register.replace(entrants=entrants))
