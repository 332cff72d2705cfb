"""Listening on the local network for as long as joining is open, with no restart."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from companion.engine.errors import BadInput, Refused
from companion.host import address

_LOOK_SECONDS = 1  # between checks that the server's own listener is alive


def _has_died(server: asyncio.Server) -> bool:
    """Return whether a server's socket has been closed under it.

    On Windows, asyncio closes a listener for good when one accept fails (CPython 93821).
    """
    return any(listener.fileno() < 0 for listener in server.sockets)


class LanListener:
    """The extra sockets, one for each private network, by which guests reach the server."""

    def __init__(self, host: str, port: int, fixed: bool) -> None:
        """The server already listens on `host`.

        `fixed` says that the user chose that address, in which case no socket is added.
        """
        self.port = port
        # Makes the protocol that answers a connection. The server puts its own here.
        self.answer: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self._host = host
        self._fixed = fixed
        self._networks: list[str] = []
        self._servers: dict[str, asyncio.Server] = {}

    def hosts(self) -> list[str]:
        """Return the addresses at which guests can reach the server."""
        return self._networks or [address.from_here(self._host)]

    def is_local(self, host: str) -> bool:
        """Return whether only this computer can reach that address."""
        return host not in self._networks and address.is_loopback(host)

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
            raise Refused(f"The game could not be opened to the network. {problem}")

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
