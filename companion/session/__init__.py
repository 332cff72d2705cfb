"""An open game, and the data folder that holds them all."""
