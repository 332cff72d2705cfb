"""The wave roller: wave after wave for either defence, with no game."""
