"""Evens out a mixed table between rematches.

A win adds to a seat's delay and a loss takes from it, in amounts that cancel when every seat
wins equally often. The weakest seat never waits. A person who keeps losing gets the guide.
Where a little one sits, only their help moves.
"""

from pondside_fw.table.seat import MOST_HELP, Seat

MAX_DELAY_MS = 4000
LOSSES_FOR_GUIDE = 3


def rebalance(seats: list[Seat], winners: list[int], step_ms: int) -> None:
    for index, seat in enumerate(seats):
        if index in winners:
            seat.handicap += step_ms // len(winners)
            seat.losses = 0
        else:
            seat.losses += 1
    least = min([seat.handicap for seat in seats])
    for seat in seats:
        seat.handicap = min(MAX_DELAY_MS, seat.handicap - least)


def move_help(seats: list[Seat], winners: list[int]) -> None:
    """A little one's win takes a step of help away, and a loss adds one. A tie does neither."""
    for index, seat in enumerate(seats):
        if seat.little and winners == [index]:
            seat.help = max(0, seat.help - 1)
        elif seat.little and index not in winners:
            seat.help = min(MOST_HELP, seat.help + 1)


def needs_guide(seat: Seat) -> bool:
    return not seat.bot and seat.losses >= LOSSES_FOR_GUIDE
