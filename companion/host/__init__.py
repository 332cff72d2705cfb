"""Serving the app from a computer to browsers."""
