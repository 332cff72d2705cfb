"""Content that comes from files: packs and presets."""
