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

LIST = "build.json"  # names the build's files, with their hashes

# The files of each of Flutter's two renderers. A browser downloads only the one that it uses.
_RENDERERS = {
    "skwasm": ("main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
_FROM_FLET = (
    "flutter.js",
    "assets/AssetManifest.bin*",
    "assets/fonts/*",
    "assets/shaders/*",
    "assets/packages/wakelock_plus/assets/*",
    "assets/NOTICES",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.*",
    *(name for names in _RENDERERS.values() for name in names),
)
# These are not in the list, so a device does not download them with the app.
_ONLY_ON_THE_SITE = ("service-worker.js", "assets/NOTICES")
# What index.html has in place of its scripts for a server. The policy keeps the page from
# loading anything from elsewhere.
_START_ALONE = """<meta http-equiv="Content-Security-Policy"
    content="default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:">
  <script type="module" src="page.js"></script>"""
# Parts of the standard library that the app never loads.
NOT_IN_A_BROWSER = re.compile(
    r"(_pyrepl|multiprocessing|xmlrpc|wsgiref|dbm|sqlite3|curses|venv)/"
    r"|(pydoc|doctest|pdb|bdb|imaplib|smtplib|ftplib|poplib|mailbox|optparse|pickletools)\.py"
    r"|(trace|profile|cProfile|pstats|modulefinder|pyclbr|tabnanny|zipapp|wave)\.py"
    r"|(socketserver|http/server|http/cookiejar|logging/config|configparser)\.py"
    r"|(_pydecimal|_pydatetime|_pyio)\.py"
    r"|encodings/(cp(?!437|125)|iso2022|iso8859|euc_|gb|big5|shift_jis|koi8)"
)


def _standard_library(path: Path) -> bytes:
    """Return Pyodide's standard library without the unused parts.

    It is compressed whole, which is smaller than file by file.
    """
    out = io.BytesIO()
    with ZipFile(path) as old, ZipFile(out, "w") as new:
        for entry in old.infolist():
            if not NOT_IN_A_BROWSER.match(entry.filename):
                new.writestr(ZipInfo(entry.filename), old.read(entry))
    return lzma.compress(out.getvalue())


def _files_in(folder: Path, *patterns: str) -> dict[str, bytes]:
    """Return the contents of the files that match, by their paths within the folder."""
    files = {}
    for pattern in patterns:
        for path in folder.glob(pattern):
            if path.is_file():
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def listing(files: Mapping[str, bytes], flutter: object) -> bytes:
    """Return the list of files that web/versions.js downloads.

    `flutter` is Flutter's build configuration, which is passed on as it is. The format must stay
    one that every version which is already installed can read.
    """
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
    """Return the served app's index.html, changed to start with no server."""
    served = (packages.PACKAGE / "app/assets/index.html").read_text(encoding="utf-8")
    return re.sub(r"(?s)<!-- served.*/served -->", _START_ALONE, served).encode()


def _with_roboto(font_manifest: bytes) -> bytes:
    """Return Flutter's list of fonts, with the build's own copy of Roboto added."""
    fonts = json.loads(font_manifest)
    fonts.append({"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]})
    return json.dumps(fonts).encode()


def _flutter_build_config(client: Path) -> object:
    """Return the JSON that Flet's own loader gives Flutter, which ours must give it too."""
    loader = (client / "flutter_bootstrap.js").read_text(encoding="utf-8")
    _, _, from_config_on = loader.partition("_flutter.buildConfig = ")
    config, _ = json.JSONDecoder().raw_decode(from_config_on)
    return config


def site() -> dict[str, bytes]:
    """Return every file of a build, by its path."""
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
    del files["connection.js"], files["transfers.js"]  # these talk to a server
    own_sources = [source for name, source in app.items() if name.startswith("companion/")]
    icons = material_icons.named_in(own_sources)
    files[material_icons.FONT] = material_icons.cut_to(files[material_icons.FONT], icons)
    files["assets/FontManifest.json"] = _with_roboto(files["assets/FontManifest.json"])
    files[LIST] = listing(files, _flutter_build_config(client))
    return files


def _earlier_build(folder: Path) -> set[str]:
    """Return the files that an earlier build put in a folder. Any other folder must be empty."""
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        names = set(json.loads((folder / LIST).read_bytes())["files"])
        if "app.tar.xz" in names:
            return names
    raise BadInput(f"{folder} holds other files. Choose an empty folder, or an earlier build.")


def build(folder: Path) -> int:
    """Write a build, and return its size in bytes. Nothing is written until all of it is made."""
    try:
        earlier = _earlier_build(folder)
        folder.mkdir(parents=True, exist_ok=True)
        files = site()
        for path in list(folder.rglob("*")):
            if path.relative_to(folder).as_posix() in earlier:
                path.unlink()
        # The list goes first, so that a folder left half written is still known as a build.
        others = [name for name in files if name != LIST]
        for name in [LIST, *others]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except OSError as error:
        raise BadInput(f"Cannot build in {folder}: {error.strerror or error}.") from None
    return sum(map(len, files.values()))
