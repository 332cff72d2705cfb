"""People come and go in a tower defence: the rules that both defences share.

Nobody ever leaves a game's `players`, so every purse, tower and kill keeps an owner. Sitting out
changes no number: the towers fire on, and what they earn is paid as before. That is why a
simulated game need not know who is present.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from companion.defence.campaign.heroes import HeroRules
from companion.defence.play import DefencePlay, DefenceState, Predecessor
from companion.defence.purses import Reason
from companion.defence.seat_holders import since_sitting_down
from companion.engine.errors import Refused, refuse
from companion.engine.money import Amount, in_units
from companion.engine.reference import Chapter, Rule, ours
from companion.engine.rules import player_changes as changes
from companion.engine.rules.events import Event, Noted
from companion.engine.words import count, fold, listed

Game = TypeVar("Game", bound=DefenceState[Any])
Play = TypeVar("Play", bound=DefencePlay[Any, Any])


class TookOver(Event):
    """A newcomer has taken a seat. What it did before is still credited to whoever had it."""

    player: str  # the seat's id
    name: str
    was: str  # the name of the one who had it

    def line(self) -> str:
        return changes.takes_over(self.name, self.was)


class PlayerChanges(Generic[Game, Play]):
    """The handlers for changes of players. Each defence fills in how it keeps players and money."""

    structure_word: str  # such as "tower"
    heroes: HeroRules[Game, Play, Any]  # told of each change of seat, to keep its register

    @property
    def money_unit(self) -> str:
        return self.heroes.money_unit

    def seats(self, game: Game) -> dict[str, str]:
        """Return the name of everyone who has a seat, by id."""
        return self.defenders(game)

    def defenders(self, game: Game) -> dict[str, str]:
        """Return the name of everyone who has a purse, by id."""
        players = self.heroes.players(game)
        return {key: players[key].name for key in sorted(players)}

    def money(self, game: Game, player: str) -> Amount:
        raise NotImplementedError

    def lowest_price(self, game: Game) -> int:
        """Return the price of the cheapest tower that could be built now, or 0 if none could."""
        raise NotImplementedError

    def why_sides_are_fixed(self, game: Game) -> str:
        """Return why nobody can join or hand over in this kind of game, or "" if they can."""
        return ""

    def add_player(self, play: Play, key: str, name: str) -> None:
        """Add a player with an empty purse."""
        raise NotImplementedError

    def set_name(self, play: Play, key: str, name: str) -> None:
        raise NotImplementedError

    def pay(self, play: Play, player: str, amount: Amount, reason: Reason) -> None:
        raise NotImplementedError

    def give_structures(self, play: Play, keys: Sequence[str], receiver: str) -> None:
        """Make a player the owner of these structures, and of the kills that they make from now."""
        raise NotImplementedError

    def clear_table(self, play: Play) -> None:
        """Take the heroes and the money out of a game that has not begun, with no event."""
        raise NotImplementedError

    def pay_start_again(self, play: Play, start: Game, each_had: Amount) -> None:
        """Fill the empty purses of a game that is played again, perhaps by more people.

        `start` is how it began the first time, when each player was given `each_had`.
        """
        for player in self.defenders(play.game):
            self.pay(play, player, each_had, "start")

    @property
    def handlers(self) -> Sequence[Callable[[Play, Any], str]]:
        return (
            self.join,
            self.sit_out,
            self.come_back,
            self.hand_over,
            self.take_over,
            self.rename,
        )

    def why_nobody_joins(self, game: Game) -> str:
        """Return why a newcomer can have no seat of their own, or "" if they can."""
        return self.why_sides_are_fixed(game) or changes.why_no_seat(self.seats(game))

    def newcomers_share(self, game: Game) -> int:
        """Return the average of the purses, rounded down, or the lowest price if that is more.

        Money that only makes up for the best hero is left out while it is unspent, since a
        newcomer is paid that as well.
        """
        purses = [self.money(game, player) for player in self.defenders(game)]
        unspent = max(0, len(purses) * best_worth(game) - self.heroes.worth_built(game))
        return max((sum(purses) - unspent) // len(purses), self.lowest_price(game))

    def newcomers_purse(self, game: Game) -> int:
        """Return all that a newcomer with no hero starts with, equal terms included."""
        return self.newcomers_share(game) + best_worth(game)

    def join(self, play: Play, action: changes.JoinGame) -> str:
        game = play.game
        refuse(self.why_nobody_joins(game))
        name = changes.free_name(action.name, self.seats(game).values())
        key = changes.newcomer_id(len(self.defenders(game)) + 1, name)
        self.add_player(play, key, name)
        _rename_predecessors(play, name, name)
        label = _note(play, changes.joins(name))
        self.pay(play, key, self.newcomers_share(game), "start")
        self.heroes.take_seat(play, key)
        worth = self.heroes.stand_waiting(play, key)
        self.heroes.even_up(play, [key])
        self._charge_for_hero(play, key, worth - best_worth(game))
        return label

    def _charge_for_hero(self, play: Play, player: str, excess: int) -> None:
        """Take from a purse, as far as it goes, what a late hero puts its player ahead by."""
        if excess > 0:
            self.pay(play, player, -min(excess, self.money(play.game, player)), "equal terms")

    def _bring_hero(self, play: Play, player: str) -> None:
        """Stand any hero that waits for the new name of a seat, which is on equal terms already."""
        if not play.game.result:
            self._charge_for_hero(play, player, self.heroes.stand_waiting(play, player))

    def sit_out(self, play: Play, action: changes.SitOut) -> str:
        game = play.game
        name = self._defender(game, action.player)
        changes.require_may_sit_out(self.defenders(game), game.sitting_out, action.player)
        play.set(sitting_out=tuple(sorted([*game.sitting_out, action.player])))
        return _note(play, changes.sits_out(name))

    def come_back(self, play: Play, action: changes.ReturnToGame) -> str:
        game = play.game
        name = self._defender(game, action.player)
        changes.require_may_return(self.defenders(game), game.sitting_out, action.player)
        _mark_present(play, action.player)
        return _note(play, changes.returns(name))

    def hand_over(self, play: Play, action: changes.HandOver) -> str:
        game = play.game
        giver = self._defender(game, action.player)
        receiver = self._defender(game, action.to)
        refuse(self.why_sides_are_fixed(game))
        changes.require_may_receive(self.defenders(game), game.sitting_out, action)
        structures = structures_of(game, action.player)
        money = self.money(game, action.player) if action.purse else 0
        things = []
        if structures:
            things.append(count(len(structures), self.structure_word))
        if money:
            things.append(in_units(money, self.money_unit))
        if not things:
            raise Refused(f"{giver} has nothing to hand over.")
        label = _note(play, changes.hands_over(giver, listed(things), receiver))
        self.heroes.reserve(play, action.player)
        self.give_structures(play, structures, action.to)
        self.pay(play, action.player, -money, "hand-over")
        self.pay(play, action.to, money, "hand-over")
        return label

    def take_over(self, play: Play, action: changes.TakeOver) -> str:
        was = self._seated(play.game, action.player)
        name = changes.free_name(action.name, self.seats(play.game).values())
        is_defender = action.player in self.defenders(play.game)
        took_over = TookOver(player=action.player, name=name, was=was)
        if is_defender:
            self._vacate(play, action.player)
        self.set_name(play, action.player, name)
        _rename_predecessors(play, name, name)
        _mark_present(play, action.player)
        play.tell(took_over)
        if is_defender:
            self.heroes.take_seat(play, action.player)
            self._bring_hero(play, action.player)
        return took_over.line()

    def _vacate(self, play: Play, player: str) -> None:
        """Record what the holder of a seat has earned in it, before it goes to another."""
        game = play.game
        name, kills, bounty = since_sitting_down(game, player, self.heroes.players(game)[player])
        leaving = Predecessor(seat=player, name=name, kills=kills, bounty=bounty)
        play.set(predecessors=(*game.predecessors, leaving))
        self.heroes.vacate(play, player)

    def rename(self, play: Play, action: changes.RenamePlayer) -> str:
        was = self._seated(play.game, action.player)
        others = [name for key, name in self.seats(play.game).items() if key != action.player]
        name = changes.free_name(action.name, others)
        # One person under two entries would have two heroes, and lose one of them.
        earlier = {fold(each.name) for each in play.game.predecessors} - {fold(was)}
        if fold(name) in earlier:
            raise Refused(f"{name} gave up a seat in this game, and can come back by Take over.")
        self.set_name(play, action.player, name)
        _rename_predecessors(play, was, name)
        label = play.corrected("a player's name", was, name)
        if action.player in self.defenders(play.game):
            self._bring_hero(play, action.player)
        return label

    def _seated(self, game: Game, key: str) -> str:
        """Return the name of whoever has this seat, or refuse."""
        seats = self.seats(game)
        if key not in seats:
            raise Refused("This game has no such player.")
        return seats[key]

    def _defender(self, game: Game, key: str) -> str:
        """Return the name of the defender with this id, or refuse."""
        name = self._seated(game, key)
        if key not in self.defenders(game):
            raise Refused(f"{name} commands the enemy. A newcomer can take over that seat.")
        return name


def best_worth(game: DefenceState[Any]) -> int:
    """Return the worth of the best hero at a game's start, or 0 if it had none."""
    return game.heroes.best_worth if game.heroes else 0


def structures_of(game: DefenceState[Any], player: str) -> list[str]:
    """Return the ids of all that a player has on the table."""
    return sorted(key for key, structure in game.structures.items() if structure.owner == player)


def _note(play: DefencePlay[Any, Any], line: str) -> str:
    """Log a line, and return it as the label for undo."""
    play.tell(Noted(text=line))
    return line


def _mark_present(play: DefencePlay[Any, Any], player: str) -> None:
    play.set(sitting_out=tuple(key for key in play.game.sitting_out if key != player))


def _rename_predecessors(play: DefencePlay[Any, Any], was: str, name: str) -> None:
    """Put what somebody earned in seats that they gave up under their latest name.

    `was` matches whatever its capitals, since one who comes back may type their name another way.
    """
    predecessors = tuple(
        each.replace(name=name) if fold(each.name) == fold(was) else each
        for each in play.game.predecessors
    )
    play.set(predecessors=predecessors)


def reference_chapter(*own_rules: Rule) -> Chapter:
    """Return the house rules for coming and going, followed by a game's own."""
    shared_rules = (
        ours(
            "A newcomer may join at any moment. They start with the average of the purses, rounded"
            " down, or with the price of the cheapest tower that can be built, if that is more."
            " Nobody pays for that, so the defence is richer by it, even if it is handed over.",
            also_called="join, arrive late, latecomer, new player, add a player",
        ),
        ours(
            "A player who sits out loses nothing. Their towers keep firing, and their purse is"
            " paid as before. The last player at the table cannot sit out.",
            also_called="leave, go home, absent, away, take a break",
        ),
        ours(
            "Any ally may roll for the towers of a player who sits out. Only the game master may"
            " spend that player's money."
        ),
        ours(
            "A player may hand over all that they have built, with or without their purse. Kills"
            " already made stay theirs. Later ones pay the new owner, even those of poison"
            " already dealt.",
            also_called="give towers, give money, transfer",
        ),
        ours(
            "Where there is no seat for a newcomer, they may take one over, with its towers, purse"
            " and score. The result and the debrief keep each person's own kills."
        ),
    )
    return Chapter("Coming and going", shared_rules + own_rules)
