"""Shots, damage and auras, and how creeps arrive and take lives."""
