"""The turn sheet of both defences: towers across, creeps down, and a roll in each cell."""
