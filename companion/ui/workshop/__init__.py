"""The workshop: collections, and what goes in and out of them."""
