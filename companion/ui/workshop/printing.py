from companion.core.packs import BasePack
from companion.ui.device import Device


def open_print(device: Device, pack: BasePack) -> None: ...
