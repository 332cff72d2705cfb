"""What the picture of a Point-Buy game is told of its state."""

from companion.defence.close_calls import Nouns, SeenFoe, Siege
from companion.defence.highlights import all_waves
from companion.defence.seat_holders import earnings
from companion.engine.highlights import Verdict
from companion.engine.money import written
from companion.engine.words import listed
from ..rules.state import LANE, Game
from ..rules.variants import standings


def latest_wave(game: Game) -> int:
    """Return the number of the latest wave to have begun, or 0 before the first."""
    return game.wave - 1 if game.phase in ("setup", "muster") else game.wave


def show_table(siege: Siege, game: Game) -> None:
    """Show the siege how the table stands."""
    foes = {}
    for key, creep in game.creeps.items():
        profile = game.profile_of(creep)
        foes[key] = SeenFoe(
            profile.name, profile.appearance, creep.health, profile.health, creep.flag
        )
    lives = {key: lane.lives for key, lane in game.lanes.items()}
    siege.see(latest_wave(game), max(1, game.turn), lives, foes)


def nouns_of(game: Game) -> Nouns:
    return Nouns(life=("flag", "flags")) if game.variant.goal == "flags" else Nouns()


def players_of(game: Game) -> list[str]:
    """Return the names of all who played, with any commander last."""
    names = [game.players[key].name for key in sorted(game.players)]
    if game.variant.commander:
        names.append(f"{game.variant.commander} (commander)")
    return names


def _how_it_ended(game: Game) -> str:
    variant = game.variant
    if variant.rivals:
        return _standings(game)
    if game.result == "victory":
        lives_left = variant.counted(game.lanes[LANE].lives)
        return f"The defence held {all_waves(game.wave)}, with {lives_left} left."
    if variant.goal == "flags":
        return f"The last flag was stolen in wave {game.wave}."
    return f"The last life fell in wave {game.wave}."


def _standings(game: Game) -> str:
    """Return what decided a game between rivals, with each one's figure, best first."""
    figures = []
    for key in standings.places(game):
        player = game.players[key]
        lane = game.lanes[player.lane]
        if game.variant.contest == "score":
            earlier = [each.name for each in earnings(game, key, player)[1:]]
            name = f"{player.name} (with {listed(earlier)})" if earlier else player.name
            figures.append(f"{name} {written(player.bounty)}")
        elif lane.fell and not lane.lives:
            figures.append(f"{player.name} fell in wave {lane.fell[0]}")
        else:
            figures.append(f"{player.name} kept {game.variant.counted(lane.lives)}")
    if game.variant.contest == "score":
        return f"Bounty earned: {listed(figures)}."
    if _bounty_broke_a_tie(game):
        return f"{listed(figures)}. Bounty broke the tie."
    return f"{listed(figures)}."


def _bounty_broke_a_tie(game: Game) -> bool:
    """Return whether a rival who lasted just as well as the winner has a lower place."""
    fates = {}
    places = standings.places(game)
    for key in places:
        lane = game.lanes[game.players[key].lane]
        fates[key] = (lane.lives, lane.fell)
    winner = next(iter(places))
    return any(place > 1 and fates[key] == fates[winner] for key, place in places.items())


def verdict_on(game: Game) -> Verdict:
    """Return the result of a game that has ended."""
    sentence = _how_it_ended(game)
    rivals = game.players.values() if game.variant.rivals else ()
    names = {rival.name for rival in rivals}
    if winners := standings.verdict(game):
        return Verdict(winners, sentence, names=names)
    if game.result == "victory":
        return Verdict("Victory", sentence, names=names)
    return Verdict("Defeat", sentence, lost=True, names=names)
