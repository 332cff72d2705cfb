"""How soon a tap on one phone shows on the game master's tablet, another phone and a display."""

from statistics import median

from tests.support.browser.drive import PHONE, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join
from tools.benchmark.tapping import seen_by, timed_tap


def shared_hits(chromium, url, rounds, towers):
    """Median milliseconds on the phone that tapped, and on whichever other device was last."""
    master = Tablet(chromium).open(url)
    invitation = invite(master)
    phone = join(Tablet(chromium, PHONE), *invitation, "Defender")
    second = join(Tablet(chromium, PHONE), *invitation)
    display = join(Tablet(chromium, TELEVISION), *invitation, "Display")
    master.tap("Seat Device 2")
    master.tap("Defender")
    master.gone("reaches every game")
    master.tap("Close")
    others = master, second, display
    for tablet in (phone, *others):
        tablet.expect("creep-1", "health")
    phone.page.wait_for_timeout(2000)
    own, last = [], []
    for _ in range(rounds):
        for n in range(1, towers + 1):
            timed_tap(phone, f"tower-{n}")
            mine, *delays = seen_by(phone, f"creep-{n}", *others)
            own.append(mine)
            assert min(delays) > 0, "a device changed before the tap"
            last.append(max(delays))
        for _ in range(2):
            seen_by(phone, "primary", *others)
    for tablet in (phone, *others):
        tablet.assert_healthy()
        tablet.context.close()
    return median(own), median(last)
