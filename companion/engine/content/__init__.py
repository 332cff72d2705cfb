"""What every game's content is made of: packs, profiles, miniatures and their pictures."""
