"""Forecasts and debriefs, from what a game's definition supplies."""

# With this argument, the program that `build-app` makes runs worker.py.
WORKER_ARGUMENT = "--forecast-worker"
