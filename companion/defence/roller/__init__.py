"""The wave roller, which rolls waves with no game."""
