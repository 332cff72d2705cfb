"""Campaigns: a few linked games of one defence, and the heroes who go from each to the next."""
