"""The screens of Four-Phase Tower Defence."""
