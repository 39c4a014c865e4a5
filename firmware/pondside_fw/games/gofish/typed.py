"""Go Fish's moves, events and views. Only the type checker reads this."""

from typing import Literal, NotRequired, TypedDict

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


class OpenAsk(TypedDict):
    """An ask that waits for its answer, or after "Go fish" for the draw. No record has it."""

    event: Literal["asked", "fish"]
    seat: int
    target: int
    card: str


class View(base.TurnView):
    hand: list[str]
    counts: list[int]
    stock: int
    sets: list[list[str]]
    alike: NotRequired[int]  # how many make a set, if not four
    reminded: NotRequired[list[tuple[int, str]]]  # a little one's: who holds what, as all have seen


class State(base.State):
    hands: list[list[str]]
    stock: list[str]
    sets: list[list[str]]
    turn: int
