"""What a deck is, what it must keep to, and its file. `docs/decks.md` describes the file."""

import json
import sys
from hashlib import sha256

from pondside.textsize import lacking
from pondside_fw.draw.decks import MATCHING, ORDERED
from pondside_fw.rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# In the browser, `binascii` hides the quick decoder behind one that is written in Python.
if TYPE_CHECKING or sys.implementation.name != "micropython":
    from binascii import a2b_base64, b2a_base64, hexlify
else:
    from ubinascii import a2b_base64, b2a_base64, hexlify

FORMAT = "pondside-deck"
VERSION = 1

MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_SETS = 52
MAX_NAME = 24
MAX_TEXT = 40
PHOTO_SIDE = 104  # twice the biggest that a screen shows
PRINT_SIDE = 512
MAX_PRINT_BYTES = 100_000
OWN_CARDS = {"fish": ORDERED, "characters": MATCHING}  # what the games show with no deck
_MOST_NAMED = 12


class DeckError(ValueError):
    """Its message names each thing that is wrong, one to a line."""


def refuse(problems: "Sequence[str]") -> None:
    if problems:
        rest = len(problems) - _MOST_NAMED
        raise DeckError("\n".join(problems[:_MOST_NAMED]) + (f"\nAnd {rest} more." * (rest > 0)))


def quoted(text: str) -> str:
    return '"' + (text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…") + '"'


class Photo:
    """A square picture: PHOTO_SIDE pixels a side of RGB for screens, and a JPEG for paper."""

    def __init__(self, label: str, rgb: bytes, jpeg: bytes = b"") -> None:
        self.label = label
        self.rgb = rgb
        self.jpeg = jpeg


class Face:
    """`text` is its name, and is also what it shows unless it has a photo or pictures.

    Only built-in decks have the rest. `pictures` are sprites, each with how far it lies below
    the middle of a small card. `languages` has the text in each language.
    """

    def __init__(
        self,
        text: str,
        photo: Photo | None = None,
        pictures: "Sequence[tuple[str, int]]" = (),
        languages: dict[str, str] | None = None,
    ) -> None:
        self.text = text
        self.photo = photo
        self.pictures = pictures
        self.languages = languages or {}
        self.written = not photo and not pictures

    def text_in(self, language: str) -> str:
        return self.languages.get(language, self.text)


class Deck:
    """An ordered deck's sets are single faces, smallest first. A matching set has one or two."""

    def __init__(self, name: str, kind: str, sets: list[list[Face]]) -> None:
        self.name = name
        self.kind = kind
        self.sets = sets
        self.count = len(sets)
        digest = sha256(kind.encode())
        for faces in sets:
            for face in faces:
                digest.update(b"\0" + face.text.encode() + (face.photo.rgb if face.photo else b""))
            digest.update(b"\1")
        self.hash = hexlify(digest.digest()[:4]).decode()

    def names(self, language: str = "en") -> list[str]:
        return [faces[0].text_in(language) for faces in self.sets]


def games_for(kind: str, count: int) -> list[str]:
    return [game for game, fewest in _needs(kind) if count >= fewest]


def _needs(kind: str) -> list[tuple[str, int]]:
    games = [(game, registry.rules_of(game)) for game in registry.GAMES]
    return [(game, rules.FEWEST_FACES) for game, rules in games if kind == rules.FACES]


def check_name(name: str) -> None:
    """A name goes into a board's file names, settings and results, and into links."""
    odd = [c for c in name if not (c.isdigit() or c in " -_" or _is_letter(c)) or lacking(c)]
    if odd or not 0 < len(name) <= MAX_NAME or name != name.strip():
        raise DeckError(
            f"A deck cannot be called {quoted(name)}. Use up to {MAX_NAME} letters, digits, "
            "spaces, - and _."
        )
    if name in OWN_CARDS:
        raise DeckError(f"The games' own cards are called {name}. Choose another name.")


def _is_letter(letter: str) -> bool:
    """MicroPython's `isalpha` knows only ASCII."""
    return letter.isalpha() if letter < "\x80" else "À" <= letter <= "Ÿ" and letter not in "×÷"


def check_count(kind: str, count: int) -> None:
    if count > MAX_SETS:
        raise DeckError(f"There are {count} cards, and a deck holds at most {MAX_SETS}.")
    fewest = min([fewest for _, fewest in _needs(kind)] or [1])
    if count < fewest:
        which = "an ordered" if kind == ORDERED else "a matching"
        raise DeckError(
            f"Too few cards: there are {count}, and {which} deck needs at least {fewest}. "
            f"Add {fewest - count} more."
        )


def checked(name: str, kind: str, sets: list[list[Face]], also: "Sequence[str]" = ()) -> Deck:
    """Every deck from outside comes through here. `also` are problems that were found before."""
    check_name(name)
    if kind not in (ORDERED, MATCHING):
        raise DeckError(f"A deck is {ORDERED} or {MATCHING}.")
    problems = list(also)
    try:
        check_count(kind, len(sets))
    except DeckError as error:
        problems.append(str(error))
    seen: set[str] = set()
    for faces in sets[:MAX_SETS]:
        if not 1 <= len(faces) <= (1 if kind == ORDERED else 2):
            raise DeckError("A set has one face in an ordered deck, and one or two otherwise.")
        for face in faces:
            problems += _problems_of(face)
        written = {face.text for face in faces if face.written}
        problems += [f"{quoted(text)} is there twice." for text in sorted(written & seen)]
        seen |= written
    refuse(problems)
    return Deck(name, kind, sets)


def _problems_of(face: Face) -> list[str]:
    text = quoted(face.text)
    if len(face.text) > MAX_TEXT:
        return [f"{text} cannot fit on a card. Words of up to ten letters always do."]
    if not face.text.strip() or any(_is_control(letter) for letter in face.text):
        return [f"{face.text!r} is blank, or has a control character."]
    if face.photo is None:
        return [f"{text} has {quoted(c)}, which the font lacks." for c in lacking(face.text)]
    if len(face.photo.rgb) != 3 * PHOTO_SIDE * PHOTO_SIDE:
        return [f"The picture {text} is not {PHOTO_SIDE} pixels square."]
    if len(face.photo.jpeg) > MAX_PRINT_BYTES:
        return [f"The picture {text} is larger than the limit of {MAX_PRINT_BYTES:,} bytes."]
    return []


def _is_control(letter: str) -> bool:
    code = ord(letter)
    return code < 32 or 127 <= code < 160 or 0xD800 <= code < 0xE000


def from_photos(name: str, photos: "Sequence[Photo]", kind: str = MATCHING) -> Deck:
    """A photo whose copy for paper is too large is printed from its copy for screens."""
    sets = []
    for number, photo in enumerate(photos):
        label = " ".join(photo.label.replace("_", " ").split())
        label = "".join([letter for letter in label if not _is_control(letter)])[:MAX_TEXT]
        # A camera's own name for a file says nothing to a listener, and may give away a date.
        if not label.strip() or sum([letter.isdigit() for letter in label]) >= 4:
            label = f"Photo {number + 1}"
        jpeg = photo.jpeg if len(photo.jpeg) <= MAX_PRINT_BYTES else b""
        sets.append([Face(label, Photo(label, photo.rgb, jpeg))])
    return checked(name, kind, sets)


def to_json(value: object) -> str:
    """The same text from both Pythons, for lists, strings and numbers."""
    try:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    except TypeError:  # MicroPython has no such switch, and escapes no letter anyway
        return json.dumps(value, separators=(",", ":"))


def write(deck: Deck) -> bytes:
    sets = ",\n".join(["[" + ",".join(map(_face_json, faces)) + "]" for faces in deck.sets])
    head = f'"format":"{FORMAT}","version":{VERSION},"kind":"{deck.kind}"'
    return ("{" + head + ',"sets":[\n' + sets + "\n]}\n").encode()


def _face_json(face: Face) -> str:
    fields = '"text":' + to_json(face.text)
    if face.photo:
        for key, data in (("rgb", face.photo.rgb), ("jpeg", face.photo.jpeg)):
            fields += f',"{key}":"{b2a_base64(data).decode().strip()}"'
    return "{" + fields + "}"


def read(data: bytes, name: str) -> Deck:
    if len(data) > MAX_FILE_BYTES:
        raise DeckError(f"It is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    not_a_deck = DeckError("It is not a deck, or it is damaged. Make the deck again.")
    if data.count(b"[") + data.count(b"{") > 2 * MAX_SETS * (MAX_TEXT + 2):
        raise not_a_deck  # before the parser builds anything from it
    try:
        content = json.loads(data.decode().lstrip("\ufeff"))
    except (ValueError, RuntimeError):
        raise not_a_deck from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise not_a_deck
    version, kind, sets = content.get("version"), content.get("kind"), content.get("sets")
    if type(version) is int and version > VERSION:
        raise DeckError(f"It has version {version}, and this reads {VERSION}. Update Pondside.")
    if version != VERSION or not isinstance(kind, str) or not isinstance(sets, list):
        raise not_a_deck
    if len(sets) > MAX_SETS:
        check_count(kind, len(sets))
    try:
        faces = [[_read_face(face) for face in faces] for faces in sets]
    except (ValueError, TypeError):
        raise not_a_deck from None
    return checked(name, kind, faces)


def _read_face(face: object) -> Face:
    if not isinstance(face, dict) or not isinstance(face.get("text"), str):
        raise ValueError
    if "rgb" not in face:
        return Face(face["text"])
    photo = Photo(face["text"], a2b_base64(face["rgb"]), a2b_base64(face.get("jpeg", "")))
    return Face(face["text"], photo)
