"""JSON values in about a quarter of the room: small numbers and known words take one byte.

A byte under 0x80 is that number. From 0x80 it is an entry of KNOWN. The last six are tags,
each followed by a base-128 number: the value, or the length of what follows.

This is the format and its reader, which a game in progress may need. The writer is packing.py.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Stored results depend on these places: add at the end only. Any other word is spelt out.
# fmt: off
KNOWN = (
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
SEAT_KEYS = (
    "auto", "badge", "bot", "delay", "fouls", "guide", "left", "moves", "score", "think_ms", "wrong"
)
# fmt: on
LITTLE_KEYS = SEAT_KEYS + ("little",)  # a little one's seat has one value more
NUMBER, NEGATIVE, TEXT, LIST, DICT, SEAT = range(0xFA, 0x100)
MAX_DEPTH = 6
_VALUES_A_STEP = 12  # about a millisecond on the chip


def unpack(packed: bytes, into: "list[Any]") -> "Iterator[None]":
    """Appends the value to `into`, yielding between short steps so that a game can go on.

    Raises ValueError if `packed` is not one whole value.
    """
    values = into
    missing, kind = 1, LIST
    outer: list[tuple[list[Any], int, int]] = []
    at = done = 0
    try:
        while missing:
            code = packed[at]
            at += 1
            value: Any = code
            if code >= NUMBER:
                value, at = _read_number(packed, at)
                if code == NEGATIVE:
                    value = -value
                elif code == TEXT:
                    value, at = packed[at : at + value].decode(), at + value
                elif code != NUMBER:
                    if len(outer) > MAX_DEPTH:
                        raise ValueError("nested too deeply")
                    if value:
                        outer.append((values, missing, kind))
                        values, missing, kind = [], value * (2 if code == DICT else 1), code
                        continue
                    value = {} if code == DICT else []
            elif code >= 0x80:
                value = KNOWN[code - 0x80]
            values.append(value)
            missing -= 1
            while outer and not missing:
                value = values
                if kind == DICT:
                    value = {values[n]: values[n + 1] for n in range(0, len(values), 2)}
                elif kind == SEAT:
                    keys = LITTLE_KEYS if len(values) > len(SEAT_KEYS) else SEAT_KEYS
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
