"""The site, built once for each state of the source, behind a plain file server."""

import contextlib
import functools
import hashlib
import http.server
import tempfile
import threading
from pathlib import Path

import pytest

from pondside.site.build import PARTS, build
from pondside.site.tools import Tools
from tests.support import programs

ROOT = Path(__file__).parents[2]
BUILT = ROOT / "build" / "test-sites"
SUB_PATH = "/school/games/"


def _source_hash():
    digest = hashlib.sha256()
    for path in sorted([*(ROOT / "host").rglob("*"), *(ROOT / "firmware").rglob("*")]):
        if path.is_file() and not {"__pycache__", "node_modules"} & set(path.parts):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def site_with(*parts):
    """Tests that run side by side may each build it. The first to finish keeps its copy."""
    programs.require("npm", "install Node.js")
    stamp = _source_hash()
    folder = BUILT / "-".join((stamp, *parts))
    if not folder.is_dir():
        BUILT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILT, prefix=stamp) as scratch:
            build(Path(scratch) / "site", Tools(), parts)
            with contextlib.suppress(OSError):
                (Path(scratch) / "site").rename(folder)
                for old in [each for each in BUILT.iterdir() if not each.name.startswith(stamp)]:
                    old.rename(Path(scratch) / old.name)  # and so goes with the scratch folder
    return folder


class FileServer:
    """Python's own, with the folder under a sub-path. `asked` lists every request's path."""

    def __init__(self, folder):
        self.folder = folder
        self.asked = []
        outer = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def translate_path(self, path):
                outer.asked.append(path)
                self.directory = str(outer.folder)
                inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "absent"
                return super().translate_path("/" + inside)

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture(scope="session")
def built_site():
    """With the teacher's page and the flasher."""
    return site_with(*PARTS)


@pytest.fixture(scope="session")
def site_url(built_site):
    with contextlib.closing(FileServer(built_site)) as server:
        yield server.url
