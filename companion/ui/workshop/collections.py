"""The packs that the workshop shows: the library's, and the presets."""

from companion.core.errors import BadInput
from companion.core.packs import BasePack
from companion.exchange.presets import presets
from companion.ui.device import Device

PRESET = "preset-"


def collections(device: Device) -> dict[str, BasePack]:
    """By key: the player's own by name, and then the presets."""
    own = sorted(device.shelf.library.packs.items(), key=lambda item: item[1].name.casefold())
    return dict(own) | {PRESET + key: pack for key, pack in presets().items()}


def collection(device: Device, key: str) -> BasePack:
    packs = presets() if is_preset(key) else device.shelf.library.packs
    if (pack := packs.get(key.removeprefix(PRESET))) is None:
        raise BadInput("That collection is not in the library.")
    return pack


def is_preset(key: str) -> bool:
    return key.startswith(PRESET)
