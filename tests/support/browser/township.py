"""Township in Chromium."""


def roll(ui, title, *faces):
    """Real dice. What the banner asks for changes with each face."""
    ui.expect("banner", title)
    for number, face in enumerate(faces, 1):
        asked = ui.says("prompt")
        ui.tap(f"Die shows {face}")
        while number < len(faces) and ui.says("prompt") == asked:
            ui.frames()
