"""Snap's views and events. Only the type checker reads this."""

from typing import NotRequired

from pondside_fw.rules import typed as base
from pondside_fw.table.typed import MoveEvent, Notice, OwnEvent


class View(base.TurnView):
    top: list[str]  # the centre's last two cards, the newest last
    centre: int
    counts: list[int]
    benched: list[int]  # the flips that each seat must still sit out
    flip_in: NotRequired[int]  # the referee adds how many ms the next flip must wait


class State(base.State):
    piles: list[list[str]]
    centre: list[str]
    turn: int
    benched: list[int]


class Moved(MoveEvent):
    """A flip has its card. A good call has the card too, and how many it won."""

    card: NotRequired[str]
    won: NotRequired[int]


class Timed(OwnEvent):
    """A "call" event: a caller's reaction time."""

    seat: int
    ms: int


Event = Moved | Notice
