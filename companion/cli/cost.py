"""`companion cost`: the price of a Point-Buy tower, or the value of a creep."""

from typing import Annotated

import typer

from companion.cli import output
from companion.engine.words import count
from companion.games.point_buy.content import options

_TOWER_EXAMPLE = "cost tower pistol pistol income=2"
_CREEP_EXAMPLE = "cost creep slow explode=2 --json"

app = typer.Typer(
    name="cost",
    help="Price a Point-Buy tower or creep.",
    epilog=output.examples(_TOWER_EXAMPLE, _CREEP_EXAMPLE),
    rich_markup_mode=None,
)

_TOWER_OPTIONS = {**options.WEAPON_LIMITS, **options.ABILITY_LIMITS}
_CREEP_OPTIONS = {**options.TRAIT_LIMITS, **options.BROOD_LIMITS}


@app.command(epilog=output.examples(_TOWER_EXAMPLE))
def tower(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[OPTION[=N]]...", help=", ".join(_TOWER_OPTIONS))
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """The cost and sale price of a tower with these weapons and abilities."""
    chosen_options = options.read_options(arguments or (), "weapon or ability", _TOWER_OPTIONS)
    output.warn(*options.pointless(chosen_options))
    cost = options.tower_cost(chosen_options)
    sell = options.sale_price(cost)
    text = f"Costs {count(cost, 'point')}; sells for {sell}."
    output.result(as_json, {"cost": cost, "sell": sell}, text)


@app.command(epilog=output.examples(_CREEP_EXAMPLE, "cost creep extra-health=3 splitting=3"))
def creep(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[TRAIT[=N]]...", help=", ".join(_CREEP_OPTIONS))
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """The value of a creep with these traits."""
    chosen_traits = options.read_options(arguments or (), "trait", _CREEP_OPTIONS)
    value = options.creep_value(chosen_traits)
    sum_of_traits = options.raw_value(chosen_traits)
    points = count(value, "point")
    if sum_of_traits < value:
        text = f"Worth {points} (its traits add up to {sum_of_traits}, but no creep is worth less)."
    else:
        text = f"Worth {points}."
    output.result(as_json, {"value": value, "raw": sum_of_traits}, text)
