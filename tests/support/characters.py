"""Stacked decks and tables for the tests of Go Fish, Snap and Memory."""

from pondside_fw.rules.characters import deck_of
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import COUNTDOWN_MS, Table

FLIP = {"move": "flip"}
SNAP = {"move": "snap"}


def stacked(top, characters):
    """Four of each character, with the named cards on top and no two alike together below."""
    top = top.split() if isinstance(top, str) else list(top)
    rest = deck_of(characters, 1) * 4
    for card in top:
        rest.remove(card)
    return top + rest


def gofish_stack(hands, stock=""):
    """Deals these hands, seat 0 first, if the last seat is the dealer."""
    hands = [hand.split() for hand in hands]
    return stacked([card for cards in zip(*hands) for card in cards] + stock.split(), 13)


def snap_stack(top=""):
    return stacked(top, 9)


def ask(target, card):
    return {"move": "ask", "target": target, "card": card}


def turn(at):
    return {"move": "turn", "at": at}


def play(game, seat, move):
    line = {"seat": seat}
    line.update(move)
    game.check(line)
    return game.apply(line)


class Sitting:
    """People at a table. Times are in ms from the end of the countdown; the last seat deals."""

    def __init__(self, game, players, stack=None, seed=1, delays=(), **options):
        seats = [Seat(pad) for pad in range(players)]
        for seat, delay in zip(seats, delays):
            seat.delay = delay
        options["dealer"] = players - 1
        self.table = Table(game, seats, seed, options, stack)
        self.game = self.table.game
        self.referee = self.table.referee
        self.record = []
        self.table.recorder = self.record.append
        self.until(0)

    def until(self, ms):
        self.table.advance(COUNTDOWN_MS + ms)

    def press(self, ms, seats, move):
        self.table.advance(COUNTDOWN_MS + ms, True)
        self.table.touch()
        for seat in [seats] if isinstance(seats, int) else seats:
            self.table.press(seat, move)
        self.until(ms)

    def moves(self):
        return [(line["t"] - COUNTDOWN_MS, line.get("seat"), line["move"]) for line in self.record]

    def events(self, kind):
        return [event for event in self.table.events if event["event"] == kind]
