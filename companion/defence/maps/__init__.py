"""The measured maps on which both tower defences are played."""
