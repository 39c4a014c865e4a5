"""Big Fish positions, set up card by card. Fish are their numbers."""

from pondside_fw.games.bigfish.rules import EMPTY_HAND, Rules, name_of, with_cards
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import COUNTDOWN_MS, Table

GREEN_PUFFER, BLUE_PUFFER, PURPLE_PUFFER, ORANGE_PUFFER = 49, 50, 51, 52


def arrange(game, hands, pond=(), lead=None):
    game.hands = [with_cards(EMPTY_HAND, hand) for hand in hands]
    game.counts = [len(hand) for hand in hands]
    game.pond = list(pond)
    game.lead = lead
    return game


def position(hands, pond=(), lead=None, **options):
    return arrange(Rules(len(hands), 1, options), hands, pond, lead)


def move(card):
    return {"move": "play", "card": name_of(card)}


def play(game, seat, card):
    return game.apply({"seat": seat, "move": "play", "card": name_of(card)})


def held(game, seat):
    return sorted([card for suit in game.hands[seat] for card in suit])


class Race:
    """A table just past its countdown. Times count from there."""

    def __init__(self, hands, pond=(), lead=None, seed=1, helped=None, little=(), **options):
        seats = [Seat(pad) for pad in range(len(hands))]
        for seat, (guide, delay) in (helped or {}).items():
            seats[seat].guide, seats[seat].delay = guide, delay
        for seat in little:
            seats[seat].little = True
        self.table = Table("bigfish", seats, seed, options)
        self.game = arrange(self.table.game, hands, pond, lead)
        self.record = []
        self.table.recorder = self.record.append
        self.at(0)

    def at(self, ms):
        self.table.advance(COUNTDOWN_MS + ms)

    def press(self, ms, seat, card):
        """What came of it: ok, a foul's reason, bounce, or None."""
        self.table.advance(COUNTDOWN_MS + ms, True)
        self.table.events = []
        self.table.touch()
        self.table.press(seat, move(card))
        self.at(ms)
        for event in self.table.events:
            if event["event"] == "move":
                return event["reason"] or "ok"
            if event["event"] == "bounce":
                return "bounce"
        return None
