"""The screens that belong to no game: shell, home, settings, workshop and joining."""
