"""Decks on this computer: the built-in ones, and files. Errors name the file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pondside.decks import builtin, deck, pack
from pondside.decks.deck import Deck, DeckError
from pondside.errors import BadInput
from pondside.textfile import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.pack import Assets

built_in = builtin.decks

# What browsers and file managers put after the name of a second copy.
_COPY_MARKS = re.compile(r"( ?\((\d+|copy ?\d*)\))+$", re.IGNORECASE)


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        joint = "\n" if "\n" in str(error) else " "
        raise BadInput(f"{path}:{joint}{error}") from error


def name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


def load(path: Path) -> Deck:
    with blamed_on(path):
        return deck.read(read_bytes(path, deck.MAX_FILE_BYTES), _COPY_MARKS.sub("", name_of(path)))


def packs(paths: Iterable[Path], assets: "Assets") -> dict[str, bytes]:
    """Each deck as a table holds it, by its file name there."""
    packed: dict[str, bytes] = {}
    for path in paths:
        loaded = load(path)
        with blamed_on(path):
            data = pack.pack(loaded, assets)
        if packed.setdefault(pack.file_name(loaded), data) != data:
            raise BadInput(f"{path}: another deck is called {loaded.name} too. Rename one.")
    return packed
