"""Takes the pictures that were asked for, and passes over the rest.

A picture is named SCREEN-DEVICE.png, such as table-phone.png.
"""


def screen_of(picture):
    return picture.rpartition("-")[0]


class Camera:
    """`screens` are the ones to visit. `only` narrows them to some pictures."""

    def __init__(self, folder, screens, only=None):
        self.folder, self.screens, self.only, self.made = folder, set(screens), only, []

    def visits(self, screens):
        return not self.screens.isdisjoint(screens)

    def wants(self, picture):
        return screen_of(picture) in self.screens and (self.only is None or picture in self.only)

    def take(self, ui, picture, settle_ms=900):
        if self.wants(picture):
            ui.shot(self.folder / f"{picture}.png", settle_ms)
            self.made.append(picture)
