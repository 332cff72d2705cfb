"""The app with no server: wholly in a browser, or as a native build."""
