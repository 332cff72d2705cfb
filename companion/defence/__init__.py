"""What only the two tower defences share: waves, purses and towers. Pure."""
