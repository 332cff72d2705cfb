"""Forecasts and debriefs, from what a game's definition supplies."""
