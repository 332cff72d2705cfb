"""Playing a scenario with the player's own miniatures.

A *part* is a profile that the scenario can put on the table, and the *box* is the miniatures that
are owned. To *cast* a scenario is to choose a miniature for each part (`choosing`), to divide the
models of any that plays several (`sharing`), and to give the profiles their names, counts and
portraits (`cast`). Stats, prices, waves, lives and the map are never touched.
"""
