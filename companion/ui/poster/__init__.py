"""The picture of a game that its players post, and the dialog that hands it over."""
