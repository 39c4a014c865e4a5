"""Go Fish: ask for characters, and collect sets of four, or in the small game pairs."""

from pondside_fw.rules.base import OK, REFUSED, Game, Verdict
from pondside_fw.rules.characters import CHARACTERS, check_whole, deck_of
from pondside_fw.rules.checks import Data, check_choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.gofish.typed import Ask, State, View
    from pondside_fw.rules.base import Choices
SET = 4
PAIR = 2
FEW_CHARACTERS = 8


def kinds(hand: list[str]) -> list[str]:
    """The different characters in a hand, in the deck's order."""
    return [name for name in CHARACTERS if name in hand]


def _size(options: Data) -> tuple[int, int]:
    """How many characters there are, and how many of each."""
    house = options if options.get("house", True) else {}
    return house.get("characters", len(CHARACTERS)), house.get("alike", SET)


class Rules(Game):
    NAME = "gofish"
    MOVES = ("ask",)
    LATER_OPTIONS = ("alike", "characters")
    FACES = "matching"
    FEWEST_FACES = FEW_CHARACTERS

    @classmethod
    def choices(cls, players: int) -> "Choices":
        choices = super().choices(players)
        choices["lucky"] = ("turn", "card")
        choices["alike"] = (SET, PAIR)
        choices["characters"] = (len(CHARACTERS), FEW_CHARACTERS)
        return choices

    @classmethod
    def faces_needed(cls, options: Data) -> int:
        return _size(options)[0]

    def deck(self) -> list[str]:
        return deck_of(*_size(self.options))

    def set_up(self, cards: list[str]) -> None:
        self.alike = _size(self.options)[1]
        # Always an odd number, so that pairs cannot empty a hand at the deal.
        each = 3 if self.alike == PAIR else 7 if self.players == 2 else 5
        while 4 * self.players * each > 3 * len(cards):
            each -= 2
        dealt = self.players * each
        self.hands: list[list[str]] = self.deal(cards[:dealt])
        self.stock = cards[dealt:]
        self.sets: list[list[str]] = [[] for _ in range(self.players)]
        self.turn = self.left_of(self.dealer)
        for seat, hand in enumerate(self.hands):
            self._lay_sets(seat, kinds(hand))

    def check_fields(self, move: Data) -> None:
        check_choice("card", move.get("card"), CHARACTERS)
        check_whole(move, "target")

    def play(self, seat: int, move: "Ask") -> Verdict:
        target, card = move["target"], move["card"]
        if seat != self.turn:
            return REFUSED, "not-your-turn"
        if target == seat or not 0 <= target < self.players:
            return REFUSED, "bad-target"
        if card not in self.hands[seat]:
            return REFUSED, "not-in-hand"
        given = self.hands[target].count(card)
        if given:
            self._take_all(target, card)
            self.hands[seat] += [card] * given
        drawn = [] if given else self._fish(seat, card)
        self.facts = {
            "given": given,
            "drew": len(drawn),
            "lucky": drawn.count(card),
            "sets": self._lay_sets(seat, [card] + drawn[-1:]),
        }
        if self.alike == PAIR:
            self._refill(seat)
            self._refill(target)
        if not self.stock or not all(self.hands):
            self.finish()
        return OK, None

    def scores(self) -> list[int]:
        return [len(sets) for sets in self.sets]

    def state(self) -> "State":
        return {
            "hands": [list(hand) for hand in self.hands],
            "stock": list(self.stock),
            "sets": [list(sets) for sets in self.sets],
            "turn": self.turn,
            "winners": self.winners,
        }

    def view(self, seat: int | None) -> "View":
        view: View = {
            "seat": seat,
            "hand": [] if seat is None else list(self.hands[seat]),
            "counts": [len(hand) for hand in self.hands],
            "stock": len(self.stock),
            "sets": [list(sets) for sets in self.sets],
            "turn": self.turn,
        }
        if self.alike != SET:
            view["alike"] = self.alike
        return view

    def _refill(self, seat: int) -> None:
        """With pairs a hand is soon empty, which would end the game as it began."""
        if self.stock and not self.hands[seat]:
            self.hands[seat].append(self.stock.pop(0))

    def _fish(self, seat: int, wanted: str) -> list[str]:
        drawn = [self.stock.pop(0)]
        literal = self.options["lucky"] == "card"
        while literal and drawn[-1] == wanted and self.stock:
            drawn.append(self.stock.pop(0))
        self.hands[seat] += drawn
        if literal or drawn[-1] != wanted:
            self.turn = self.left_of(seat)
        return drawn

    def _lay_sets(self, seat: int, candidates: list[str]) -> list[str]:
        laid = []
        for card in candidates:
            if self.hands[seat].count(card) == self.alike:
                self._take_all(seat, card)
                laid.append(card)
        self.sets[seat] += laid
        return laid

    def _take_all(self, seat: int, card: str) -> None:
        self.hands[seat] = [held for held in self.hands[seat] if held != card]
