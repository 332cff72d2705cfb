"""Several devices at one game: inviting them, their seats, and the shared display."""
