"""Who gets in, and what is remembered of them."""

import asyncio
import json
import time
from urllib.parse import urlsplit

import pytest
from starlette.responses import PlainTextResponse

from companion.engine.errors import Refused
from companion.host import codes, websocket_timeout
from companion.host import guests as guest_list
from companion.host.admission import Gate, caller
from companion.session.open_game import DISPLAY, GAME_MASTER, Forbidden
from companion.storage.errors import SaveFailed
from tests.support.browser.drive import ROOT
from tests.support.host_and_guests import evening, party_of, tablets_of
from tests.support.point_buy import begin
from tests.support.saved_games import start

KEY = "the-game-master's-key"
HOST = "127.0.0.1:8602"
PLAYER = "player-1"


async def app(scope, receive, send):
    if scope["type"] == "http":
        await PlainTextResponse("the app")(scope, receive, send)
    else:
        await send({"type": "websocket.accept", "caller": caller.get()})


class Browser:
    """Calls a gate directly, with no socket, and keeps the cookie that it is given."""

    def __init__(self, gate, sender="127.0.0.9", agent=""):
        self.gate = gate
        self.sender = sender
        self.agent = agent
        self.cookie = ""

    async def _ask(self, kind, url):
        headers = {"host": HOST, "origin": f"http://{HOST}", "cookie": self.cookie}
        headers["user-agent"] = self.agent
        scope = {
            "type": kind,
            "path": urlsplit(url).path,
            "query_string": urlsplit(url).query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": (self.sender, 1),
            "server": ("127.0.0.1", 8602),
        }
        sent = asyncio.Queue()
        await self.gate(scope, asyncio.Queue().get, sent.put)
        return [sent.get_nowait() for _ in range(sent.qsize())]

    async def get(self, url):
        head, body = await self._ask("http", url)
        self.headers = {name.decode(): value.decode() for name, value in head["headers"]}
        self.cookie = self.headers.get("set-cookie", self.cookie).partition(";")[0]
        self.text = body["body"].decode()
        return head["status"]

    async def connects_as(self, url="/ws"):
        """Return who a websocket is taken for: a guest's id, None for the owner, or "refused"."""
        (reply,) = await self._ask("websocket", url)
        return reply.get("caller", "refused")


async def invited():
    """Return an evening that is open for joining, its gate, and its invitation."""
    at = await evening(begin().opening)
    return (
        at,
        Gate(app, tablets_of(at.guest_list, KEY), at.guest_list),
        at.guest_list.invitations()[0],
    )


async def test_the_link_and_the_code_each_give_a_key_of_the_devices_own():
    at, gate, invitation = await invited()
    scans = Browser(gate)
    types = Browser(gate)
    assert await types.get("/") == 403 and "Type the code" in types.text
    assert await scans.get(invitation.link) == 303
    assert await types.get(f"/?code=+{invitation.code[:3].lower()}-{invitation.code[3:]}") == 303
    assert types.headers["location"] == f"/game/{at.open_game.id}"
    assert [await scans.connects_as(), await types.connects_as()] == [
        guest.id for guest in at.guest_list.guests()
    ]
    key = scans.cookie.partition("=")[2]
    assert len(key) >= 32 and scans.cookie != types.cookie
    assert key.encode() not in at.data_folder.records.contents["host.json"]


async def test_an_invitation_is_not_the_game_masters_key():
    at, gate, invitation = await invited()
    guest = Browser(gate)
    owner = Browser(gate)
    assert await guest.connects_as(f"/ws?join={at.guest_list.record.token}") == "refused"
    await guest.get(invitation.link)
    await owner.get(f"/?join={KEY}")
    assert await owner.connects_as() is None
    assert await guest.connects_as() == at.guest_list.guests()[0].id


async def test_scanning_again_keeps_the_seat():
    at, gate, invitation = await invited()
    phone = Browser(gate)
    await phone.get(invitation.link)
    await at.guest_list.claim(await phone.connects_as(), PLAYER)
    await phone.get(invitation.link)
    assert [guest.seat for guest in at.guest_list.guests()] == [PLAYER]


async def test_after_five_wrong_codes_even_the_right_one_waits_but_the_qr_code_works():
    _, gate, invitation = await invited()
    clumsy = Browser(gate)
    assert [await clumsy.get("/?code=AAAAAA") for _ in range(6)] == [403] * 5 + [429]
    assert await clumsy.get(f"/?code={invitation.code}") == 429
    assert "Too many wrong codes" in clumsy.text and 0 < int(clumsy.headers["retry-after"]) <= 60
    assert await Browser(gate, "127.0.0.10").get(f"/?code={invitation.code}") == 303
    assert await clumsy.get(invitation.link) == 303


@pytest.mark.parametrize(("senders", "allowed"), [(1, 5), (2, 10), (200, 15)])
def test_guesses_in_an_hour(senders, allowed):
    now = 0
    looked_at = 0
    guesses = codes.Guesses(lambda: now)
    for tick in range(3600 * 4):
        now = tick / 4
        sender = str(tick % senders)
        if not guesses.wait(sender):
            guesses.missed(sender)
            looked_at += 1
    assert looked_at == allowed * 60


@pytest.mark.parametrize("typed", ["%C3%A9", "%3Cb%3E", "%00", "-", "B" * 5000])
async def test_nonsense_is_only_a_wrong_code(typed):
    at, gate, _ = await invited()
    browser = Browser(gate)
    assert await browser.get(f"/?code={typed}") == 403
    assert "not the code" in browser.text and not at.guest_list.guests()


async def test_a_removed_device_cannot_come_back_and_the_others_stay():
    at, gate, old = await invited()
    leaves = Browser(gate)
    stays = Browser(gate)
    for phone in (leaves, stays):
        await phone.get(old.link)
    await at.guest_list.remove(await leaves.connects_as())
    for url in ("/", "/main.dart.js", old.link, f"/?code={old.code}"):
        assert await leaves.get(url) == 403
    assert (await leaves.connects_as(), await stays.get("/")) == ("refused", 200)
    assert await leaves.get(at.guest_list.invitations()[0].link) == 303


async def test_closing_shuts_out_guests_and_keeps_their_seats():
    at, gate, old = await invited()
    phone = Browser(gate)
    await phone.get(old.link)
    guest = await phone.connects_as()
    await at.guest_list.claim(guest, PLAYER)
    await at.guest_list.close()
    assert (await phone.get("/"), await phone.connects_as()) == (403, "refused")
    assert "Joining is closed" in phone.text and at.guest_list.invitations() == []
    await at.guest_list.open(at.open_game.id)
    assert (await phone.connects_as(), at.guest_list.seat_of(guest)) == (guest, PLAYER)
    assert await Browser(gate).get(old.link) == 403


async def test_a_guest_chooses_once_among_the_free_seats():
    at = await evening(begin().opening)
    first, second, third = [await at.guest() for _ in range(3)]
    taps = (at.guest_list.claim(guest, PLAYER) for guest in (first, second))
    won, lost = await asyncio.gather(*taps, return_exceptions=True)
    assert (won, type(lost)) == (None, Forbidden)
    for guest, seat in ((second, GAME_MASTER), (second, "player-9"), (first, DISPLAY), ("?", "")):
        with pytest.raises(Refused):
            await at.guest_list.claim(guest, seat)
    for guest in (second, third):
        await at.guest_list.claim(guest, DISPLAY)
    assert [guest.seat for guest in at.guest_list.guests()] == [PLAYER, DISPLAY, DISPLAY]


async def test_at_another_game_players_choose_again():
    at = await evening(begin().opening)
    for seat in (PLAYER, DISPLAY, GAME_MASTER):
        await at.guest(seat)
    await at.guest_list.open((await start(at.data_folder, begin())).id)
    assert [guest.seat for guest in at.guest_list.guests()] == ["", DISPLAY, GAME_MASTER]


async def test_a_full_party_drops_a_device_that_never_sat_down_and_then_refuses():
    at = await evening(begin().opening)
    idle = await at.guest()
    for _ in range(guest_list.MOST_GUESTS):
        await at.guest(DISPLAY)
    assert at.guest_list.seat_of(idle) is None
    with pytest.raises(Refused, match="24 devices"):
        await at.guest()


@pytest.mark.parametrize(("hours", "is_open"), [(11, True), (13, False)])
async def test_a_restart_keeps_seats_but_reopens_only_the_same_evening(monkeypatch, hours, is_open):
    at = await evening(begin().opening)
    guest = await at.guest(PLAYER)
    then = time.time()
    monkeypatch.setattr(time, "time", lambda: then + hours * 3600)
    again = await party_of(at.data_folder)
    assert (again.is_open, again.seat_of(guest)) == (is_open, PLAYER)
    assert (again.record.token == at.guest_list.record.token) == is_open


async def test_joining_stays_open_for_as_long_as_a_guest_is_connected(monkeypatch):
    at = await evening(begin().opening)
    guest = await at.guest(PLAYER)
    then = time.time()

    async def is_open_after(hours):
        monkeypatch.setattr(time, "time", lambda: then + hours * 3600)
        await at.guest_list.tend()
        return at.guest_list.is_open

    with at.guest_list.connection(guest):
        assert await is_open_after(13) and at.guest_list.guests()[0].connected
    assert await is_open_after(24) and not at.guest_list.guests()[0].connected
    assert not await is_open_after(26)


async def test_a_removed_devices_open_page_does_not_keep_joining_open(monkeypatch):
    at = await evening(begin().opening)
    guest = await at.guest(PLAYER)
    later = time.time() + 13 * 3600
    with at.guest_list.connection(guest):
        await at.guest_list.remove(guest)
        monkeypatch.setattr(time, "time", lambda: later)
        await at.guest_list.tend()
    assert not at.guest_list.is_open


async def test_a_change_that_cannot_be_saved_does_not_happen():
    at = await evening(begin().opening)
    guest = await at.guest(PLAYER)
    at.data_folder.records.failures = 2
    with pytest.raises(SaveFailed):
        await at.guest_list.assign(guest, GAME_MASTER)
    assert at.guest_list.seat_of(guest) == (await party_of(at.data_folder)).seat_of(guest) == PLAYER


async def test_the_stored_party_opens_and_a_damaged_one_lets_nobody_in():
    at = await evening(begin().opening)
    stored = (ROOT / "tests/fixtures/joining-1/host.json").read_bytes()
    at.data_folder.records.contents["host.json"] = stored
    guests = (await party_of(at.data_folder)).guests()
    assert [(g.name, g.seat) for g in guests] == [("Phone 1", PLAYER), ("TV 2", DISPLAY)]
    token = json.loads(stored)["host"]["party"]["token"]
    at.data_folder.records.contents["host.json"] = stored.replace(token.encode(), b"")
    damaged = await party_of(at.data_folder)
    assert (damaged.is_open, damaged.guests()) == (False, [])


async def test_a_device_that_takes_nothing_is_given_up_on(monkeypatch):
    monkeypatch.setattr(websocket_timeout, "PATIENCE_SECONDS", 0)
    stuck = websocket_timeout.TimedWebSocket(asyncio.Event().wait, lambda _: asyncio.Event().wait())
    listening = asyncio.create_task(stuck.receive())
    await asyncio.sleep(0)
    await stuck.send({})
    assert (await listening)["type"] == "websocket.disconnect"


async def test_a_page_learns_why_it_is_not_let_in():
    at, gate, invitation = await invited()
    guest = Browser(gate)
    owner = Browser(gate)
    await guest.get(invitation.link)
    await owner.get(f"/?join={KEY}")

    async def told(browser):
        await browser.get("/connection?socket=gone")
        return browser.text

    await guest.connects_as("/ws?socket=gone")
    assert await told(guest) == "welcome"
    await at.guest_list.close()
    assert (await told(guest), await told(owner)) == ("closed", "welcome")
    await at.guest_list.remove(at.guest_list.guests()[0].id)
    assert await told(guest) == "removed"


MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.5 Safari/605.1.15"


@pytest.mark.parametrize(
    ("agent", "query", "name"),
    [
        (MAC, "&touch", "iPad 1"),
        (MAC, "", "Device 1"),
        ("Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) CriOS/130 Mobile/15E148", "", "iPad 1"),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/130", "&touch", "Device 1"),
    ],
)
async def test_an_ipad_is_known_although_it_says_that_it_is_a_mac(agent, query, name):
    at, gate, invitation = await invited()
    browser = Browser(gate, agent=agent)
    await browser.get(invitation.link)
    await browser.connects_as(f"/ws?socket=1{query}")
    assert [guest.name for guest in (await party_of(at.data_folder)).guests()] == [name]
