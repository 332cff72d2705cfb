"""What a Four-Phase pack holds, and how it prints. Pure."""
