"""A real Flet session with no browser. It uses Flet's internals, and does no layout."""

import asyncio
import contextlib

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from companion.app.shell import open_device
from companion.ui import theme
from companion.ui.services import Services
from tests.support.controls import children


def words(node, spoken=False, signs=True):
    """Return the visible texts at or under `node`, in order, leaving out icons.

    With `spoken`, they are what a screen reader says. Without `signs`, the signs that show for a
    moment after an action are left out.
    """
    if getattr(node, "font_family", None) == theme.ART:
        return []
    if not signs and getattr(node, "identifier", None) == "sign":
        return []
    if spoken and isinstance(node, ft.Semantics) and node.label:
        return [node.label]
    texts = []
    if isinstance(node, ft.Text):
        said = node.semantics_label if spoken and node.semantics_label else node.value
        texts.append(said.replace("\xa0", " "))
    for child in children(node):
        if child.visible:
            texts += words(child, spoken=spoken, signs=signs)
    return texts


class Headless(Connection):
    """One device that shows the app. It stands in for the browser's end of the connection."""

    async def open(self, data_folder, route, size, **services):
        """Show the app at this route, on a screen of `size` (width, height), and return self."""
        self.loop = asyncio.get_running_loop()
        self._reading = asyncio.Event()
        self._reading.set()
        self.pubsubhub = PubSubHub(loop=self.loop)
        self.page_url = "ws://127.0.0.1"
        self.session = Session(self)
        self.page = self.session.page
        # A page holds its session weakly. It must last, as on a server, though a test drops `self`.
        self.page.data = self
        _context_page.set(self.page)
        self.session.apply_page_patch(
            {"web": True, "route": route, "width": size[0], "height": size[1]}
        )
        self._pack(self.session.get_page_patch())
        self.device = await open_device(self.page, Services(data_folder, "memory", **services))
        await self.settle()
        return self

    async def close(self):
        """Go away for good, as a closed tab does."""
        await self.session.disconnect(0)
        await self.session.dispatch_event(self.page._i, "close", None)

    async def reconnect(self):
        """Connect again to the same session, as a browser does after losing the network."""
        self._pack(self.page)
        await self.session.connect(self)
        await self.settle()

    def _pack(self, body):
        """Encode a message, which also records what Flet's next comparison starts from."""
        msgpack.packb(body, default=configure_encode_object_for_msgpack(ft.BaseControl))

    def send_message(self, message):
        """Take a message from Flet, and answer it if it calls a method of the browser."""
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        self._pack(message.body)
        if message.action == MessageAction.INVOKE_METHOD:
            self._answering = asyncio.create_task(self._answer(message.body))

    @contextlib.contextmanager
    def behind(self):
        """Have the browser read nothing meanwhile, so that it taps on the old picture."""
        self._reading.clear()
        yield
        self._reading.set()

    async def _answer(self, call):
        await self._reading.wait()
        self.session.handle_invoke_method_results(call.control_id, call.call_id, True, None)
        if call.name == "push_route":
            await self._arrive(call.args["route"])

    async def _arrive(self, route):
        self.session.apply_page_patch({"route": route})
        await self.session.dispatch_event(self.page._i, "route_change", {"route": route})

    async def browse_to(self, route):
        """Change the address from the browser's side, as its Back button does."""
        await self._arrive(route)
        await self.settle()

    async def key(self, key):
        """Press a key, with no modifier."""
        modifiers = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
        await self.session.dispatch_event(self.page._i, "keyboard_event", {"key": key, **modifiers})
        await self.settle()

    def buttons(self, node=None):
        """Yield the buttons that a finger can reach, on the whole screen or under `node`."""
        node = node or self.page.controls[0]
        is_covered = getattr(node, "exclude_semantics", False)
        if not node.visible or node.disabled or is_covered:
            return
        if getattr(node, "on_click", None):
            yield node
        for child in children(node):
            yield from self.buttons(child)

    def name(self, button):
        """Return what a screen reader calls the button."""
        return button.parent.label or " ".join(words(button, spoken=True))

    def find(self, beginning):
        """Return the button with the shortest name that begins so."""
        buttons = list(self.buttons())
        matching = [button for button in buttons if self.name(button).startswith(beginning)]
        assert matching, f"no button {beginning!r} among {[self.name(b) for b in buttons]}"
        return min(matching, key=lambda button: len(self.name(button)))

    async def tap(self, beginning):
        """Click the button that `find` gives, once the screen has settled."""
        await self.settle()
        await self.click(self.find(beginning))

    async def click(self, control):
        """Click a control, which must still be on the screen, and let the app answer."""
        assert self.session.index[control._i] is control
        await self.session.dispatch_event(control._i, "click", None)
        await self.settle()

    async def hold(self, control):
        """Press a control for long. As in Flutter, that is a tap unless the control takes holds."""
        event = "long_press" if control.on_long_press else "click"
        await self.session.dispatch_event(control._i, event, None)
        await self.settle()

    async def settle(self):
        """Wait until nothing is left to run, or something is plainly running for long."""
        for _ in range(200):
            await asyncio.sleep(0)
            if not self.loop._ready:
                return
