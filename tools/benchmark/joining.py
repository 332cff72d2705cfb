"""How soon a tap on one phone shows on the game master's tablet, another phone and a display."""

from statistics import median

from tests.support.browser.drive import PHONE, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join
from tools.benchmark.at_the_table import ROUNDS
from tools.benchmark.positions import TOWER_ORDER
from tools.benchmark.report import Baseline
from tools.benchmark.tapping import seen_by, timed_tap


def measure(report, chromium, url):
    """Report a hit on the phone that tapped, and on whichever other device showed it last."""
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
    on_the_phone = []
    on_the_last = []
    for _ in range(ROUNDS):
        for number in TOWER_ORDER:
            timed_tap(phone, f"tower-{number}")
            own_delay, *delays = seen_by(phone, f"creep-{number}", *others)
            assert min(delays) > 0, "a device changed before the tap"
            on_the_phone.append(own_delay)
            on_the_last.append(max(delays))
        seen_by(phone, "primary", *others)
    for tablet in (phone, *others):
        tablet.assert_healthy()
        tablet.context.close()
    own = Baseline("that", median(on_the_phone))
    report.row("a hit from a phone, with 4 devices joined", own.value, "ms")
    report.ratio("the same, on the last of the other three", median(on_the_last), "ms", own, most=3)
