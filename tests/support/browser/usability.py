"""Whether a finger and a screen reader can use what is on the screen."""

from itertools import combinations

# Buttons that scrolling has not cut short, with those that lie inside another marked.
BUTTONS = """() => [...document.querySelectorAll('flt-semantics[role=button]')].map(e => {
    const r = e.getBoundingClientRect();
    const list = e.parentElement.closest('[role=group][style*="scroll"]');
    const scroller = list?.getBoundingClientRect();
    // The checklist scrolls itself to its newest order, which leaves the page's scrollTop at 0.
    const orders = e.parentElement.closest('[flt-semantics-identifier=orders]');
    const top = orders?.getBoundingClientRect().top;
    const passed = orders?.querySelector('[role=button]') != e;
    const above = !!orders && (r.top < top - 1 || (passed && r.top < top + 1));
    return {name: (e.getAttribute('aria-label') || e.textContent).trim(), x: r.x, y: r.y,
        w: r.width, h: r.height, inner: !!e.parentElement.closest('[role=button]'),
        primary: e.getAttribute('flt-semantics-identifier') == 'primary',
        cut: above || !!scroller && (r.bottom >= scroller.bottom - 1 || r.right > scroller.right + 1
            || (r.top <= scroller.top + 1 && list.scrollTop > 0))};
}).filter(b => !b.cut)"""


def _between_its_keys(tile, buttons):
    """A counter's minus and plus lie on its two ends. What they leave must do for a finger."""
    keys = [
        b
        for b in buttons
        if b is not tile
        and not b["inner"]
        and b["name"].startswith(("Lower ", "Raise "))
        and tile["x"] <= b["x"] <= tile["x"] + tile["w"] - b["w"]
        and tile["y"] <= b["y"] <= tile["y"] + tile["h"] - b["h"]
    ]
    if len(keys) != 2:
        return tile
    minus, plus = sorted(keys, key=lambda b: b["x"])
    left = minus["x"] + minus["w"]
    return tile | {"x": left, "w": plus["x"] - left}


def assert_usable(ui):
    width, height = ui.page.viewport_size.values()
    buttons = ui.page.evaluate(BUTTONS)
    assert buttons
    buttons = [_between_its_keys(b, buttons) for b in buttons]
    for b in buttons:
        assert b["name"] and min(b["w"], b["h"]) >= 47.9, b
        assert 0 <= b["x"] <= width - b["w"] + 0.5 and 0 <= b["y"] <= height - b["h"] + 0.5, b
    for a, b in combinations([b for b in buttons if not b["inner"]], 2):
        across = min(a["x"] + a["w"], b["x"] + b["w"]) - max(a["x"], b["x"])
        down = min(a["y"] + a["h"], b["y"] + b["h"]) - max(a["y"], b["y"])
        assert min(across, down) < 0.5, (a, b)
