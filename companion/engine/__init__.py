"""What every game is built from. Pure: no screen, files, clock or global randomness."""
