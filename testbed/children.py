"""Two scripted children, who see what their pad shows and press its buttons.

Their habits are assumptions: nobody has timed a child at Pondside.
"""

import random
from dataclasses import dataclass, replace

from pondside_fw.describe import Description
from pondside_fw.games.bigfish.rules import column, objection
from pondside_fw.games.memory.rules import WIDTH
from pondside_fw.games.snap.rules import is_match
from pondside_fw.kit.parts import DOWN, UP

SPREAD = 0.3  # of any time, either way, from press to press
COMMITTED_MS = 400  # a finger this close to its button cannot be stopped
ARROW_MS = 150


@dataclass(frozen=True)
class Habits:
    card_ms: float
    snap_ms: float
    recalls: int  # the cards last turned in Memory
    guesses: float = 0  # the share of presses that are made without looking
    steady: bool = False  # in Big Fish, whether a new top card leaves their beat unbroken

    def slowed(self, factor):
        return replace(self, card_ms=self.card_ms * factor, snap_ms=self.snap_ms * factor)


FIVE = Habits(card_ms=3500, snap_ms=1400, recalls=3, guesses=0.25)
EIGHT = Habits(card_ms=1800, snap_ms=800, recalls=9)
GUESSER = replace(FIVE, recalls=0, guesses=1)


class Child:
    """`look` is called whenever the table has changed, and at `due`."""

    def __init__(self, device, seat, habits, seed):
        self.device = device
        self.table = device.party.table
        self.seat = seat
        self.pad = self.table.seats[seat].pad
        self.habits = habits
        self.chance = random.Random(f"{seed} {seat}")
        self.due = None
        self.seen = None

    def hear(self, event):
        pass

    def think(self, ms):
        self.due = self.device.now + round(ms * self.chance.uniform(1 - SPREAD, 1 + SPREAD))

    def is_due(self):
        return self.due is not None and self.device.now >= self.due

    def is_committed(self):
        return self.due is not None and self.due - self.device.now <= COMMITTED_MS

    def guesses(self):
        return self.chance.random() < self.habits.guesses

    def press(self, button):
        self.due = None
        if button is not None:
            self.device.press_at(self.device.now, self.pad, button)


class BigFishChild(Child):
    """Plays the smallest card that fits. A guess is any column that has a card."""

    colour = None

    def look(self):
        table = self.table
        view = table.view(self.seat)
        if self.is_due():
            self.press(self._choose(view) if self.habits.steady else self.colour)
        seen = (view, table.open)
        distracted = seen != self.seen and not self.habits.steady
        if self.due is None or (distracted and not self.is_committed()):
            self.seen = seen
            self.colour = self._choose(view)
            self.think(self.habits.card_ms)

    def _choose(self, view):
        if not self.table.open or view["lead"] not in (None, self.seat):
            return None
        cards = [column(view, colour) for colour in range(4)]
        if self.guesses():
            return self.chance.choice([colour for colour in range(4) if cards[colour]])
        good = [card for card in cards if card and not objection(view, card)]
        return cards.index(min(good)) if good else None


class SnapChild(Child):
    """Calls every match, and takes a card's time to flip.

    Guesses are calls on other cards, as many as make them that share of all calls. One who only
    guesses calls on half of the cards, whatever they show.
    """

    MATCHES = 0.2  # of flips, about
    button = None

    def look(self):
        if self.is_due():
            self.press(self.button)
        view = self.table.view(self.seat)
        seen = (view["top"], view["centre"])
        if seen != self.seen and self.table.open and not self.is_committed():
            self.seen = seen
            self.due = None
            if len(view["top"]) == 2 and self._calls(view["top"]):
                self.button = self.chance.randrange(4)
                self.think(self.habits.snap_ms)
        if self.due is None and view["turn"] == self.seat and self.table.open:
            self.button = UP
            self.think(self.habits.card_ms)

    def _calls(self, top):
        guesses = self.habits.guesses
        if guesses == 1:
            return self.chance.random() < 0.5
        odds = guesses / (1 - guesses) * self.MATCHES / (1 - self.MATCHES)
        return is_match(top) or self.chance.random() < odds


class MemoryChild(Child):
    """Takes a pair that they know of, and else turns a card that they do not know."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.turned = []  # places and cards, the latest last
        self.wanted = None

    def hear(self, event):
        if event.get("move") == "turn":
            self.turned = [seen for seen in self.turned if seen[0] != event["at"]]
            self.turned.append((event["at"], event["card"]))

    def look(self):
        view = self.table.view(self.seat)
        if not self.table.open or view["turn"] != self.seat:
            self.due = self.wanted = None
        elif self.due is None:
            self.think(self.habits.card_ms)
        elif self.is_due():
            if self.wanted not in view["down"]:
                self.wanted = self._choose(view)
            row, colour = divmod(self.wanted, WIDTH)
            chosen = self.device.app.shell.page.chosen_row(view)
            if row == chosen:
                self.press(colour)
                self.wanted = None
                self.think(self.habits.card_ms)
            else:
                self.press(DOWN if row > chosen else UP)
                self.due = self.device.now + ARROW_MS

    def _choose(self, view):
        down = view["down"]
        if self.guesses():
            return self.chance.choice(down)
        recalled = dict(self.turned[::-1][: self.habits.recalls])
        recalled |= view.get("reminded", {})
        known = {at: card for at, card in recalled.items() if at in down}
        cards = list(known.values())
        if view["card"]:
            twins = [at for at in known if known[at] == view["card"]]
        else:
            twins = [at for at in known if cards.count(known[at]) == 2]
        return self.chance.choice(twins or [at for at in down if at not in known] or down)


class GoFishChild(Child):
    """Asks for any card, and takes a card's time over each press. It is only for timing a game."""

    def look(self):
        table = self.table
        actor = table.referee.actor()
        mine = self.seat == (table.view(None)["turn"] if actor is None else actor)
        if not (table.open and mine):
            self.due = None
            return
        if self.is_due():
            buttons = Description(self.device.app).buttons(self.pad)
            self.press(self.chance.choice([colour for colour in range(4) if buttons[colour]]))
        if self.due is None:
            self.think(self.habits.card_ms)


class MashingChild(Child):
    """Presses any button, with `card_ms` between presses. In Big Fish, only colours."""

    def look(self):
        if self.due is None or self.is_due():
            self.press(self.chance.randrange(4 if self.table.game.NAME == "bigfish" else 6))
            self.think(self.habits.card_ms)


CHILDREN = {"bigfish": BigFishChild, "snap": SnapChild, "memory": MemoryChild}


def play(device, children):
    """Runs the device's game to its end, and returns the result."""
    party = device.party
    table = party.table
    device.listeners[:] = [child.hear for child in children]
    while party.result is None:
        party.resume()
        for child in children:
            child.look()
        version = table.version
        due = min([child.due for child in children if child.due] + [device.now + 1000])
        device.run_until(lambda: table.version != version, due - device.now)  # noqa: B023
    return party.result
