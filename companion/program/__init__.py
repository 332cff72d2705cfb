"""`companion build-app`: the program to double-click, which PyInstaller makes."""
