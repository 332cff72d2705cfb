"""Odds, the forecast and the debrief. Each is a dialog, so it opens over a set-up or a game."""
