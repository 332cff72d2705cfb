"""Takes pictures of the real app. By default, it remakes those in screenshots/README.md."""

import argparse
import re
import sys

from tests.support.browser.drive import ROOT, browser
from tools.screenshots import joining, one_device, standalone, variants
from tools.screenshots.camera import Camera, screen_of

KEPT = ROOT / "screenshots"
ON_DEMAND = KEPT / "all"
PARTS = (one_device, joining, variants, standalone)
SCREENS = [screen for part in PARTS for screen in part.SCREENS]


def kept_pictures():
    return set(re.findall(r"\]\(([\w-]+)\.png\)", (KEPT / "README.md").read_text(encoding="utf-8")))


def camera_for(arguments):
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
        kept = kept_pictures()
        return Camera(KEPT, map(screen_of, kept), only=kept)
    if not (matching := [screen for screen in SCREENS if name in screen]):
        parser.error(f"no screen has {name!r} in its name; --help lists them")
    return Camera(ON_DEMAND, matching)


def main():
    camera = camera_for(sys.argv[1:])
    camera.folder.mkdir(exist_ok=True)
    with browser() as chromium:
        for part in PARTS:
            if camera.visits(part.SCREENS):
                part.shoot_all(chromium, camera)
    print(f"Made {len(camera.made)} screenshots in {camera.folder.relative_to(ROOT)}.")
    if missing := sorted(set(camera.only or ()).difference(camera.made)):
        sys.exit(f"The index lists pictures that nothing takes: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
