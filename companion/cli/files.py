"""Writing the file that a command was asked for."""

from contextlib import suppress
from pathlib import Path

from companion.engine.errors import BadInput
from companion.storage.files import retried, sync


def write_output(out: Path, data: bytes) -> None:
    """Write the file that `--output` names, or raise `BadInput` to say why not."""
    try:
        write_whole(out, data)
    except OSError as error:
        raise BadInput(f"{out} cannot be written: {error.strerror}.") from None


def write_whole(out: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that a failure spares any earlier one of that name."""
    unfinished = out.with_name(f".{out.name}.tmp")
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            sync(file.fileno())
        retried(lambda: unfinished.replace(out))
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
        raise
