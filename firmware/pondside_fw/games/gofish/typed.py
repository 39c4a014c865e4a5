"""Go Fish's moves, events and views. Only the type checker reads this."""

from typing import TypedDict

from pondside_fw.rules import typed as base
from pondside_fw.table.typed import MoveEvent


class Ask(base.Move):
    target: int
    card: str


class Answer(TypedDict):
    """What everyone sees come of an ask."""

    card: str  # that was asked for
    given: int
    drew: int
    lucky: int  # how many of those drawn were that card
    sets: list[str]


class AskEvent(MoveEvent, Answer):
    target: int


class View(base.TurnView):
    hand: list[str]
    counts: list[int]
    stock: int
    sets: list[list[str]]


class State(base.State):
    hands: list[list[str]]
    stock: list[str]
    sets: list[list[str]]
    turn: int
