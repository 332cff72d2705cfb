"""What an entry point hands to the screens."""

from typing import NamedTuple

from companion.shelf import Shelf
from companion.table import GAME_MASTER


class Services(NamedTuple):
    shelf: Shelf
    saved_in: str  # where the data is, in words for the player
    actor: str = GAME_MASTER
