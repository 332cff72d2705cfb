"""Saving: game journals and the TinyDB files, over a small interface of records."""
