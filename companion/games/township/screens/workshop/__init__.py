"""Township's part of the workshop."""
