"""JSON values in about a quarter of the room: small numbers and known words take one byte.

A byte under 0x80 is that number. From 0x80 it is an entry of _KNOWN. The last six are tags,
each followed by a base-128 number: the value, or the length of what follows.
"""

import binascii
import hashlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

# Stored results depend on these places: add at the end only. Any other word is spelt out.
# fmt: off
_KNOWN = (
    None, False, True,
    "table", "uid", "game", "seed", "options", "ms", "bell", "winners", "class", "lesson", "seats",
    "badge", "bot", "left", "guide", "delay", "score", "moves", "think_ms", "auto", "fouls",
    "wrong", "bigfish", "gofish", "snap", "memory", "easy", "normal", "hard", "perfect",
    "level", "short", "pickup", "all", "five", "lucky", "turn", "card", "pairs", "first", "house",
    "dealer", "not-bigger", "same-colour", "puffer-colour", "paused", "no-match",
    "deck", "deck_hash", "alike", "characters", "kinds", "sizes", "small_hands",
    "little_seats", "little_share",
)
# An object with just these keys is stored as its values alone.
_SEAT_KEYS = (
    "auto", "badge", "bot", "delay", "fouls", "guide", "left", "moves", "score", "think_ms", "wrong"
)
# fmt: on
_LITTLE_KEYS = _SEAT_KEYS + ("little",)  # a little one's seat has one value more
_LITTLE_SORTED = tuple(sorted(_LITTLE_KEYS))
_NUMBER, _NEGATIVE, _TEXT, _LIST, _DICT, _SEAT = range(0xFA, 0x100)
_MAX_DEPTH = 6
_VALUES_A_STEP = 12  # about a millisecond on the chip


def pack_result(result: "Mapping[str, object]", new_id: int, table: str) -> bytes:
    """Gives it a `table` and a `uid`, unless it has them."""
    stored = {key: result[key] for key in result if key != "id"}
    if "uid" not in stored:
        stored["table"] = table
        digest = hashlib.sha256(pack([new_id, stored])).digest()
        stored["uid"] = binascii.hexlify(digest[:8]).decode()
    return pack(stored)


def pack(value: "Any") -> bytes:
    """Raises ValueError for a float, a number past 63 bits, or nesting past _MAX_DEPTH."""
    packed = bytearray()
    _pack(value, packed, 0)
    return bytes(packed)


def _pack(value: "Any", packed: bytearray, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deeply")
    if type(value) is int:
        if 0 <= value < 0x80:
            packed.append(value)
        else:
            _tag(_NUMBER if value > 0 else _NEGATIVE, abs(value), packed)
    elif isinstance(value, (list, tuple)):
        _tag(_LIST, len(value), packed)
        for item in value:
            _pack(item, packed, depth + 1)
    elif isinstance(value, dict):
        keys = tuple(sorted(value))
        tag = _SEAT if keys in (_SEAT_KEYS, _LITTLE_SORTED) else _DICT
        if keys == _LITTLE_SORTED:
            keys = _LITTLE_KEYS
        _tag(tag, len(keys), packed)
        for key in keys:
            if tag == _DICT:
                _pack(key, packed, depth + 1)
            _pack(value[key], packed, depth + 1)
    elif not (value is None or isinstance(value, (bool, str))):
        raise ValueError("only whole numbers, text, lists and objects can be stored")
    elif value in _KNOWN:
        packed.append(0x80 + _KNOWN.index(value))
    else:
        text = str(value).encode()
        _tag(_TEXT, len(text), packed)
        packed.extend(text)


def _tag(tag: int, number: int, packed: bytearray) -> None:
    if number >> 63:
        raise ValueError("a number is too large")
    packed.append(tag)
    while number > 0x7F:
        packed.append(0x80 | number & 0x7F)
        number >>= 7
    packed.append(number)


def unpack(packed: bytes, into: "list[Any]") -> "Iterator[None]":
    """Appends the value to `into`, yielding between short steps so that a game can go on.

    Raises ValueError if `packed` is not one whole value.
    """
    values = into
    missing, kind = 1, _LIST
    outer: list[tuple[list[Any], int, int]] = []
    at = done = 0
    try:
        while missing:
            code = packed[at]
            at += 1
            value: Any = code
            if code >= _NUMBER:
                value, at = _read_number(packed, at)
                if code == _NEGATIVE:
                    value = -value
                elif code == _TEXT:
                    value, at = packed[at : at + value].decode(), at + value
                elif code != _NUMBER:
                    if len(outer) > _MAX_DEPTH:
                        raise ValueError("nested too deeply")
                    if value:
                        outer.append((values, missing, kind))
                        values, missing, kind = [], value * (2 if code == _DICT else 1), code
                        continue
                    value = {} if code == _DICT else []
            elif code >= 0x80:
                value = _KNOWN[code - 0x80]
            values.append(value)
            missing -= 1
            while outer and not missing:
                value = values
                if kind == _DICT:
                    value = {values[n]: values[n + 1] for n in range(0, len(values), 2)}
                elif kind == _SEAT:
                    keys = _LITTLE_KEYS if len(values) > len(_SEAT_KEYS) else _SEAT_KEYS
                    value = {key: values[n] for n, key in enumerate(keys)}
                values, missing, kind = outer.pop()
                values.append(value)
                missing -= 1
            done += 1
            if done % _VALUES_A_STEP == 0:
                yield None
    except (IndexError, TypeError):
        raise ValueError("not a packed value")
    if at != len(packed):
        raise ValueError("not one packed value")


def _read_number(packed: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while packed[at] & 0x80:
        number |= (packed[at] & 0x7F) << shift
        shift += 7
        at += 1
        if shift > 56:
            raise ValueError("a number is too large")
    return number | packed[at] << shift, at + 1
