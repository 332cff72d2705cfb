"""Four-Phase Tower Defence."""
