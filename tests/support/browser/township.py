"""Township in Chromium."""


def roll(ui, title, *faces):
    """Enter the faces of real dice, waiting after each for the prompt to ask for the next."""
    ui.expect("banner", title)
    for number, face in enumerate(faces, 1):
        asked = ui.says("prompt")
        ui.tap(f"Die shows {face}")
        while number < len(faces) and ui.says("prompt") == asked:
            ui.frames()
