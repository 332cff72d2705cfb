"""Odds and the debrief of Township."""
