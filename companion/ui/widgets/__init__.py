"""Pieces that any screen can use."""
