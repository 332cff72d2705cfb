"""What the set-up screens of all games share."""
