"""From the rows of a roster to a record for each profile, for any game."""
