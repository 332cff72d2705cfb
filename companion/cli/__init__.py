"""The command line. Thin: it reads arguments, calls down, and prints."""
