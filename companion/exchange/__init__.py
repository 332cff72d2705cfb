"""What goes in and out as files: packs, rosters, presets and backups."""
