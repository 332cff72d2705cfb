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


def _is_key_on(tile, button):
    """Return whether the button is a counter's minus or plus, lying on this tile."""
    if button is tile or button["inner"]:
        return False
    is_key = button["name"].startswith(("Lower ", "Raise "))
    fits_across = tile["x"] <= button["x"] <= tile["x"] + tile["w"] - button["w"]
    fits_down = tile["y"] <= button["y"] <= tile["y"] + tile["h"] - button["h"]
    return is_key and fits_across and fits_down


def _between_its_keys(tile, buttons):
    """Return what a counter's minus and plus leave of its tile, or any other button as it is."""
    keys = [button for button in buttons if _is_key_on(tile, button)]
    if len(keys) != 2:
        return tile
    minus, plus = sorted(keys, key=lambda key: key["x"])
    left = minus["x"] + minus["w"]
    return tile | {"x": left, "w": plus["x"] - left}


def _overlap(first, second):
    """Return by how many pixels two buttons overlap, the lesser of across and down."""
    right = min(first["x"] + first["w"], second["x"] + second["w"])
    bottom = min(first["y"] + first["h"], second["y"] + second["h"])
    across = right - max(first["x"], second["x"])
    down = bottom - max(first["y"], second["y"])
    return min(across, down)


def assert_usable(ui):
    """Assert that every button has a name, fits a finger, is on screen and overlaps no other."""
    width, height = ui.page.viewport_size.values()
    ui.rest()
    buttons = ui.page.evaluate(BUTTONS)
    assert buttons
    buttons = [_between_its_keys(button, buttons) for button in buttons]
    for button in buttons:
        assert button["name"], button
        assert min(button["w"], button["h"]) >= 47.9, button
        assert 0 <= button["x"] <= width - button["w"] + 0.5, button
        assert 0 <= button["y"] <= height - button["h"] + 0.5, button
    outer = [button for button in buttons if not button["inner"]]
    for first, second in combinations(outer, 2):
        assert _overlap(first, second) < 0.5, (first, second)
