"""Township's state, actions and events, and their handlers by subject. Pure.

A handler takes a `Play` and one kind of action. It changes the play's game, tells of what happened
in events, and returns the label by which the step is undone. `ruleset.py` lists the handlers.

`state.py` explains the game's words: L1 to L4, cell, leaf and controller.
"""
