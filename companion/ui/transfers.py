"""Files on their way between the app and a browser's page.

Flet would send a file as one message. A large one crashes the page, or holds up the websocket's
pings until the connection drops, and one that is sent on a dead socket is lost. So Flet carries
only a ticket. The file goes by a plain request (host/transfers.py and app/assets/transfers.js), or
in the stand-alone app by a message to the worker (standalone/web/page.js).
"""

import asyncio
import secrets

import flet as ft

TICKET = b"\0ticket "  # and then the ticket, in place of a file's contents

_KEPT_SECONDS = 600
_IN_SESSION = "transfers"  # the key in a page's session store


class Transfers:
    """The files that are waiting to be collected, by ticket."""

    def __init__(self) -> None:
        # None is a file that has been collected, so that a page can learn that it arrived.
        self.files: dict[str, bytes | None] = {}

    def keep(self, ticket: str, data: bytes) -> None:
        """Keep a file until it is collected, or for ten minutes. A second copy is ignored."""
        if ticket not in self.files:
            self.files[ticket] = data
            asyncio.get_running_loop().call_later(_KEPT_SECONDS, self.files.pop, ticket)

    def collect(self, ticket: str) -> bytes | None:
        """Return a file the first time that it is asked for, and None after that."""
        data = self.files.get(ticket)
        if data is not None:
            self.files[ticket] = None
        return data

    def use_for(self, page: ft.Page) -> None:
        """Have this page's files travel by ticket."""
        page.session.store.set(_IN_SESSION, self)


def outgoing(data: bytes) -> bytes:
    """Return what to give Flet for a download: a ticket in a browser, or in a window the file."""
    transfers: Transfers | None = ft.context.page.session.store.get(_IN_SESSION)
    if transfers is None:
        return data
    ticket = secrets.token_hex(16)
    transfers.keep(ticket, data)
    return TICKET + ticket.encode()


def incoming(picked: bytes) -> bytes | None:
    """Return the contents of a picked file, given the bytes that Flet has for it.

    Those may be a ticket. Return None if its file is not waiting, as when it has been collected.
    """
    transfers: Transfers | None = ft.context.page.session.store.get(_IN_SESSION)
    if transfers is None or not picked.startswith(TICKET):
        return picked
    return transfers.collect(picked.removeprefix(TICKET).decode())
