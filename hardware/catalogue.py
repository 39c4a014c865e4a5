"""The parts in parts.toml."""

import tomllib
from dataclasses import dataclass, field

from hardware import HOME


@dataclass(frozen=True)
class Part:
    what: str
    maker: str
    mpn: str
    substitute: str
    cost: float
    lot: int = 1  # the smallest number sold
    value: str = ""
    height: float = 0.0
    needs: dict[str, int] = field(default_factory=dict)


_FILE = tomllib.loads((HOME / "parts.toml").read_text(encoding="utf-8"))
PARTS: dict[str, Part] = {key: Part(**entry) for key, entry in _FILE["parts"].items()}
EXTRAS: dict[str, dict[str, int]] = _FILE["extras"]


def kind_of(mpn: str) -> str:
    """The key in parts.toml of the part with this manufacturer's number."""
    for key, part in PARTS.items():
        if part.mpn == mpn:
            return key
    raise KeyError(f"{mpn!r} is in a KiCad file but not in hardware/parts.toml: add it there")
