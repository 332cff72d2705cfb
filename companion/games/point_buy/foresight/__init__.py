"""Odds, the automatic player and the debrief of Point-Buy."""
