"""A real Flet session with no browser. It uses Flet's internals, and does no layout."""

import asyncio
import contextlib
import dataclasses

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


def words(node, spoken=False, signs=True):
    if getattr(node, "font_family", None) == theme.ART:
        return []
    if not signs and getattr(node, "identifier", None) == "sign":
        return []
    if spoken and isinstance(node, ft.Semantics) and node.label:
        return [node.label]
    own = [(spoken and node.semantics_label) or node.value] if isinstance(node, ft.Text) else []
    children = (getattr(node, "content", None), *getattr(node, "controls", ()))
    return own + [word for c in children if c and c.visible for word in words(c, spoken, signs)]


class Headless(Connection):
    async def open(self, data_folder, route, size, **services):
        self.loop = asyncio.get_running_loop()
        self._reading = asyncio.Event()
        self._reading.set()
        self.pubsubhub = PubSubHub(loop=self.loop)
        self.page_url = "ws://127.0.0.1"
        self.session = Session(self)
        self.page = self.session.page
        _context_page.set(self.page)
        self.session.apply_page_patch(
            {"web": True, "route": route, "width": size[0], "height": size[1]}
        )
        self._pack(self.session.get_page_patch())
        self.device = await open_device(self.page, Services(data_folder, "memory", **services))
        await self.settle()
        return self

    async def close(self):
        await self.session.disconnect(0)
        await self.session.dispatch_event(self.page._i, "close", None)

    async def reconnect(self):
        self._pack(self.page)
        await self.session.connect(self)
        await self.settle()

    def _pack(self, body):  # encoding also records what the next comparison starts from
        msgpack.packb(body, default=configure_encode_object_for_msgpack(ft.BaseControl))

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        self._pack(message.body)
        if message.action == MessageAction.INVOKE_METHOD:
            self._answering = asyncio.create_task(self._answer(message.body))

    @contextlib.contextmanager
    def behind(self):
        """Meanwhile the browser reads nothing, so its taps are made on the old picture."""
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
        """As the browser's Back does."""
        await self._arrive(route)
        await self.settle()

    async def key(self, key):
        held = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
        await self.session.dispatch_event(self.page._i, "keyboard_event", {"key": key, **held})
        await self.settle()

    def buttons(self, node=None):
        """Those that a finger can reach."""
        node = node or self.page.controls[0]
        if not node.visible or node.disabled or getattr(node, "exclude_semantics", False):
            return
        if getattr(node, "on_click", None):
            yield node
        for child in (getattr(node, "content", None), *getattr(node, "controls", ())):
            if dataclasses.is_dataclass(child):
                yield from self.buttons(child)

    def name(self, button):
        return button.parent.label or " ".join(words(button, spoken=True))

    def find(self, beginning):
        names = {id(button): self.name(button) for button in self.buttons()}
        found = [button for button in self.buttons() if names[id(button)].startswith(beginning)]
        assert found, f"no button {beginning!r} among {list(names.values())}"
        return min(found, key=lambda button: len(names[id(button)]))

    async def tap(self, beginning):
        await self.settle()
        await self.click(self.find(beginning))

    async def click(self, control):
        assert self.session.index[control._i] is control
        await self.session.dispatch_event(control._i, "click", None)
        await self.settle()

    async def settle(self):
        """Until nothing is left to run, or something is plainly running for a long time."""
        for _ in range(200):
            await asyncio.sleep(0)
            if not self.loop._ready:
                return
