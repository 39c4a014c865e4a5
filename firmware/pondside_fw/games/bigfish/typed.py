"""Big Fish's moves, views and events. Only the type checker reads this."""

from typing import NotRequired, TypedDict

from pondside_fw.rules import typed as base
from pondside_fw.table.typed import MoveEvent, Notice

Hand = tuple[tuple[int, ...], ...]


class Move(base.Move):
    """A "play" of a card. Only the referee hears of a "step" `by` some cards through one's
    columns, and of a little one's press on an "empty" column.
    """

    card: NotRequired[str]
    by: NotRequired[int]


class Position(base.View):
    """All that decides whether a card may be played."""

    top: int
    lead: int | None
    level: int


class View(Position):
    hand: Hand


class Public(TypedDict):
    top: str | None
    pond: int
    lead: int | None
    level: int
    counts: list[int]


class State(base.State):
    hands: list[list[str]]
    pond: list[str]
    out: list[str]
    dealer: int
    lead: int | None
    freezes: int


class Played(MoveEvent):
    """A foul also has `top` and `picked_up`. `frozen` is "dealt" or "out"."""

    card: str
    top: NotRequired[str]
    picked_up: NotRequired[int]
    frozen: NotRequired[str]


Event = Played | Notice
