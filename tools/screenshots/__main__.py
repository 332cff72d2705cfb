"""Takes pictures of the real app. By default, it remakes those in screenshots/README.md."""

import argparse
import re
import sys

from tests.support.browser.drive import ROOT, browser
from tools.screenshots import campaign, joining, one_device, standalone, variants
from tools.screenshots.camera import Camera, screen_of

KEPT = ROOT / "screenshots"  # the folder of the pictures that are kept in Git
ON_DEMAND = KEPT / "all"  # the folder that --all fills, which Git ignores
# Each of these modules names its SCREENS, and its shoot_all() serves the app and visits them.
PARTS = (one_device, campaign, joining, variants, standalone)
SCREENS = [screen for part in PARTS for screen in part.SCREENS]


def kept_pictures():
    """Return the names of the pictures that screenshots/README.md links to."""
    index = (KEPT / "README.md").read_text(encoding="utf-8")
    return set(re.findall(r"\]\(([\w-]+)\.png\)", index))


def camera_for(arguments):
    """Return a camera for the pictures that these command-line arguments ask for."""
    parser = argparse.ArgumentParser(
        prog="python3 start.py screenshots",
        description=__doc__,
        epilog=f"The screens: {', '.join(SCREENS)}.",
    )
    parser.add_argument(
        "--all",
        nargs="?",
        const="",
        metavar="NAME",
        help="take every screen, or those with NAME in their names, into screenshots/all/",
    )
    name = parser.parse_args(arguments).all
    if name is None:
        pictures = kept_pictures()
        return Camera(KEPT, [screen_of(picture) for picture in pictures], only=pictures)
    matching = [screen for screen in SCREENS if name in screen]
    if not matching:
        parser.error(f"no screen has {name!r} in its name; --help lists them")
    return Camera(ON_DEMAND, matching)


def main():
    camera = camera_for(sys.argv[1:])
    camera.folder.mkdir(exist_ok=True)
    with browser() as chromium:
        for part in PARTS:
            if camera.visits(part.SCREENS):
                part.shoot_all(chromium, camera)
    print(f"Made {len(camera.taken)} screenshots in {camera.folder.relative_to(ROOT)}.")
    missing = camera.missing()
    if missing:
        sys.exit(f"The index lists pictures that nothing takes: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
