"""Scripted Snap players who never look at the cards."""

from pondside_fw.rules.chance import Chance
from tests.support.characters import FLIP, SNAP


class BlindCaller:
    """Calls `after_ms` after every flip, or with `rate` that many times a second."""

    def __init__(self, seat, seed, after_ms=0, rate=0):
        self.seat = seat
        self.after_ms = after_ms
        self.rate = rate
        self.chance = Chance(seed, "blind")
        self.flips = 0
        self.due = 0 if rate else None

    def look(self, table, now):
        table.touch()
        if self.due is not None and now >= self.due:
            table.press(self.seat, SNAP)
            self.due = now + (700 + self.chance.below(601)) // self.rate if self.rate else None
        elif table.referee.flips != self.flips and not self.rate:
            self.flips = table.referee.flips
            self.due = now + self.after_ms
        elif table.referee.may_flip and table.view(self.seat)["turn"] == self.seat:
            table.press(self.seat, FLIP)
