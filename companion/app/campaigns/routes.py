"""The addresses under /campaigns."""

from companion.app.campaigns.campaign_page import campaign_screen
from companion.app.campaigns.evening_page import evening_screen
from companion.app.campaigns.list_page import campaigns_screen
from companion.app.campaigns.new_page import new_campaign_screen
from companion.ui.device import Device, Screen


async def screen_under_campaigns(device: Device, address_parts: list[str]) -> Screen:
    """Return the screen for the parts of an address that follow /campaigns."""
    match address_parts:
        case ["new"]:
            return Screen(new_campaign_screen(device))
        case [campaign_id]:
            return await campaign_screen(device, campaign_id)
        case [campaign_id, "evening"]:
            return await evening_screen(device, campaign_id)
    return Screen(campaigns_screen(device))
