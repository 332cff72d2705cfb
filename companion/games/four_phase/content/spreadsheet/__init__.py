"""Monsters and buildings as the rows of a roster, in and out."""
