"""Towers and creeps as the rows of a roster, in and out."""
