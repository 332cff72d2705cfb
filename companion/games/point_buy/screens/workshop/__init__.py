"""Point-Buy's part of the workshop."""
