"""A pack with house rules of every kind."""

from pathlib import Path

from companion.exchange.packs import parse_pack
from companion.games import GAMES

FIXTURE = Path(__file__).parents[1] / "fixtures" / "house-1"
SOURCE = (FIXTURE / "pack.toml").read_text(encoding="utf-8")
HOUSE = parse_pack(GAMES, SOURCE, "")
RANGER = HOUSE.towers["ranger"]
GIANT = HOUSE.towers["giant"]
TROLL = HOUSE.creeps["troll"]
LONGBOW = HOUSE.weapons["longbow"]
WEBBED = HOUSE.statuses["webbed"]
