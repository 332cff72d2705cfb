"""Several browsers at one game, on loopback."""

import contextlib
import socket
import threading

from tests.support.browser.drive import PHONE, by_name

TELEVISION = (1280, 720)

_TAP = """part => {
    const target = part.matches('[flt-tappable]') ? part : part.querySelector('[flt-tappable]');
    target.click();
}"""


def invite(master):
    """Open the invitation, and return its address and code."""
    master.tap("Menu")
    master.tap("Invite a device")
    return master.says("address"), master.says("code")


def type_code(tablet, address, code):
    """Open the invitation's address as on a local network, and send the code."""
    tablet.page.goto(f"http://{by_name(address)}/")
    assert not tablet.page.evaluate("isSecureContext")
    tablet.page.get_by_label("Type the code").fill(code)
    tablet.page.get_by_role("button", name="Join").click()


def join(tablet, address, code, seat=None):
    """Join the game and take the seat whose name begins so, if given. Return the device."""
    type_code(tablet, address, code)
    tablet.enable_semantics().see("Choose your seat")
    if seat:
        tablet.tap_start(seat)
    return tablet


def tap_together(*taps):
    """Have each (device, identifier) tap that part before any has heard of another's tap."""
    for tablet, identifier in taps:
        tablet.part(identifier).wait_for()
        tablet.rest()
    for tablet, identifier in taps:
        tablet.page.evaluate("traffic.holdMessages()")
        with tablet.sending("click"):
            tablet.part(identifier).evaluate(_TAP)
    first_tablet, _ = taps[0]
    instant = first_tablet.page.evaluate("Date.now()") + 200  # so that the app gets them together
    for tablet, _ in taps:
        tablet.page.evaluate("instant => traffic.sendMessagesAt(instant)", instant)
    for tablet, _ in taps:
        tablet.rest()


@contextlib.contextmanager
def stalled(tablet, wifi):
    """Hold up the device's messages, in both directions, for the length of the block."""
    tablet.rest()
    wifi.stall()
    tablet.gets_echoes = False
    yield
    tablet.gets_echoes = True
    wifi.mend()
    tablet.rest()


def user_agent(size):
    """Return an iPhone's user agent for the size of a phone, and otherwise a television's."""
    kind = "iPhone; CPU OS" if size == PHONE else "SMART-TV; Linux"
    return f"Mozilla/5.0 ({kind}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130 Safari/537.36"


class Relay:
    """One device's Wi-Fi, which a test can cut or stall."""

    def __init__(self, address):
        host, port = address.rsplit(":", 1)
        self._target = (host, int(port))
        self._open = []  # for each connection, the device's socket and then the server's
        self.is_up = True
        self._changing = threading.Lock()  # or a connection that is being made could outlive a cut
        self._flowing = threading.Event()
        self._flowing.set()
        self._lost = set()  # sockets that are left open although their other half has ended
        self._listener = socket.create_server((host, 0))
        self.address = f"{host}:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """End every connection, and refuse new ones until `mend`."""
        with self._changing:
            self.is_up = False
        while self._open:
            self._end(self._open.pop())

    def stall(self):
        """Hold up the websocket's messages until `mend`, telling neither end."""
        self._flowing.clear()

    def lose(self):
        """End every connection for the server, while the device hears nothing on them, ever."""
        with self._changing:
            self.is_up = False
        self._lost.update(self._open[::2])
        self.cut()

    def mend(self):
        self.is_up = True
        self._flowing.set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        lost = self._lost
        self._lost = set()
        self.cut()
        self._end(self._listener, *lost)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                with self._changing:
                    self._pass_on(near)

    def _pass_on(self, near):
        """Join a device's new connection to the server, or end it if that cannot be reached."""
        try:
            if not self.is_up:
                raise ConnectionError
            far = socket.create_connection(self._target)
        except OSError:
            self._end(near)
            return
        self._open += [near, far]
        is_websocket = threading.Event()
        for ends in ((near, far, is_websocket), (far, near, is_websocket)):
            threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, is_websocket):
        """Pass on what arrives in one direction, until either socket ends."""
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"GET /ws"):
                    is_websocket.set()
                if is_websocket.is_set():
                    self._flowing.wait()
                sink.sendall(data)
        self._end(source, sink)

    def _end(self, *sockets):
        for ending in set(sockets) - self._lost:
            with contextlib.suppress(OSError):
                ending.shutdown(socket.SHUT_RDWR)
            ending.close()
