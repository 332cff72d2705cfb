"""Township in Chromium."""


def roll(ui, title, *faces):
    """Enter the faces of real dice, once the banner asks for them."""
    ui.expect("banner", title)
    for face in faces:
        ui.tap(f"Die shows {face}")
