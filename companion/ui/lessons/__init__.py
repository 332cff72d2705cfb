"""The cards that teach a first game."""
