"""The one archive that the table's page loads: MicroPython, the firmware, its words and its art."""

import codecs
import io
import zipfile
import zlib
from pathlib import Path

import pondside
import pondside_fw
from pondside import decks
from pondside.art.packs import build_packs, deck_packs
from pondside.site.tools import Tools
from pondside_fw.rules import registry

_FIRMWARE = Path(pondside_fw.__file__).parent
_HOST = Path(pondside.__file__).parent
_PORTABLE = (
    "__init__.py",
    *decks.PORTABLE,
    "emulator/__init__.py",
    "emulator/hardware.py",
    "emulator/panel.py",
    "emulator/virtual.py",
    "handover/*.py",
    "site/__init__.py",
    "site/wasm/*.py",
    "web/__init__.py",
    "web/fingers.py",
    "web/presenter.py",
)
_NOT_FOR_A_BROWSER = ("moved/*", "typed.py", "games/*/art.py", "board/rp2/*", "board/pio.py")
_MICROPYTHON = "@micropython/micropython-webassembly-pyscript"


def build(tools: Tools) -> bytes:
    """A zip file, compressed as a whole, since its many small files have much in common."""
    files = {"micropython.wasm": (tools.package(_MICROPYTHON) / "micropython.wasm").read_bytes()}
    files |= _code_in(_FIRMWARE, "lib/pondside_fw")
    for game in registry.GAMES:
        files |= _code_in(Path(registry.folder(game)), f"lib/pondside_fw/games/{game}")
    for source in [source for pattern in _PORTABLE for source in _HOST.glob(pattern)]:
        files[f"lib/pondside/{source.relative_to(_HOST).as_posix()}"] = source.read_bytes()
    files |= {
        f"art/{name}": pack for name, pack in (build_packs() | deck_packs(tools.decks)).items()
    }

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name in sorted(files):
            writer.writestr(zipfile.ZipInfo(name), files[name])
    return zlib.compress(archive.getvalue(), 9)


def _code_in(folder: Path, place: str) -> dict[str, bytes]:
    files = {}
    for source in [*folder.rglob("*.py"), *folder.rglob("*.json")]:
        name = Path(place) / source.relative_to(folder)
        if not any(map(name.match, _NOT_FOR_A_BROWSER)):
            files[name.as_posix()] = source.read_bytes().removeprefix(codecs.BOM_UTF8)
    return files
