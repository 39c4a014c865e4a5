"""Checks a result that came from a table, before any of it is believed."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

from pondside_fw.rules.checks import check_number
from pondside_fw.store.packing import pack_result
from pondside_fw.table import badges

LARGEST = 2**40
_WORD = re.compile(r"[a-z][a-z0-9-]{0,30}")
_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Play:
    seat: int
    badge: int
    guide: bool
    moves: int
    think_ms: int
    auto: int
    fouls: dict[str, int]
    wrong: list[tuple[int, int]]
    little: bool = False


@dataclass(frozen=True)
class Result:
    id: int
    table: str
    symbol: str | None
    lesson: int
    game: str
    level: int | None
    ms: int
    plays: list[Play]
    deck: str | None = None
    deck_hash: str | None = None


def fingerprint(raw: object) -> bytes:
    """Leaves out the id, which a wipe reuses and a restored backup changes."""
    if isinstance(raw, dict):
        raw = {key: value for key, value in raw.items() if key != "id"}
    return hashlib.sha256(json.dumps(raw, sort_keys=True).encode()).digest()[:16]


def was_restored(raw: Any) -> bool:
    """A result's `uid` is a hash that covers its first id, and a restore gives it another."""
    if "uid" not in raw:
        return False
    try:
        unnamed = {key: value for key, value in raw.items() if key != "uid"}
        as_stored = pack_result(raw, raw["id"], raw["table"])
        return as_stored != pack_result(unnamed, raw["id"], raw["table"])
    except (KeyError, TypeError, ValueError):
        return False


def parse_result(raw: Any) -> Result:
    """Raises ValueError for anything that a table of this version would not have written."""
    try:
        in_lesson = raw["class"] is not None
        level = raw["options"].get("level")
        return Result(
            id=_count(raw["id"]),
            table=ascii(raw["table"])[1:-1],
            symbol=_word(raw["class"]) if in_lesson else None,
            lesson=_count(raw["lesson"]) if in_lesson else 0,
            game=_word(raw["game"]),
            level=None if level is None else _count(level, 1, 4),
            ms=_count(raw["ms"]),
            plays=[
                _play(n, seat) for n, seat in enumerate(raw["seats"]) if seat["badge"] is not None
            ],
            deck=_text(raw.get("deck")),
            deck_hash=_text(raw.get("deck_hash")),
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"not a result: {error!r}") from error


def _play(seat: int, raw: Any) -> Play:
    return Play(
        seat=seat,
        badge=_count(raw["badge"], 0, badges.BADGES - 1),
        guide=bool(raw["guide"]),
        moves=_count(raw["moves"]),
        think_ms=_count(raw["think_ms"]),
        auto=_count(raw["auto"]),
        fouls={_word(rule): _count(count) for rule, count in raw["fouls"].items()},
        wrong=[(_count(played, 0, 99), _count(top, 0, 99)) for played, top in raw["wrong"]],
        little=bool(raw.get("little")),
    )


def _count(value: object, lowest: int = 0, highest: int = LARGEST) -> int:
    return check_number("a count", value, lowest, highest)


def _text(value: object) -> str | None:
    if value is None:
        return None
    if not (isinstance(value, str) and len(value) <= _LONGEST_TEXT and value.isprintable()):
        raise ValueError(f"{value!r} is not a name")
    return value


def _word(value: object) -> str:
    if not isinstance(value, str) or not _WORD.fullmatch(value):
        raise ValueError(f"{value!r} is not a word")
    return value
