"""Where the server listens, and the addresses that lead to it."""

import errno
import ipaddress
import os
import re
import socket

import ifaddr

from companion.engine.errors import BadInput

EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8602

# Adapters of virtual machines, containers and VPNs, as Windows, Linux and macOS name them.
_VIRTUAL = re.compile(
    r"virtual|vmware|vpn|wireguard|tailscale|zerotier|tunnel"
    r"|^(vboxnet|vmnet|virbr|docker|br-|bridge|veth|lx[cd]br|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)


class PortInUse(BadInput):
    """Another program listens on the port."""


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this address, or raise `BadInput` to say why none can."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if os.name != "nt":  # on Windows this would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(128)
    except (OSError, UnicodeError, TypeError) as error:
        listener.close()
        raise _why_not_listening(error, host, port) from None
    return listener


def _why_not_listening(error: Exception, host: str, port: int) -> BadInput:
    cause = str(error)
    if isinstance(error, OSError):
        if error.errno == errno.EADDRINUSE:
            other_port = port + 1 if port < 65535 else DEFAULT_PORT
            return PortInUse(
                f"Port {port} is in use by another program. Close that, or choose another port:"
                f" companion serve --port {other_port}"
            )
        cause = error.strerror or cause
    return BadInput(f"Cannot listen on {host}, port {port}: {cause}.")


def is_everywhere(host: str) -> bool:
    """Return whether listening on this address means listening on all of the computer's."""
    return host in (EVERYWHERE, "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_public(host: str) -> bool:
    return ipaddress.ip_address(host).is_global


def from_here(host: str) -> str:
    """Return the address by which this computer reaches a server that listens on `host`."""
    return {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)


def network_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, the likeliest home network first. Nothing is sent."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            if not isinstance(assigned.ip, str):  # ifaddr gives an IPv6 address as a tuple
                continue
            ip = ipaddress.IPv4Address(assigned.ip)
            if not (ip.is_loopback or ip.is_link_local):
                ranks[str(ip)] = _rank(ip, adapter.nice_name)
    return sorted(ranks, key=lambda host: ranks[host])


def _rank(ip: ipaddress.IPv4Address, adapter_name: str) -> tuple[int, ...]:
    """Return a sort key: the signs that this is not the home network, the strongest first."""
    is_virtual = _VIRTUAL.search(adapter_name) is not None
    # A router keeps .1 for itself, so a computer has it only on a network of its own making.
    ends_in_one = ip.packed[3] == 1
    has_unusual_prefix = ip.packed[0] != 192  # most home networks are 192.168.x.x
    return not ip.is_private, is_virtual, ends_in_one, has_unusual_prefix, int(ip)


def own_names() -> list[str]:
    """Return the host names by which other devices may know this computer."""
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]


def typed(host: str, port: int) -> str:
    """Return an address as it is typed into a browser, which wants IPv6 in brackets."""
    if ":" in host:
        return f"[{host}]:{port}"
    return f"{host}:{port}"


def link(host: str, port: int, key: str) -> str:
    """Return the link that lets a browser in with this key, or with an invitation's token."""
    return f"http://{typed(host, port)}/?join={key}"
