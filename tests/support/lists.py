"""Pasting a list, and an army to paste."""

from tests.support.controls import type_in

ARMY = """Dawn Watch (395 points)

Bell Keepers
Skirmish (500 points)


CHARACTERS

Belfry Captain (95 points)
  • 1x Power sword
    Warlord
    1x Plasma pistol

Frost Wizard (60 points)
  • 1x Staff


BATTLELINE

Rope Guard (120 points)
  • 1x Rope Corporal
    • 1x Pistol
  • 9x Rope Trooper
    • 9x Rifle

Rope Guard (120 points)
  • 1x Rope Corporal
    • 1x Pistol
  • 9x Rope Trooper
    • 9x Rifle
"""


async def paste(ui, typed):
    """Paste a list, and stop at its preview."""
    await ui.tap("Paste a list")
    await type_in(ui, "One miniature a line", typed)
    await ui.tap("Preview")
