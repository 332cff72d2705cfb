"""Point-Buy in play."""
