"""The `presets` command."""

import typer

from companion.cli import output
from companion.exchange import presets as preset_packs
from companion.games import GAMES

app = typer.Typer()


@app.command(epilog=output.examples("presets --json"))
def presets(as_json: output.AsJson = False) -> None:
    """List the packs and scenarios that come with the app."""
    packs = preset_packs.presets(GAMES)
    scenarios = []
    lines = []
    for pack_id, pack in packs.items():
        lines.append(f"{pack_id}: {pack.name} ({pack.game})")
        for scenario_id, scenario in pack.scenarios.items():
            scenarios.append(
                {
                    "id": scenario_id,
                    "game": pack.game,
                    "difficulty": scenario.difficulty,
                    "name": scenario.name,
                    "pack": pack_id,
                }
            )
            lines.append(f"  {scenario_id}: {scenario.name} ({scenario.difficulty or 'unrated'})")
    data = {"packs": list(packs), "scenarios": scenarios}
    output.result(as_json, data, "\n".join(lines))
