"""What Windows, macOS and `flet build` do differently, simulated."""

import asyncio
import contextlib
import mimetypes
import threading
import tomllib
from types import SimpleNamespace

import ifaddr
import pytest
import wakepy
from packaging.requirements import Requirement

from companion.host import address, awake
from companion.host.web import web_app
from companion.ui.services import Services
from tests.support.browser.drive import ROOT
from tests.support.host_and_guests import evening, tablets_of
from tests.support.point_buy import fight

HOST_ONLY = {"flet-web", "filelock", "ifaddr", "platformdirs", "segno", "typer", "wakepy"}


@pytest.mark.parametrize(
    "adapters",
    [
        {"Intel(R) Wi-Fi 6": "192.168.86.20", "VirtualBox Host-Only Adapter": "192.168.56.1"},
        {"Realtek PCIe GbE": "10.0.0.5", "Ethernet 2": "192.168.56.1"},
        {"Wi-Fi": "172.20.10.2", "Hyper-V Virtual Ethernet Adapter": "172.17.32.7"},
        {"en0": "10.0.0.5", "utun3": "10.0.0.2", "bridge100": "192.168.64.1", "x": "100.64.0.9"},
        {"wlan0": "192.168.1.9", "eth0": "192.168.1.10", "eth1": "10.1.1.4"},
    ],
    ids=str,
)
def test_the_home_network_comes_first(monkeypatch, adapters):
    every = {"lo": "127.0.0.1", "unplugged": "169.254.3.3", **dict(reversed(adapters.items()))}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in every.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert address.network_addresses() == list(adapters.values())


@pytest.mark.parametrize("system", ["Android", "iOS", "Pyodide", "Windows", "Darwin", "Linux"])
def test_a_mobile_build_leaves_out_what_only_a_host_needs(system):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    building = {"platform_system": system, "sys_platform": "darwin"}
    asked = map(Requirement, project["dependencies"])
    installed = {
        needed.name for needed in asked if not needed.marker or needed.marker.evaluate(building)
    }
    assert installed & HOST_ONLY == (
        HOST_ONLY if system in ("Windows", "Darwin", "Linux") else set()
    )
    assert "flet" in installed


async def test_the_registry_does_not_decide_what_a_script_is():
    for extension in (".js", ".mjs", ".wasm", ".html"):
        mimetypes.add_type("text/plain", extension)  # as reading the registry does
    data_folder, _, guest_list = await evening(fight([], [""]).opening)
    app = web_app(Services(data_folder, ""), tablets_of(guest_list, "key"), guest_list, [], print)
    sent = []

    async def send(message):
        sent.append(message)

    async def get(path, query=b"", *headers):
        sent.clear()
        scope = {"type": "http", "method": "HEAD", "path": path, "query_string": query}
        scope["server"] = ("127.0.0.1", 8602)
        headers = [(b"host", b"localhost"), *headers]
        await app({**scope, "root_path": "", "headers": headers}, asyncio.Event().wait, send)
        return dict(sent[0]["headers"])

    cookie = b"cookie", (await get("/", b"join=key"))[b"set-cookie"].partition(b";")[0]
    for path, expected in {
        "/": b"text/html",
        "/flutter_bootstrap.js": b"text/javascript",
        "/main.dart.mjs": b"text/javascript",
        "/main.dart.wasm": b"application/wasm",
    }.items():
        assert (await get(path, b"", cookie))[b"content-type"].startswith(expected)


async def test_the_computer_is_held_awake_only_while_it_is_wanted(monkeypatch):
    held = threading.Event()
    let_go = threading.Event()
    playing = []

    @contextlib.contextmanager
    def running(**_):
        held.set()
        yield
        let_go.set()

    monkeypatch.setattr(wakepy, "keep", SimpleNamespace(running=running))
    monkeypatch.setattr(awake, "_LOOK_SECONDS", 0.001)
    staying = asyncio.create_task(awake.stay_awake(lambda: bool(playing)))
    for end in (playing.clear, staying.cancel):
        await asyncio.sleep(0.02)
        assert not held.is_set()
        playing.append("a tablet")
        assert await asyncio.to_thread(held.wait, 20) and not let_go.is_set()
        end()
        assert await asyncio.to_thread(let_go.wait, 20)
        held.clear()
        let_go.clear()


def test_a_computer_that_will_not_stay_awake_says_so(monkeypatch, capsys):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    released = threading.Event()
    released.set()
    awake._hold(released)
    assert "turn sleep off in its power settings" in capsys.readouterr().err
