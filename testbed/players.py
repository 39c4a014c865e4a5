"""Scripted people, who press a table's buttons without a screen."""

from pondside_fw.games.bigfish.rules import column, name_of, objection
from pondside_fw.rules.chance import Chance
from pondside_fw.table.table import OVER

FLIP = {"move": "flip"}
SNAP = {"move": "snap"}


def press_column(table, seat, colour):
    card = column(table.view(seat), colour, table.referee.steps[seat])
    table.touch()
    if card:
        table.press(seat, {"move": "play", "card": name_of(card)})


class Masher:
    """Presses any colour, so many times a second."""

    def __init__(self, seat, rate, seed):
        self.seat = seat
        self.gap = 1000 // rate
        self.chance = Chance(seed, "masher")
        self.due = 0

    def look(self, table, now):
        if now >= self.due:
            press_column(table, self.seat, self.chance.below(4))
            self.due = now + self.gap * (70 + self.chance.below(61)) // 100


class Honest:
    """Takes about `think_ms` to find a good column, and cannot stop a finger in its last 400 ms."""

    def __init__(self, seat, think_ms, seed):
        self.seat = seat
        self.think_ms = think_ms
        self.chance = Chance(seed, f"honest{seat}")
        self.due = None
        self.colour = None
        self.seen = None

    def look(self, table, now):
        if self.due is not None and now >= self.due:
            press_column(table, self.seat, self.colour)
            self.due = self.seen = None
            return
        view = table.view(self.seat)
        seen = (view, table.open, table.referee.is_resting(self.seat), table.is_waiting(self.seat))
        if seen != self.seen and (self.due is None or self.due - now > 400):
            self.seen = seen
            cards = [column(view, colour) for colour in range(4)]
            good = [card for card in cards if card and not objection(view, card)]
            self.due = None
            if good and seen[1:] == (True, False, False):
                self.colour = cards.index(min(good))
                self.due = now + self.think_ms * (700 + self.chance.below(601)) // 1000


class BlindCaller:
    """In Snap, calls `after_ms` after every flip, or with `rate` that many times a second."""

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


def play_out(party, people=()):
    """Runs the party's game to its end and returns the result."""
    table = party.table
    while table.phase != OVER:
        party.resume()
        dues = [person.due for person in people if person.due is not None] + [table.due]
        now = max(party.now, min(dues))
        party.advance(now, True)
        for person in people:
            person.look(table, now)
        party.advance(now)
        for person in people:
            person.look(table, now)
    party.events = []
    return party.result
