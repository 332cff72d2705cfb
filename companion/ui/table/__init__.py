"""What the table screens of all games share."""
