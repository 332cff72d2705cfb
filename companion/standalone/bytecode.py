"""Compiling, in the browser, because the Python that makes a build is of another version."""

import compileall
import io
import py_compile
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile


def compile_loaded(app: str, progress: Callable[[float], object]) -> bytes:
    """Compiles every package of `app` that is in use, and gives a quicker standard library.

    The packages are done whole, since Flet loads each control only when a screen first needs it.
    """
    folders = [Path(app, name) for name in sys.modules if "." not in name]
    sources = [path for folder in folders for path in folder.rglob("*.py")]
    for done, path in enumerate(sources):
        compileall.compile_file(path, quiet=2)
        progress(done / len(sources))
    return _standard_library(next(path for path in sys.path if path.endswith(".zip")))


def _standard_library(path: str) -> bytes:
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    out = io.BytesIO()
    with ZipFile(path) as old, ZipFile(out, "w") as new, TemporaryDirectory() as scratch:
        source, compiled = Path(scratch, "source"), Path(scratch, "compiled")
        for name in old.namelist():
            new.writestr(name, data := old.read(name))
            if name.endswith(".py") and f"{path}/{name}" in loaded:
                source.write_bytes(data)
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile(str(source), str(compiled), name, invalidation_mode=unchecked)
                new.writestr(f"{name}c", compiled.read_bytes())
    return out.getvalue()
