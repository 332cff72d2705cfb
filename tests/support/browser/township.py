"""Township in Chromium."""


def roll(ui, prompt, *faces):
    """Real dice. What the pad asks for changes with each face."""
    ui.expect("prompt", prompt)
    for number, face in enumerate(faces, 1):
        asked = ui.says("asking")
        ui.tap(f"Die shows {face}")
        while number < len(faces) and ui.says("asking") == asked:
            ui.frames()
