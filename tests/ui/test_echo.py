"""The echo, by which a script that drives a browser learns that the app has finished."""

import asyncio

import flet as ft

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless


class Listening(Headless):
    """A device that notes the echoes that come back."""

    def __init__(self):
        super().__init__()
        self.echoes = []

    def send_message(self, message):
        arguments = getattr(message.body, "args", None) or {}
        if arguments.get("stage", "").startswith("echo"):
            self.echoes.append(arguments["stage"])
        super().send_message(message)


async def test_an_echo_comes_back_only_after_the_events_before_it():
    ui = await Listening().open(await DataFolder.open(GAMES, MemoryRecords()), "/", TABLET)
    may_finish = asyncio.Event()
    ui.page.on_app_lifecycle_state_change = ui.device.handler(lambda _: may_finish.wait())
    hidden = {"state": ft.AppLifecycleState.HIDE.value}
    slow_event = ui.session.dispatch_event(ui.page._i, "app_lifecycle_state_change", hidden)
    both = asyncio.gather(slow_event, ui.session.dispatch_event(0, "echo", "7"))
    await ui.settle()
    assert ui.echoes == []

    may_finish.set()
    await both
    assert ui.echoes == ["echo 7"]
