"""Stands in for Flet's own window, which cannot run here: it speaks the same socket protocol."""

import socket
import sys
import time

import msgpack

REGISTER = 1


def read_until(address, words):
    """Connect as a new window, and return all that the app sends until it has sent `words`."""
    page = {"route": "/", "width": 1180, "height": 820, "platform": "linux"}
    packet = b"\0" + msgpack.packb([REGISTER, {"session_id": "", "page_name": "", "page": page}])
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(60)
        deadline = time.monotonic() + 60
        while connection.connect_ex(str(address)):  # its file is there before the app listens
            assert time.monotonic() < deadline, f"nothing listens at {address}"
            time.sleep(0.05)
        connection.sendall(len(packet).to_bytes(4, "little") + packet)
        received = b""
        while words.encode() not in received:
            more = connection.recv(65536)
            assert more, received
            received += more
    return received


if __name__ == "__main__":
    read_until(sys.argv[1], "Your latest game")
    print("The home screen was drawn.")
