"""The exact chance that an attack kills, from the two abacuses as they stand."""

from collections import Counter
from fractions import Fraction

from companion.engine.odds import Odds, exactly
from companion.engine.rules.abacus import DEFENCE, OFFENCE, ROWS
from ..content.factions import Role, figure
from ..rules import calculations
from ..rules.state import Defence, Game, Stat, Strength, opponent

_FACES = range(1, 7)


def _strengths(game: Game, player: str, unit: Role, stat: Stat) -> Counter[Strength]:
    """Over every d10 and d6. A spellcaster spends no beads."""
    side, category = game.sides[player], OFFENCE if stat == "attack" else DEFENCE
    bare = Strength(
        player=player,
        unit=unit,
        name=side.faction.unit(unit).name,
        multiplier=calculations.multiplier(game, player, unit, stat),
    )
    if unit == "spellcaster":
        return Counter([bare])
    spent = Counter(min(face, side.abacus.at(row, category)) for row in ROWS for face in _FACES)
    return Counter({bare.replace(beads=beads): ways for beads, ways in spent.items()})


def _line(strengths: Counter[Strength], category: int) -> str:
    most = max(strengths, key=lambda strength: strength.beads)
    if not most.beads:
        return f"{most.name} has no L{category} to spend."
    found = Fraction(sum(n for s, n in strengths.items() if s.beads), strengths.total())
    beads = "1 bead" if most.beads == 1 else f"1 to {most.beads} beads"
    return (
        f"{most.name} finds L{category} in {found * len(ROWS)} of {len(ROWS)} rows,"
        f" and spends {beads} at ×{figure(most.multiplier)}."
    )


def attack_odds(game: Game, player: str, unit: Role, target: Role) -> Odds:
    """With the boosts of this turn. An attack that has been rolled counts as it fell."""
    blows = _strengths(game, player, unit, "attack")
    guards = _strengths(game, opponent(player), target, "defence")
    ours, asked = _line(blows, OFFENCE), game.question
    if isinstance(asked, Defence) and (asked.attack.player, asked.attack.unit) == (player, unit):
        blows, blow = Counter([asked.attack]), asked.attack
        ours = f"{blow.name} has spent {blow.beads} at ×{figure(blow.multiplier)}."
    ways = sum(
        n * m
        for blow, n in blows.items()
        for guard, m in guards.items()
        if calculations.kills(blow, guard, game.rules.combat)
    )
    kill = Fraction(ways, blows.total() * guards.total())
    return Odds(kill, kill, (ours, _line(guards, DEFENCE), f"Chance to kill: {exactly(kill)}."))
