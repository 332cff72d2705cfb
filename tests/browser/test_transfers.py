"""Files between a phone and the server, whatever becomes of the socket."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser.downloads import NOTE_DOWNLOADS_TYPE
from tests.support.browser.drive import PHONE
from tests.support.photos import assert_upright_and_bare, sideways

pytestmark = pytest.mark.slow

# After `deafen()`, the sockets that are open carry nothing either way, and neither end is told.
SOCKETS_THAT_CAN_DIE = """{
  const sockets = [];
  window.deafen = () => sockets.forEach((socket) => {
    socket.send = socket.close = () => {};
    socket.onmessage = null;
  });
  window.drop = () => sockets.at(-1).close();
  window.WebSocket = class extends WebSocket {
    constructor(...all) {
      super(...all);
      sockets.push(this);
    }
  };
}"""
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130 Mobile Safari/537.36"
PHOTO = {"name": "rat.jpg", "mimeType": "image/jpeg", "buffer": sideways()}


def with_the_camera_open(device, server):
    ui = device(server.at("/miniatures"), PHONE, user_agent=ANDROID)
    ui.page.add_init_script(SOCKETS_THAT_CAN_DIE)
    ui.page.reload()
    ui.page.locator("#cover").wait_for(state="hidden", timeout=90_000)
    # On a phone, Flutter turns its accessibility tree on only for a tap in the very middle.
    middle = {"clientX": PHONE[0] // 2, "clientY": PHONE[1] // 2}
    ui.page.locator("flt-semantics-placeholder").dispatch_event("click", middle)
    for name in ("New grunt", "Add 2", "Picture of Grunt"):
        ui.tap(name)
    with ui.page.expect_file_chooser() as camera:
        ui.tap("Take a photo")
    return ui, camera.value


@pytest.mark.parametrize("mishap", ["deafen()", "drop()"])
def test_a_photo_arrives_though_the_socket_dies_behind_the_camera(tmp_path, serve, device, mishap):
    ui, camera = with_the_camera_open(device, serve())
    ui.page.evaluate(mishap)
    camera.set_files(PHOTO)
    ui.see("Remove the photo")
    ui.page.locator("#cover").wait_for(state="hidden")
    (photo,) = (tmp_path / "photos").iterdir()
    assert_upright_and_bare(photo.read_bytes())


def test_a_photo_that_nothing_waits_for_can_be_saved_on_the_phone(serve, device):
    server = serve()
    ui, camera = with_the_camera_open(device, server)
    server.kill()
    camera.set_files(PHOTO)
    server.start()
    expect(ui.page.locator("#cover")).to_contain_text("The photo did not arrive", timeout=60_000)
    with ui.page.expect_download() as saving:
        ui.page.get_by_role("button", name="Save the photo").click()
    assert Path(saving.value.path()).read_bytes() == sideways()
    ui.page.locator("#cover").wait_for(state="hidden")


def test_a_download_has_a_type_so_that_a_phone_keeps_its_name(serve, device):
    ui = device(serve().at("/settings"))
    ui.page.evaluate(NOTE_DOWNLOADS_TYPE)
    name, data = ui.download("Save a backup")
    assert name.endswith(".zip") and data.startswith(b"PK")
    assert ui.page.evaluate("lastType") == "application/octet-stream"


def test_a_page_that_knows_no_tickets_is_given_the_file_itself(serve, device):
    ui = device(serve().at("/settings"))
    ui.download("Save a backup")
    ui.page.add_init_script("""window.WebSocket = class extends WebSocket {
      constructor(address) { super(address.replace("&tickets", "")); }
    }""")
    ui.page.evaluate("sessionStorage.clear()")  # so that its session is a new one
    ui.reload()
    ui.page.evaluate("delete HTMLAnchorElement.prototype.click")
    assert ui.download("Save a backup")[1].startswith(b"PK")


def test_a_tablet_with_a_desktops_user_agent_can_take_a_photo(serve, device):
    ui = device(serve().at("/miniatures"), has_touch=True)
    for name in ("New grunt", "Add 2", "Picture of Grunt"):
        ui.tap(name)
    with ui.page.expect_file_chooser() as camera:
        ui.tap("Take a photo")
    assert camera.value.element.get_attribute("capture") == "environment"
