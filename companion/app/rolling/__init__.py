"""Roll a wave: wave after wave for either defence, with no game."""
