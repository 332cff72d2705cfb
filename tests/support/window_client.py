"""Stands in for Flet's own window, which cannot run here: it speaks the same socket protocol."""

import socket
import sys

import msgpack

REGISTER = 1


def read_until(address, words):
    """Connects as a new window, and waits until the app has sent `words` to be drawn."""
    page = {"route": "/", "width": 1180, "height": 820, "platform": "linux"}
    packet = b"\0" + msgpack.packb([REGISTER, {"session_id": "", "page_name": "", "page": page}])
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(60)
        line.connect(str(address))
        line.sendall(len(packet).to_bytes(4, "little") + packet)
        heard = b""
        while words.encode() not in heard:
            more = line.recv(65536)
            assert more, heard
            heard += more
    return heard


if __name__ == "__main__":
    read_until(sys.argv[1], "Your latest game")
    print("The home screen was drawn.")
