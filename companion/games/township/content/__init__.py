"""What a Township pack holds, and how it prints. Pure."""
