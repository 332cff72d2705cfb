"""How soon a tap on one phone shows on the game master's tablet, another phone and a display."""

from statistics import median

from tests.support.browser.drive import PHONE, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join

# All four pages are on one machine, so they share a clock.
WATCH = """() => {
    const note = name => () => { window[name] = performance.timeOrigin + performance.now(); };
    new MutationObserver(note('changedAt')).observe(document.querySelector('flt-semantics-host'),
        {subtree: true, childList: true, characterData: true, attributes: true});
    addEventListener('click', note('tappedAt'), true);
}"""


def shared_hits(chromium, url, timed_tap, rounds, towers):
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
        tablet.page.evaluate(WATCH)
    phone.page.wait_for_timeout(2000)
    own, last = [], []
    for _ in range(rounds):
        for n in range(1, towers + 1):
            timed_tap(phone, f"tower-{n}")
            own.append(timed_tap(phone, f"creep-{n}"))
            tapped = phone.page.evaluate("tappedAt")
            delays = [tablet.page.evaluate("changedAt") - tapped for tablet in others]
            assert min(delays) > 0, "a device did not show the hit"
            last.append(max(delays))
        for _ in range(2):
            timed_tap(phone, "primary")
        phone.page.wait_for_timeout(1000)  # the others' primary buttons rest, and then redraw
    for tablet in (phone, *others):
        tablet.assert_healthy()
        tablet.context.close()
    return median(own), median(last)
