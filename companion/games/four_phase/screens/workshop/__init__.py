"""Four-Phase's part of the workshop."""
