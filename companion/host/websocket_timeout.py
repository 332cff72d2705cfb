"""One device's websocket, given up on when it stops taking what is sent.

After a send that fails or never ends, Flet does not mark the session as disconnected. It would
queue that device's updates for ever, and the device could not resume it.
"""

import asyncio

from starlette.types import Message, Receive, Send
from starlette.websockets import WebSocketDisconnect

PATIENCE_SECONDS = 30  # how long one send may take before the device counts as gone
_ABNORMAL_CLOSURE = 1006  # a websocket's closing code


class TimedWebSocket:
    """An ASGI `receive` and `send` that report a disconnection once a send has failed."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        self._dead = False
        self.ended = asyncio.Event()  # set once the app has let go of it
        # A wait to receive has no deadline until `give_up` sets one, which ends it at once.
        self._receive_deadline: asyncio.Timeout | None = None

    async def receive(self) -> Message:
        """Return the next message, or a disconnection if the device has been given up on."""
        try:
            if not self._dead:
                async with asyncio.timeout(None) as self._receive_deadline:
                    return await self._receive()
        except TimeoutError:
            pass
        finally:
            self._receive_deadline = None
        return {"type": "websocket.disconnect", "code": _ABNORMAL_CLOSURE}

    async def send(self, message: Message) -> None:
        if self._dead:
            return
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._send(message)
        except (OSError, RuntimeError, WebSocketDisconnect):  # a timeout is an OSError
            self.give_up()

    def give_up(self) -> None:
        """Tell the app that the device has gone."""
        self._dead = True
        if self._receive_deadline and not self._receive_deadline.expired():
            self._receive_deadline.reschedule(0)
