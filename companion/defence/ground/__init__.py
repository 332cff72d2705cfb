"""Where the miniatures of a simulated game stand: on a map, or along a straight lane."""
