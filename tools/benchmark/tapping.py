"""Times a tap to the last change in the accessibility tree, which comes before the picture."""

# The buttons that rested wake a third of a second later. That change is no part of the answer.
_WATCH = """() => {
    const {traffic} = window, before = traffic.asked;
    window.watcher?.disconnect();
    window.changedAt = 0;
    window.watcher = new MutationObserver(() => {
        const woken = traffic.asked - before > traffic.resting;  // a rest has ended
        if (!woken || !changedAt) changedAt = performance.timeOrigin + performance.now();
    });
    watcher.observe(document.querySelector('flt-semantics-host'),
        {subtree: true, childList: true, characterData: true, attributes: true});
}"""
_TAP = """identifier => {
    const part = document.querySelector(`[flt-semantics-identifier="${identifier}"]`);
    const target = part.matches('[flt-tappable]') ? part : part.querySelector('[flt-tappable]');
    const at = performance.timeOrigin + performance.now();
    target.click();
    return at;
}"""


def seen_by(tablet, identifier, *others):
    """Tap, and return the milliseconds until `tablet` and each other shows it, on one clock."""
    everyone = tablet, *others
    for device in everyone:
        device.rest()
        device.page.evaluate(_WATCH)
    tapped = tablet.page.evaluate(_TAP, identifier)
    tablet.page.wait_for_timeout(700)  # for ripples and drawing to end, as between a person's taps
    for device in everyone:
        device.page.wait_for_function("() => changedAt")
        device.rest()
    return [device.page.evaluate("changedAt") - tapped for device in everyone]


def timed_tap(tablet, identifier):
    """Tap, and return the milliseconds until the tablet shows it."""
    return seen_by(tablet, identifier)[0]
