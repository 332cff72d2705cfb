"""Odds, forecasts and debriefs, for whichever games the registry lists."""
