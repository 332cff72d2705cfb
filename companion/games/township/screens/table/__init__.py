"""Township in play."""
