"""Finds the decks on the device. A deck is an art pack of faces, which says what it is.

The built-in decks lie together in decks.art, whose record "all" lists them. An added deck is the
file deck-NAME.art, and hides a built-in one of the same name. In a deck's own pack:

    about        [kind, count of faces or sets, hash, faces to a set, sides that are translated]
    names        For each language, or only for "": [language, a list of names for each set]
    deck-NAME    Its cover, opaque, 40 by 34
    face-N       An ordered deck's Nth face, from 1, opaque, 40 by 34
    face-N-S     Side S of a matching deck's Nth set, both from 0, in 36 by 36; with "-big", in
                 56 by 56. For a side that is translated, S is followed by the language
"""

from pondside_fw.draw.pack import Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.pack import Assets

ORDERED = "ordered"
MATCHING = "matching"


class Deck:
    def __init__(self, name: str, pack: Pack) -> None:
        """Reads what the pack says of itself, and closes it."""
        about: tuple[str, int, str, int, list[int]] = pack.json("about")
        pack.file.close()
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
        pack = Pack(assets, "decks")
        pack.enter(name)
        return pack


def names(assets: "Assets") -> list[str]:
    """The added decks first, since they are what their owner will look for."""
    files = sorted(assets.names())
    found = [file[5:-4] for file in files if file.startswith("deck-") and file.endswith(".art")]
    if "decks.art" in files:
        pack = Pack(assets, "decks")
        found += [name for name in pack.json("all") if name not in found]
        pack.file.close()
    return found


def find(assets: "Assets", name: str) -> "Deck | None":
    """None also for a deck whose file is damaged, which must not stop the table."""
    try:
        return Deck(name, open_deck(assets, name)) if name in names(assets) else None
    except (OSError, ValueError):
        return None


def catalogue(assets: "Assets") -> list[Deck]:
    found = [find(assets, name) for name in names(assets)]
    return [deck for deck in found if deck]
