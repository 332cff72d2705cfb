"""Four-Phase in play."""
