"""The `cards` command."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from companion.cli import output
from companion.cli.files import write_output
from companion.cli.wave import wave_dice
from companion.defence.scenario import wave_candidates
from companion.defence.waves import roll_wave, shortfall
from companion.engine.distances import Distances
from companion.engine.errors import BadInput
from companion.engine.words import count, unknown
from companion.exchange import formats, printing
from companion.exchange.presets import find_reading
from companion.games import GAMES

EXAMPLES = output.examples(
    "cards greenskin-tide -o cards.pdf",
    "cards mine.toml -o all.pdf --paper letter --sheets all",
    "cards greenskin-tide -o night.pdf --sheets map,waves --scenario first-watch",
    "cards mine.toml -o wave.pdf --sheets waves --power 15 --seed 7",
)


app = typer.Typer()


def _unit_named(name: str) -> Distances:
    units: dict[str, Distances] = {unit: unit for unit in get_args(Distances)}
    if name not in units:
        raise BadInput(unknown("unit of distance", name, units))
    return units[name]


def _sheets_named(option: str) -> list[str]:
    """Return the sheets that `--sheets` lists, with "all" spelt out."""
    names = option.lower().replace(",", " ").split()
    if "all" not in names:
        return names
    others = [name for name in names if name != "all"]  # a misspelt one must still be refused
    return [*printing.SHEETS, *others]


@app.command(epilog=EXAMPLES)
def cards(
    file: Annotated[str, typer.Argument(help="A pack or roster, or a preset pack's id.")],
    out: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.pdf", help="The PDF to write.")
    ],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper size.")] = "a4",
    sheets: Annotated[
        str, typer.Option(metavar="LIST", help=f"Any of {', '.join(printing.SHEETS)}; or all.")
    ] = "cards",
    scenario: Annotated[
        str, typer.Option(metavar="ID", help="Print this scenario's map, waves and house rules.")
    ] = "",
    power: Annotated[
        int | None, typer.Option(help="Roll a wave of this power, and add its sheet.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed rolls the same wave.")] = None,
    distances: Annotated[
        str,
        typer.Option(metavar="inches|cm|small-cm", help="cm converts; small-cm keeps the numbers."),
    ] = "inches",
    as_json: output.AsJson = False,
) -> None:
    """Print cards, upgrade trees, a map, a wave sheet, tokens or a reference to a PDF."""
    if out.suffix.lower() != ".pdf":  # so that a slip cannot write over the pack
        raise BadInput(f"The name to write must end in .pdf, and {str(out)!r} does not.")
    unit = _unit_named(distances)
    pack = find_reading(GAMES, file).pack
    chosen_sheets = _sheets_named(sheets)
    wave = None
    if power is not None:
        wave = roll_wave(wave_candidates(pack), power, wave_dice(seed))
        chosen_sheets.append("waves")

    printout = printing.contents(GAMES, pack, wave=wave, scenario=scenario, distances=unit)
    photos = formats.photos_in(GAMES, Path(file))
    printed = printing.make_pdf(printout, chosen_sheets, paper.lower(), photos)
    write_output(out, printed.pdf)

    if wave:
        output.warn(shortfall(wave.power, wave.total))
    output.warn(*printed.warnings)
    data = {"file": str(out), "pages": printed.pages}
    output.result(as_json, data, f"Wrote {count(printed.pages, 'page')} to {out}.")
