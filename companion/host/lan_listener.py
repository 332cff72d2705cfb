"""Listening on the local network for as long as guests or tablets may come in, with no restart."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from companion.engine.errors import BadInput, Refused
from companion.host import address
from companion.ui.hosting import Invitation

_LOOK_SECONDS = 1  # between checks that the server's own listener is alive


def _has_died(server: asyncio.Server) -> bool:
    """Return whether a server's socket has been closed under it.

    On Windows, asyncio closes a listener for good when one accept fails (CPython 93821).
    """
    return any(listener.fileno() < 0 for listener in server.sockets)


class LanListener:
    """The extra sockets, one for each private network, by which other devices reach the server."""

    def __init__(self, host: str, port: int, fixed: bool) -> None:
        """The server already listens on the IP address `host`.

        `fixed` says that the user chose that address, in which case no socket is added.
        """
        self.port = port
        # Makes the protocol that answers a connection. The server puts its own here.
        self.answer: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self.own_address = address.from_here(host)  # by which this computer reaches the server
        self._host = host
        self._fixed = fixed
        self._networks: list[str] = []
        self._servers: dict[str, asyncio.Server] = {}
        self._needed_by: set[object] = set()
        self._opening = asyncio.Lock()

    def hosts(self) -> list[str]:
        """Return the addresses at which guests can reach the server."""
        return self._networks or [self.own_address]

    def is_local(self, host: str) -> bool:
        """Return whether only this computer can reach that address."""
        return host not in self._networks and address.is_loopback(host)

    def invitations(self, secret: str, code: str) -> list[Invitation]:
        """Return an invitation with this key or token for each of the server's addresses."""
        return [
            Invitation(
                address.typed(host, self.port),
                code,
                address.link(host, self.port, secret),
                self.is_local(host),
            )
            for host in self.hosts()
        ]

    async def open_for(self, user: object) -> None:
        """Listen on the network until this user, and every other, has called `close_for`.

        A user is whatever lets devices in: the guest list, or the access for tablets.
        """
        async with self._opening:
            was_user = user in self._needed_by
            self._needed_by.add(user)
            try:
                await self.open()
            except BaseException:
                if not was_user:
                    self.close_for(user)
                raise

    def close_for(self, user: object) -> None:
        self._needed_by.discard(user)
        if not self._needed_by:
            self.close()

    async def open(self) -> None:
        """Listen on each private network that the computer is on. Call again to follow a change."""
        if self._fixed and not address.is_everywhere(self._host):
            return
        networks = await asyncio.to_thread(address.network_addresses)
        if self._fixed:
            self._networks = networks
            return
        private_hosts = [host for host in networks if not address.is_public(host)]
        problem = None
        self._forget_dead_servers()
        for host in self._servers.keys() - private_hosts:
            self._servers.pop(host).close()
        for host in private_hosts - self._servers.keys():
            try:
                self._servers[host] = await self._serve(address.listen(host, self.port))
            except BadInput as error:
                problem = error
        self._networks = [host for host in private_hosts if host in self._servers]
        if problem and not self._networks:
            raise Refused(f"Companion could not be opened to the network. {problem}")

    async def keep_up(self, listener: socket.socket) -> None:
        """Replace the server's own listener whenever it dies, until this is cancelled.

        Without this, one failed accept on Windows would shut every device out until a restart.
        """
        replacement = None
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                if listener.fileno() < 0:
                    with suppress(BadInput):
                        listener = address.listen(self._host, self.port)
                        replacement = await self._serve(listener)
        finally:
            if replacement and not _has_died(replacement):
                replacement.close()

    async def _serve(self, listener: socket.socket) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(self.answer, sock=listener)

    def _forget_dead_servers(self) -> None:
        self._servers = {
            host: server for host, server in self._servers.items() if not _has_died(server)
        }

    def close(self) -> None:
        self._forget_dead_servers()
        for server in self._servers.values():
            server.close()
        self._servers = {}
        self._networks = []
