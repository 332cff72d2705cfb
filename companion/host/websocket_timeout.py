"""One device's websocket, given up on when it stops taking what is sent.

After a send that fails or never ends, Flet does not mark the session as disconnected. It would
queue that device's updates for ever, and the device could not resume it.
"""

import asyncio

from starlette.types import Message, Receive, Send
from starlette.websockets import WebSocketDisconnect

PATIENCE_SECONDS = 30


class TimedWebSocket:
    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._dead = False
        self.ended = asyncio.Event()  # set once the app has let go of it
        self._listening: asyncio.Timeout | None = None

    async def receive(self) -> Message:
        try:
            if not self._dead:
                async with asyncio.timeout(None) as self._listening:
                    return await self._receive()
        except TimeoutError:
            pass
        finally:
            self._listening = None
        return {"type": "websocket.disconnect", "code": 1006}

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
        if self._listening and not self._listening.expired():
            self._listening.reschedule(0)
