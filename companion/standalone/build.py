"""`companion build-web`: a static folder that holds the whole app."""

import hashlib
import io
import json
import lzma
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import flet_web

from companion.engine.errors import BadInput
from companion.standalone import material_icons, packages

LIST = "build.json"

# A browser downloads only one of these.
_RENDERERS = {
    "skwasm": ("main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
_FROM_FLET = (
    *("flutter.js", "assets/AssetManifest.bin*", "assets/fonts/*", "assets/shaders/*"),
    *("assets/packages/wakelock_plus/assets/*", "assets/NOTICES"),
    *("pyodide/pyodide.mjs", "pyodide/pyodide.asm.*"),
    *(name for names in _RENDERERS.values() for name in names),
)
_ONLY_ON_THE_SITE = ("service-worker.js", "assets/NOTICES")
# Flet asks a CDN for one script; the policy stops it.
_START_ALONE = """<meta http-equiv="Content-Security-Policy"
    content="default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:">
  <script type="module" src="page.js"></script>"""
NOT_IN_A_BROWSER = re.compile(
    r"(_pyrepl|multiprocessing|xmlrpc|wsgiref|dbm|sqlite3|curses|venv)/"
    r"|(pydoc|doctest|pdb|bdb|imaplib|smtplib|ftplib|poplib|mailbox|optparse|pickletools)\.py"
    r"|(_pydecimal|_pydatetime|_pyio)\.py"
    r"|encodings/(cp(?!437|125)|iso2022|iso8859|euc_|gb|big5|shift_jis|koi8)"
)


def _standard_library(path: Path) -> bytes:
    """Compressed whole, which is smaller than file by file."""
    out = io.BytesIO()
    with ZipFile(path) as old, ZipFile(out, "w") as new:
        for entry in old.infolist():
            if not NOT_IN_A_BROWSER.match(entry.filename):
                new.writestr(ZipInfo(entry.filename), old.read(entry))
    return lzma.compress(out.getvalue())


def _files_in(folder: Path, *patterns: str) -> dict[str, bytes]:
    found = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def listing(files: Mapping[str, bytes], flutter: object) -> bytes:
    """What web/versions.js downloads. Every installed version must be able to read it."""
    entries: dict[str, dict[str, Any]] = {
        name: {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        for name, data in sorted(files.items())
        if name not in (LIST, *_ONLY_ON_THE_SITE)
    }
    for renderer, names in _RENDERERS.items():
        for name in names:
            entries[name]["renderer"] = renderer
    version = hashlib.sha256(json.dumps(entries).encode()).hexdigest()[:16]
    return json.dumps({"version": version, "flutter": flutter, "files": entries}, indent=1).encode()


def page() -> bytes:
    """The served page, with its own way of starting."""
    served = (packages.PACKAGE / "app/assets/index.html").read_text(encoding="utf-8")
    return re.sub(r"(?s)<!-- served.*/served -->", _START_ALONE, served).encode()


def site() -> dict[str, bytes]:
    client = Path(flet_web.get_package_web_dir())
    runtime = json.loads((client / "pyodide/pyodide-lock.json").read_bytes())["info"]
    app = packages.gather(runtime["python"], runtime["abi_version"])
    files = {
        **_files_in(client, *_FROM_FLET),
        **_files_in(packages.PACKAGE / "app/assets", "**/*"),
        **_files_in(packages.PACKAGE / "standalone/web", "*"),
        "index.html": page(),
        "pyodide/pyodide-lock.json": json.dumps({"info": runtime, "packages": {}}).encode(),
        "pyodide/stdlib.zip.xz": _standard_library(client / "pyodide/python_stdlib.zip"),
        "app.tar.xz": packages.archive(app),
        **_files_in(packages.PACKAGE / "standalone", "licences/*"),
    }
    del files["connection.js"], files["transfers.js"]
    drawn = material_icons.named_in(app[name] for name in app if name.startswith("companion/"))
    files[material_icons.FONT] = material_icons.cut_to(files[material_icons.FONT], drawn)
    fonts = json.loads(files["assets/FontManifest.json"])
    fonts.append({"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]})
    files["assets/FontManifest.json"] = json.dumps(fonts).encode()
    loader = (client / "flutter_bootstrap.js").read_text(encoding="utf-8")
    flutter, _ = json.JSONDecoder().raw_decode(loader.partition("_flutter.buildConfig = ")[2])
    return files | {LIST: listing(files, flutter)}


def _earlier_build(folder: Path) -> set[str]:
    """The files that an earlier build put there. Any other folder must be empty."""
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        names = set(json.loads((folder / LIST).read_bytes())["files"])
        if "app.tar.xz" in names:
            return names
    raise BadInput(f"{folder} holds other files. Choose an empty folder, or an earlier build.")


def build(folder: Path) -> int:
    """Gives the folder's size. Nothing is written until all of it has been made."""
    try:
        earlier = _earlier_build(folder)
        folder.mkdir(parents=True, exist_ok=True)
        files = site()
        stale = [p for p in folder.rglob("*") if p.relative_to(folder).as_posix() in earlier]
        for path in stale:
            path.unlink()
        # The list goes first, so that a folder left half written is still known as a build.
        for name in sorted(files, key=lambda name: name != LIST):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except OSError as error:
        raise BadInput(f"Cannot build in {folder}: {error.strerror or error}.") from None
    return sum(map(len, files.values()))
