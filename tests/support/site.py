"""The site, built once for each state of the source, behind a plain file server."""

import contextlib
import functools
import hashlib
import tempfile
from pathlib import Path

import pytest

from pondside.site.build import PARTS, build
from pondside.site.tools import Tools
from testbed.site.server import FileServer
from tests.support import programs

ROOT = Path(__file__).parents[2]
BUILT = ROOT / "build" / "test-sites"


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


@pytest.fixture(scope="session")
def built_site():
    """With the teacher's page and the flasher."""
    return site_with(*PARTS)


@pytest.fixture(scope="session")
def site_url(built_site):
    with contextlib.closing(FileServer(built_site)) as server:
        yield server.url
