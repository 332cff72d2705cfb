"""My miniatures: the box of what a player owns, and what its miniatures play as."""
