"""The device's words. The kit, the menus and each game have a file for each language in words/,
in two parts: what screens show, and the text forms, which no board has. A board has only
the screens' words, gathered into one file for each language.
"""

import json
from binascii import crc32

from pondside_fw.rules import registry

GATHERED = "/kit/%s.words"  # within the firmware's folder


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
        return {}


def gather(language: str) -> bytes:
    """The screens' words as one string, which takes a fifth of the memory of a dict of many."""
    shown = load(language, "shown")
    if len({_mark(key) for key in shown}) < len(shown):
        raise ValueError("two keys of words hash alike: rename the newest")
    return b"".join([_mark(key) + shown[key].encode() for key in sorted(shown)]) + b"\0"


def _mark(key: str) -> bytes:
    """It is shorter than most keys, so that a language fits in one block of flash."""
    return b"\0%07x" % (crc32(key.encode()) & 0xFFFFFFF)


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        try:
            with open(registry.FIRMWARE + GATHERED % language, "rb") as file:
                size = file.seek(0, 2)
                file.seek(0)
                self._shown = file.read(size)  # with no size it would grow, and leave holes
        except OSError:
            self._shown = gather(language)
        self._spoken: dict[str, str] | None = None

    def say(self, key: str, **values: object) -> str:
        """Words for a screen. A key with no words yet, as in a new game, stands for itself."""
        shown = self._shown
        entry = _mark(key)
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
