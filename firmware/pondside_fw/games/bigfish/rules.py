"""Big Fish: everyone races to empty their hand into the pond.

A card is a number: fish are 1 to 48, and 49 to 52 are the puffers. Either way, the number
modulo 4 gives the colour. A hand is four sorted tuples, one a colour, so it can be handed to a
view or kept as history without a copy.
"""

from pondside_fw.rules.base import FOUL, OK, REFUSED, Game, Verdict
from pondside_fw.rules.checks import Data, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.bigfish.typed import Hand as Hand
    from pondside_fw.games.bigfish.typed import Move, Position, Public, State, View
    from pondside_fw.rules.base import Choices
else:
    Hand = tuple

COLOURS = ("green", "blue", "purple", "orange")
BIGGEST = 48
NO_CARD = 0
EMPTY_HAND = ((), (), (), ())
SMALL_HAND = 6
DEAREST_SLIP = 3  # cards
FREEZES_DEALT = 3  # house rule: later ponds leave the game
# Made once: on the chip, building a string takes a fifth of a millisecond.
_NAMES = tuple(
    ["%s-%s" % (COLOURS[n & 3], n + 1 if n < BIGGEST else "puffer") for n in range(BIGGEST + 4)]
)


def colour_of(card: int) -> int:
    return (card - 1) & 3


def is_puffer(card: int) -> bool:
    return card > BIGGEST


def size_of(card: int) -> int:
    return 0 if card > BIGGEST else card


def name_of(card: int) -> str:
    return _NAMES[card - 1]


def card_named(name: object) -> int:
    try:
        return _NAMES.index(name) + 1
    except ValueError:
        pass
    raise ValueError(f"unknown card {spell(name)}: cards are named like blue-14 or blue-puffer")


def fault(card: int, top: int, level: int) -> str | None:
    """Why this card may not go on that one, or None if it may."""
    same_colour = (card - top) & 3 == 0
    if card > BIGGEST:
        return None if same_colour else "puffer-colour"
    if card <= top <= BIGGEST:
        return "not-bigger"
    return "same-colour" if same_colour and level > 1 else None


def objection(view: "Position", card: int) -> str | None:
    """Why the view's seat may not play this card of its own now, or None if it may."""
    if view["lead"] is None:
        return fault(card, view["top"], view["level"])
    if view["lead"] == view["seat"]:
        return None
    return "paused" if view["top"] else "wait"


def playable(view: "View") -> list[int]:
    """The seat's legal cards: the smallest fish first, and puffers last."""
    return sorted([card for suit in view["hand"] for card in suit if not objection(view, card)])


def column(view: "View", colour: int, step: int = 0) -> int:
    """The card that a colour's column shows, `step` cards on from its usual one."""
    suit = view["hand"][colour]
    if not suit:
        return NO_CARD
    top = view["top"]
    shown = suit[0]
    if top and view["lead"] != view["seat"]:
        if suit[-1] > BIGGEST and (top - 1) & 3 == colour:
            shown = suit[-1]
        elif top <= BIGGEST:
            for card in suit:
                if card > BIGGEST:
                    break
                shown = card
                if card > top:
                    break
    if step:
        different = sorted(set(suit))
        return different[(different.index(shown) + step) % len(different)]
    return shown


def with_cards(hand: Hand, cards: list[int]) -> Hand:
    suits = [list(suit) for suit in hand]
    for card in cards:
        suits[(card - 1) & 3].append(card)
    return tuple([tuple(sorted(suit)) for suit in suits])


def without_card(hand: Hand, card: int) -> Hand:
    colour = (card - 1) & 3
    suit = hand[colour]
    at = suit.index(card)
    return hand[:colour] + (suit[:at] + suit[at + 1 :],) + hand[colour + 1 :]


class Rules(Game):
    NAME = "bigfish"
    MOVES = ("play",)
    LATER_OPTIONS = ("sizes", "small_hands", "little_seats", "little_share")
    FACES = "ordered"
    FEWEST_FACES = 12

    @classmethod
    def choices(cls, players: int) -> "Choices":
        choices = super().choices(players)
        choices["level"] = (4, 3, 2, 1)
        choices["short"] = (True, False) if players == 2 else (False, True)
        choices["pickup"] = ("all", "five")
        choices["sizes"] = (BIGGEST, 24, 12)
        choices["small_hands"] = (False, True)
        choices["little_seats"] = tuple(range(1 << cls.SEATS[1]))  # a bit for each seat
        choices["little_share"] = tuple(range(100, 25, -5))  # per cent of another's cards
        return choices

    @classmethod
    def settle(cls, players: int, options: Data) -> Data:
        settled = super().settle(players, options)
        if not settled["house"]:
            for key in cls.LATER_OPTIONS:
                settled.pop(key, None)
        return settled

    @classmethod
    def faces_needed(cls, options: Data) -> int:
        """The biggest fish."""
        sizes: int = options.get("sizes", BIGGEST)
        return min(sizes, BIGGEST // 2) if options.get("short") else sizes

    def deck(self) -> list[str]:
        biggest = self.faces_needed(self.options)
        cards = list(range(1, biggest + 1))
        if biggest < 4 * self.players:  # too few to go round
            cards *= 2
        if self.options["level"] >= 3:
            cards += list(range(BIGGEST + 1, BIGGEST + 5)) * min(3, len(cards) // 12)
        return [name_of(card) for card in cards]

    def set_up(self, cards: list[str]) -> None:
        self.level: int = self.options["level"]
        self.hands: list[Hand] = [EMPTY_HAND] * self.players
        self.counts = [0] * self.players
        self.pond: list[int] = []
        self.freezes = 0
        numbers = [card_named(name) for name in cards]
        dealt = SMALL_HAND * self.players if self.options.get("small_hands") else len(numbers)
        self.out = numbers[dealt:]
        self.slips = [0] * self.players
        littles = [seat for seat in range(self.players) if self.is_little(seat)]
        while littles and self.dealer not in littles:
            self.dealer = self.left_of(self.dealer)
        self.lead: int | None = self.dealer
        self._deal_out(numbers[:dealt])

    def is_little(self, seat: int) -> bool:
        return bool(self.options.get("little_seats", 0) >> seat & 1)

    def deal(self, cards: list[int]) -> list[list[int]]:
        """The dealer goes round as ever, but passes over a little one who has their share."""
        per_cent = self.options.get("little_share", 100)
        shares: list[list[int]] = [[] for _ in range(self.players)]
        seat = self.dealer
        rounds = dealt = 0
        while dealt < len(cards):
            if seat == self.dealer:
                rounds += 1
            seat = self.left_of(seat)
            if not self.is_little(seat) or 100 * len(shares[seat]) < rounds * per_cent:
                shares[seat].append(cards[dealt])
                dealt += 1
        return shares

    def check_fields(self, move: Data) -> None:
        card_named(move.get("card"))

    def play(self, seat: int, move: "Move") -> Verdict:
        card = card_named(move["card"])
        if card not in self.hands[seat][(card - 1) & 3]:
            return REFUSED, "not-in-hand"
        reason = objection(self.view(seat), card)
        if reason == "wait":
            return REFUSED, reason
        if reason:
            if self.is_little(seat):
                self._slip(seat)
            else:
                self._pick_up(seat)
            return FOUL, reason
        self._land(seat, card)
        return OK, None

    def scores(self) -> list[int]:
        return list(self.counts)

    def best(self, scores: list[int]) -> int:
        return min(scores)

    def state(self) -> "State":
        return {
            "hands": [[name_of(card) for suit in hand for card in suit] for hand in self.hands],
            "pond": [name_of(card) for card in self.pond],
            "out": [name_of(card) for card in self.out],
            "dealer": self.dealer,
            "lead": self.lead,
            "freezes": self.freezes,
            "winners": self.winners,
        }

    def view(self, seat: int | None) -> "View":
        return {
            "seat": seat,
            "hand": EMPTY_HAND if seat is None else self.hands[seat],
            "top": self.pond[-1] if self.pond else NO_CARD,
            "lead": self.lead,
            "level": self.level,
        }

    def public(self) -> "Public":
        return {
            "top": name_of(self.pond[-1]) if self.pond else None,
            "pond": len(self.pond),
            "lead": self.lead,
            "level": self.level,
            "counts": self.scores(),
        }

    def _land(self, seat: int, card: int) -> None:
        self.hands[seat] = without_card(self.hands[seat], card)
        self.counts[seat] -= 1
        self.pond.append(card)
        self.lead = None
        if not self.counts[seat]:
            self.winners = [seat]
        elif card > BIGGEST and self.level == 4:
            self.lead = seat
        elif not self._anyone_can_follow(card):
            self._freeze()

    def _anyone_can_follow(self, top: int) -> bool:
        for hand in self.hands:
            for suit in hand:
                # From the big end: a suit's puffers, then its biggest fish, settle it.
                for card in reversed(suit):
                    if not fault(card, top, self.level):
                        return True
                    if card <= BIGGEST:
                        break
        return False

    def _pick_up(self, seat: int) -> None:
        kept = self.pond[-5:] if self.options["pickup"] == "five" else self.pond
        self.facts = {"top": name_of(self.pond[-1]), "picked_up": len(kept)}
        self.out += self.pond[: len(self.pond) - len(kept)]
        self._give(seat, kept)
        self.pond = []
        self.lead = seat

    def _slip(self, seat: int) -> None:
        """A little one's foul costs a card or so from the bottom of the pond, and play goes on."""
        self.slips[seat] += 1
        cost = min(self.slips[seat], DEAREST_SLIP, len(self.pond) - 1)
        self.facts = {"top": name_of(self.pond[-1]), "picked_up": cost}
        self._give(seat, self.pond[:cost])
        self.pond = self.pond[cost:]

    def _freeze(self) -> None:
        self.freezes += 1
        if self.house:
            self.dealer = self.left_of(self.dealer)
        dealt = not self.house or self.freezes <= FREEZES_DEALT
        if dealt:
            self.chance.shuffle(self.pond)
            self._deal_out(self.pond)
        else:
            self.out += self.pond
        self.facts = {"frozen": "dealt" if dealt else "out"}
        self.pond = []
        self.lead = self.dealer

    def _deal_out(self, cards: list[int]) -> None:
        for seat, share in enumerate(self.deal(cards)):
            self._give(seat, share)

    def _give(self, seat: int, cards: list[int]) -> None:
        self.hands[seat] = with_cards(self.hands[seat], cards)
        self.counts[seat] += len(cards)
