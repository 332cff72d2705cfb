"""Four-Phase's state, actions and events, and the pure handlers of its actions, by subject."""
