"""A Linux desktop of the test's own: a screen, a session bus and a power manager."""

import contextlib
import itertools
import shutil
import subprocess
import sys
import threading
import time

import pytest

needs_a_desktop = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, ("dbus-daemon", "Xvfb"))),
    reason="it needs Linux, dbus-daemon and Xvfb",
)

SCREEN = "org.freedesktop.ScreenSaver"
COMPUTER = "org.freedesktop.PowerManagement"
CONFIG = """<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class PowerManager:
    """Grants programs' requests to keep the `SCREEN` or the `COMPUTER` awake, and notes them."""

    def __init__(self):
        self._locks = {}  # each lock's service and program, by its cookie
        self._cookies = itertools.count(1)

    def holds(self, what, by):
        """Return whether a program with `by` in its name is keeping `what` awake."""
        locks = list(self._locks.values())  # a copy, since another thread changes them
        return any(service == what and by in program.lower() for service, program in locks)

    def expect(self, what, by, held=True):
        """Wait until that lock is held, or with `held=False` until it is released."""
        deadline = time.monotonic() + 30
        while self.holds(what, by) != held:
            assert time.monotonic() < deadline, self._locks
            time.sleep(0.05)

    def answer(self, connection):
        """Answer calls on the bus until it closes."""
        from jeepney import HeaderFields, MessageType, new_method_return

        with contextlib.suppress(OSError), connection:
            while message := connection.receive():
                if message.header.message_type != MessageType.method_call:
                    continue
                fields = message.header.fields
                result = ()
                if fields[HeaderFields.member] == "Inhibit":
                    cookie = next(self._cookies)
                    self._locks[cookie] = fields[HeaderFields.destination], message.body[0]
                    result = "u", (cookie,)
                elif fields[HeaderFields.member] == "UnInhibit":
                    self._locks.pop(message.body[0], None)
                connection.send(new_method_return(message, *result))


@contextlib.contextmanager
def _first_line_of(*command):
    """Run a program for the length of the block, and give the first line that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@contextlib.contextmanager
def desktop(folder, monkeypatch):
    """Give programs started from now on a desktop, and yield its `PowerManager`.

    The screen is needed because a headless browser asks the system for no lock.
    """
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    config = folder / "bus.conf"
    config.write_text(CONFIG, encoding="utf-8")
    with (
        _first_line_of("dbus-daemon", "--print-address", f"--config-file={config}") as bus,
        _first_line_of("Xvfb", "-displayfd", "1", "-nolisten", "tcp") as screen,
    ):
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus)
        monkeypatch.setenv("DISPLAY", f":{screen}")
        manager = PowerManager()
        connection = open_dbus_connection(bus)
        for name in (SCREEN, COMPUTER):
            connection.send_and_get_reply(message_bus.RequestName(name))
        threading.Thread(target=manager.answer, args=(connection,), daemon=True).start()
        yield manager
