"""What people are told about the real table: how it should stand, and what has just happened."""
