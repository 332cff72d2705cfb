"""Sizes past which Companion refuses, so that no input can stall it."""

NAME_LENGTH = 80
NOTE_LENGTH = 500
FILE_BYTES = 10 * 1024 * 1024
PROFILES = 5_000
WAVE_POWER = 10_000
DESCENDANTS = 500
CREEPS_ON_TABLE = 1_000
COUNTER = 999_999
PLAYERS = 8
