"""The rules of the variants: commanders, flags, paths, seats and contests."""
