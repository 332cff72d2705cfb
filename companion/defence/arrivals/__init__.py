"""A list's way into My miniatures. An *arrival* is one kind of miniature on the list."""
