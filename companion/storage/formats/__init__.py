"""Stored formats that have changed, and the migrations from their older versions."""
