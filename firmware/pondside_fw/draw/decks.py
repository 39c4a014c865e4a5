"""Finds the decks on the device. A deck is an art pack of faces, which says what it is.

The built-in decks share one file, decks.art, to save flash blocks. Its record "all" lists them. An
added deck is the file deck-NAME.art, and hides a built-in one of the same name.

In a deck's own pack:

    about        [kind, count of faces or sets, hash, faces to a set, sides that are translated]
    names        For each language, or only for "": [language, a list of names for each set]
    deck-NAME    Its cover, opaque, 40 by 34
    face-N       An ordered deck's Nth face, from 1, opaque, 40 by 34
    face-N-S     Side S of a matching deck's Nth set, both from 0, in 36 by 36; with "-big", in
                 56 by 56. For a side that is translated, S is followed by the language
"""

import json

from pondside_fw.draw.pack import Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pondside_fw.draw.pack import Assets

ORDERED = "ordered"
MATCHING = "matching"


class Deck:
    def __init__(self, name: str, pack: Pack) -> None:
        """Reads what the pack says of itself, and closes it."""
        about: tuple[str, int, str, int, list[int]] = read_json(pack, "about")
        self.name = name
        self.kind, self.count, self.hash, self.sides, self._translated = about

    def face(self, number: int, side: int, language: str) -> str:
        """The small sprite of a matching deck's set."""
        side %= self.sides
        return "face-%d-%d%s" % (number, side, language if side in self._translated else "")


def open_deck(assets: "Assets", name: str) -> Pack:
    try:
        return Pack(assets, "deck-" + name)
    except OSError:
        shelf = Pack(assets, "decks")
        _find_data(shelf, name)
        return Pack(assets, "decks", shelf.file)


def read_json(pack: Pack, name: str) -> "Any":
    """A record's JSON. It closes the pack."""
    text = pack.file.read(_find_data(pack, name))
    pack.file.close()
    return json.loads(text)


def _find_data(pack: Pack, name: str) -> int:
    """Leaves the file at the start of that record's data, and gives its length."""
    if not pack.find(name):
        pack.file.close()
        raise ValueError("a deck lacks " + name)
    return int.from_bytes(pack.file.read(4), "little")


def names(assets: "Assets") -> list[str]:
    """The added decks first, since they are what their owner will look for."""
    files = sorted(assets.names())
    found = [file[5:-4] for file in files if file.startswith("deck-") and file.endswith(".art")]
    if "decks.art" in files:
        found += [name for name in read_json(Pack(assets, "decks"), "all") if name not in found]
    return found


def find(assets: "Assets", name: str) -> "Deck | None":
    return _read(assets, name) if name in names(assets) else None


def catalogue(assets: "Assets") -> list[Deck]:
    found = [_read(assets, name) for name in names(assets)]
    return [deck for deck in found if deck]


def _read(assets: "Assets", name: str) -> "Deck | None":
    """None for a deck whose file is damaged, which must not stop the table."""
    try:
        return Deck(name, open_deck(assets, name))
    except (OSError, ValueError):
        return None
