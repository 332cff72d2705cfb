"""The exact chance that an attack kills, from the two abacuses as they stand."""

from collections import Counter
from fractions import Fraction

from companion.engine.odds import Odds, exactly
from companion.engine.rules.abacus import DEFENCE, OFFENCE, ROWS
from ..content.factions import Role, Stat, figure
from ..rules import calculations
from ..rules.state import Defence, Game, Strength, opponent

_D6_FACES = range(1, 7)


def _strengths(game: Game, player: str, unit: Role, stat: Stat) -> Counter[Strength]:
    """Count the rolls of a d10 and a d6 that give the unit each strength."""
    side = game.sides[player]
    without_beads = Strength(
        player=player,
        unit=unit,
        name=side.faction.unit(unit).name,
        multiplier=calculations.multiplier(game, player, unit, stat),
    )
    if unit == "spellcaster":  # it spends no beads
        return Counter([without_beads])
    category = OFFENCE if stat == "attack" else DEFENCE
    spent = Counter(min(face, side.abacus.at(row, category)) for row in ROWS for face in _D6_FACES)
    return Counter({without_beads.replace(beads=beads): ways for beads, ways in spent.items()})


def _explanation(strengths: Counter[Strength], category: int) -> str:
    """Return a sentence on how often the unit finds beads, and how many it then spends."""
    strongest = max(strengths, key=lambda strength: strength.beads)
    if not strongest.beads:
        return f"{strongest.name} has no L{category} to spend."
    ways_with_beads = sum(ways for strength, ways in strengths.items() if strength.beads)
    rows_with_beads = Fraction(ways_with_beads, strengths.total()) * len(ROWS)
    beads = "1 bead" if strongest.beads == 1 else f"1 to {strongest.beads} beads"
    return (
        f"{strongest.name} finds L{category} in {rows_with_beads} of {len(ROWS)} rows,"
        f" and spends {beads} at ×{figure(strongest.multiplier)}."
    )


def _rolled_attack(game: Game, player: str, unit: Role) -> Strength | None:
    """Return this unit's attack if it is rolled and awaits the defence, or else None."""
    if not isinstance(game.question, Defence):
        return None
    attack = game.question.attack
    return attack if attack.player == player and attack.unit == unit else None


def attack_odds(game: Game, player: str, unit: Role, target: Role) -> Odds:
    """Return the chance that the player's unit kills the target, with this turn's boosts.

    An attack that has already been rolled counts as it fell.
    """
    if rolled := _rolled_attack(game, player, unit):
        attacks = Counter([rolled])
        attack_line = f"{rolled.name} has spent {rolled.beads} at ×{figure(rolled.multiplier)}."
    else:
        attacks = _strengths(game, player, unit, "attack")
        attack_line = _explanation(attacks, OFFENCE)
    defences = _strengths(game, opponent(player), target, "defence")
    killing_ways = 0
    for attack, attack_ways in attacks.items():
        for defence, defence_ways in defences.items():
            if calculations.kills(attack, defence, game.rules.combat):
                killing_ways += attack_ways * defence_ways
    chance = Fraction(killing_ways, attacks.total() * defences.total())
    lines = (attack_line, _explanation(defences, DEFENCE), f"Chance to kill: {exactly(chance)}.")
    return Odds(chance, chance, lines)
