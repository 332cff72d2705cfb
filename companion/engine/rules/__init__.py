"""What every game's rules are made of: states, actions, events, dice and units."""
