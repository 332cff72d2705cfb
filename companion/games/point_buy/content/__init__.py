"""What a Point-Buy pack holds, and how it prints. Pure."""
