"""Reads a board's description, which an install carries as JSON in /board.json."""

from pondside_fw.board.wiring import FORMAT, Display, Latch, Profile, Spi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def from_data(data: "dict[str, Any]") -> Profile:
    """The board that `profiles.to_data` described. Only the format is checked."""
    fields = _with_tuples(data)
    if fields.pop("format") != FORMAT:
        raise ValueError("the board's description is from another version: flash it again")
    for key, part in (("pad_bus", Spi), ("pond_bus", Spi), ("latch", Latch), ("display", Display)):
        if fields[key]:
            fields[key] = part(**fields[key])
    return Profile(**fields)


def _with_tuples(value: "Any") -> "Any":
    if isinstance(value, dict):
        return {key: _with_tuples(value[key]) for key in value}
    if isinstance(value, list):
        return tuple([_with_tuples(item) for item in value])
    return value
