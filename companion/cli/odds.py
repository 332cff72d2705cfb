"""The `odds` command."""

from typing import Annotated

import typer

from companion.cli import output
from companion.engine import limits
from companion.engine.odds import MOST_ATTACKS, exactly, plain_odds

EXAMPLES = ("odds --attacks 10 --hit 4 --health 3", "odds --attacks 2 --hit 3 --wound 4 --health 1")

app = typer.Typer()


@app.command(epilog=output.examples(*EXAMPLES))
def odds(
    *,
    attacks: Annotated[int, typer.Option(min=0, max=MOST_ATTACKS, help="How many attacks.")] = 1,
    hit: Annotated[int, typer.Option(min=1, max=6, help="The d6 roll that hits.")],
    wound: Annotated[
        int | None, typer.Option(min=1, max=6, help="The roll that then wounds, if there is one.")
    ] = None,
    damage: Annotated[int, typer.Option(min=0, max=limits.COUNTER, help="Of each attack.")] = 1,
    health: Annotated[int, typer.Option(min=1, max=limits.COUNTER, help="Of the target.")] = 1,
    as_json: output.AsJson = False,
) -> None:
    """The exact chance that some attacks kill a target."""
    chances = plain_odds(attacks, hit, wound, damage, health)
    lines = [
        *chances.working,
        f"Chance to kill: {exactly(chances.kill)}.",
        f"Average health lost: {float(chances.damage):.2f}.",
    ]
    data = {
        "kill": float(chances.kill),
        "damage": float(chances.damage),
        "exact": str(chances.kill),
    }
    output.result(as_json, data, "\n".join(lines))
