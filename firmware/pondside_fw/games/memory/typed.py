"""Memory's moves, events and views. Only the type checker reads this."""

from typing import NotRequired

from pondside_fw.rules import typed as base
from pondside_fw.table.typed import MoveEvent


class Turn(base.Move):
    at: int


class TurnEvent(MoveEvent):
    """A try's second card also tells of the first."""

    at: int
    card: str
    first_at: NotRequired[int]
    first_card: NotRequired[str]
    pair: NotRequired[bool]


class View(base.TurnView):
    places: int
    down: list[int]
    up: int | None
    card: str | None  # the one that is up
    scores: list[int]
    tries: int
    reminded: NotRequired[dict[int, str]]  # a little one's: the cards seen last, by place


class State(base.State):
    grid: list[str | None]
    up: int | None
    pairs: list[list[str]]
    turn: int
