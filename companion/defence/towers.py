"""What players build and own."""

from companion.engine.model import Frozen


class Source(Frozen):
    """Who gets the credit. It outlives a tower that is sold."""

    name: str
    owner: str
    tower: str | None = None


def by_the_game_master(owner: str) -> Source:
    """For what a correction causes. No tower has the credit, but a player has the bounty."""
    return Source(name="the game master", owner=owner)


class Structure(Frozen):
    """A tower, a trap or a gate on the table."""

    id: str
    number: int  # its place in the order of building
    profile: str
    owner: str
    name: str
    kills: int = 0

    @property
    def source(self) -> Source:
        return Source(name=self.name, owner=self.owner, tower=self.id)
