"""The device's words. The kit, the menus and each game have a file for each language in words/,
in two parts: what screens show, and the text forms, which no board has.
"""

import json

from pondside_fw.rules import registry


def load(language: str, part: str) -> dict[str, str]:
    """Everyone's words. A game that lacks the language speaks English, and replaces no word."""
    folders = [registry.folder(game) for game in reversed(registry.GAMES)]
    words: dict[str, str] = {}
    for folder in folders + [registry.FIRMWARE + "/menus", registry.FIRMWARE + "/kit"]:
        words.update(_read(folder, language, part) or _read(folder, "en", part))
    return words


def _read(folder: str, language: str, part: str) -> dict[str, str]:
    try:
        with open(f"{folder}/words/{language}.json", "rb") as file:  # as bytes, a BOM does no harm
            words: dict[str, str] = json.load(file).get(part, {})
        return words
    except OSError:
        return {}  # On a board, all the words are gathered in the kit's folder.


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        # One string takes a quarter of the memory of a dict of many.
        shown = load(language, "shown")
        self._shown = b"".join(
            [b"\0" + key.encode() + b"\1" + shown[key].encode() for key in shown]
        )
        self._shown += b"\0"
        self._spoken: dict[str, str] | None = None

    def say(self, key: str, **values: object) -> str:
        """Words for a screen. A key with no words yet, as in a new game, stands for itself."""
        shown = self._shown
        entry = b"\0" + key.encode() + b"\1"
        at = shown.find(entry)
        text = shown[at + len(entry) : shown.find(b"\0", at + 1)].decode() if at >= 0 else key
        return text.format(**values) if values else text

    def tell(self, key: str, **values: object) -> str:
        """Words for a text form, which may also use those of the screens."""
        if self._spoken is None:
            self._spoken = load(self.language, "spoken")
        if key in self._spoken:
            return self._spoken[key].format(**values)
        return self.say(key, **values).replace("\n", " ")
