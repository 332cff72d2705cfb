"""A real server, over loopback."""

import gzip
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from zipfile import ZipFile

import msgpack
import pytest
from flet.messaging.protocol import MessageAction
from websockets.sync.client import connect

from companion.host import server as host
from tests.support import server_on_loopback as on_loopback
from tests.support.browser.drive import ROOT, Server

pytestmark = pytest.mark.slow

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module", params=[(), ("--lan",)], ids=["loopback", "lan"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, *request.param) as running:
        yield running


def get(server, path, headers=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", path, headers={k: v for k, v in (headers or {}).items() if v})
    reply = connection.getresponse()
    reply.body = reply.read()
    connection.close()
    return reply


def joined(server):
    """Return the headers of a browser that has come in with the owner's key."""
    cookie = get(server, f"/?join={server.key}").headers["Set-Cookie"].partition(";")[0]
    return {"Cookie": cookie, "Origin": f"http://127.0.0.1:{server.port}"}


def serve(folder, *options):
    command = [
        sys.executable,
        "-m",
        "companion",
        "serve",
        "--no-browser",
        "--data",
        folder,
        *options,
    ]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, timeout=60)


def test_the_key_becomes_a_cookie_and_leaves_the_address(server):
    reply = get(server, f"/game/abc?join={server.key}")
    assert (reply.status, reply.headers["Location"]) == (303, "/game/abc")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert get(server, f"//other.example?join={server.key}").headers["Location"] == "/other.example"


@pytest.mark.parametrize(("path", "extra", "welcome"), [("/", {}, 200), ("/ws", UPGRADE, 101)])
@pytest.mark.parametrize(
    "fault",
    [
        {"Cookie": None},
        {"Cookie": "companion=wrong"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "other.example", "Origin": None},
        {"Host": "[", "Origin": None},
    ],
    ids=str,
)
def test_pages_and_the_websocket_refuse_strangers(server, path, extra, welcome, fault):
    good = {**joined(server), **extra}
    assert get(server, path, good).status == welcome
    assert get(server, path, {**good, **fault}).status == 403


@pytest.mark.parametrize("key", ["", "wrong", "%C3%A9"])
def test_a_wrong_key_is_refused(server, key):
    reply = get(server, f"/?join={key}")
    assert (reply.status, reply.headers["Set-Cookie"]) == (403, None)


def test_files_are_compressed_cached_and_fenced_in(server):
    headers = {**joined(server), "Accept-Encoding": "gzip"}
    reply = get(server, "/flutter_bootstrap.js", headers)
    assert b"flutter" in gzip.decompress(reply.body)
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert reply.headers["Access-Control-Allow-Origin"] is None
    cached = {**headers, "If-None-Match": reply.headers["ETag"]}
    assert get(server, "/flutter_bootstrap.js", cached).status == 304


def test_a_second_copy_says_where_the_first_is(server):
    second = serve(server.folder)
    assert (second.returncode, second.stdout) == (2, "")
    assert "already running" in second.stderr and server.link in second.stderr


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        refused = serve(tmp_path, "--port", str(port))
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert f"Port {port} is in use" in refused.stderr


def test_the_port_and_key_are_remembered_after_a_crash(tmp_path):
    with Server(tmp_path) as server:
        link = server.link
        headers = joined(server)
        server.kill()
        server.start()
        assert (server.link, get(server, "/", headers).status) == (link, 200)


@pytest.mark.parametrize(("lan", "bound"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_what_serve_listens_on_prints_and_opens(tmp_path, monkeypatch, capsys, lan, bound):
    listening = []
    opened = []

    async def no_uvicorn(_server, _listener):
        pass

    def listen(asked, port):
        listening.append(asked)
        return on_loopback.listen(asked, port)

    monkeypatch.setattr(host, "run_until_stopped", no_uvicorn)
    monkeypatch.setattr(host.address, "listen", listen)
    monkeypatch.setattr(host, "show_in_browser", opened.append)
    monkeypatch.setattr(host.address, "network_addresses", lambda: ["127.0.0.7"])
    monkeypatch.setattr(host.segno.QRCode, "terminal", lambda code, **_: print(code.matrix))
    host.serve(port=0, host=None, lan=lan, open_browser=True, folder=tmp_path)
    printed = capsys.readouterr().out
    (link,) = opened
    assert listening == [bound]
    assert printed.index(link) == printed.index("http://")  # it is the first link that is printed
    code = host.segno.make(link.replace("127.0.0.1", "127.0.0.7"), micro=False)
    assert (str(code.matrix) in printed) == lan


def test_a_huge_header_is_cut_off_before_it_ends(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: " + b"a" * 66_000)
        assert connection.recv(12) == b"HTTP/1.1 400"


@pytest.mark.skipif(sys.platform == "win32", reason="there a process is ended with no warning")
def test_stopping_writes_again_what_has_gone(tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "data")
    with Server(folder) as server:
        get(server, "/")
        library = (folder / "library.json").read_bytes()  # as opening it has migrated it
        assert b"My hive" in library
        shutil.rmtree(folder)
    assert (folder / "library.json").read_bytes() == library
    assert (folder / "host.json").exists()


def test_a_file_of_17_mb_leaves_the_connection_open(server):
    headers = joined(server)
    address = f"ws://127.0.0.1:{server.port}/ws"
    with connect(address, additional_headers=headers, proxy=None) as websocket:
        websocket.send(b"\xff" * 17 * 2**20)  # a kind of packet that Flet passes over
        assert websocket.ping().wait(20)
        assert websocket.close_code is None


def test_an_answer_that_was_meant_for_the_server_before_a_restart_does_no_harm(server):
    page = {"route": "/", "width": 1180, "height": 820, "platform": "linux"}
    messages = [
        [MessageAction.REGISTER_CLIENT.value, {"session_id": "old", "page_name": "", "page": page}],
        [
            MessageAction.INVOKE_METHOD.value,
            {"control_id": 10**6, "call_id": "old", "result": None, "error": None},
        ],
    ]
    address = f"ws://127.0.0.1:{server.port}/ws"
    with connect(address, additional_headers=joined(server), proxy=None) as websocket:
        for message in messages:
            websocket.send(b"\0" + msgpack.packb(message))
        while b"Play Point-Buy" not in websocket.recv(timeout=60):
            pass
    assert "is not registered" not in server.log


def test_a_photo_goes_only_to_an_admitted_device_which_may_keep_it(tmp_path):
    with ZipFile(ROOT / "tests/fixtures/photos-1/Box.companion") as shared:
        shared.extractall(tmp_path)
    (photo,) = tmp_path.glob("photos/*")
    with Server(tmp_path) as server:
        stranger = get(server, f"/photos/{photo.name}")
        assert photo.read_bytes() not in stranger.body and stranger.status != 200
        reply = get(server, f"/photos/{photo.name}", joined(server))
        assert (reply.body, reply.headers["Content-Type"]) == (photo.read_bytes(), "image/jpeg")
        assert reply.headers["Cache-Control"] == "private, max-age=31536000, immutable"
        missing = get(server, f"/photos/{'0' * 32}.jpg", joined(server))
        assert (missing.status, missing.headers["Cache-Control"]) == (404, None)
