"""companion.log, in the data folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.engine.errors import BadInput

LINE = "%(asctime)s %(name)s: %(message)s"


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Write warnings and errors to the folder's log file for the length of a block."""
    path = folder / "companion.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Cannot write the log file {path}: {error.strerror}.") from None
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter(LINE))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()
