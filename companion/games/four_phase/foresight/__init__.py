"""Odds, the automatic player and the debrief of Four-Phase."""
