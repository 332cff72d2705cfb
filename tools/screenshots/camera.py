"""Takes the pictures that were asked for, and passes over the rest.

A picture is named SCREEN-DEVICE.png, such as table-phone.png.
"""


def screen_of(picture):
    """Return the screen that a picture shows, such as "table" for "table-phone"."""
    return picture.rpartition("-")[0]


class Camera:
    """Saves pictures of some screens in a folder.

    `only` names the pictures to take. If it is None, each screen is taken on every device.
    """

    def __init__(self, folder, screens, only=None):
        self.folder = folder
        self.screens = set(screens)
        self.only = only
        self.taken = []

    def visits(self, screens):
        """Return whether any of these screens was asked for."""
        return not self.screens.isdisjoint(screens)

    def wants(self, picture):
        if screen_of(picture) not in self.screens:
            return False
        return self.only is None or picture in self.only

    def take(self, ui, picture, settle_ms=900):
        """Save what the device shows after `settle_ms`, if this picture was asked for."""
        if self.wants(picture):
            ui.shot(self.folder / f"{picture}.png", settle_ms)
            self.taken.append(picture)

    def missing(self):
        """Return the pictures that were asked for by name and have not been taken."""
        if self.only is None:
            return []
        return sorted(set(self.only) - set(self.taken))
