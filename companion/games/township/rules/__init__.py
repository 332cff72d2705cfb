"""Township's state, actions and events, and their handlers by subject. Pure."""
