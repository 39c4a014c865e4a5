"""Snap: flip cards in turn, and race to call two alike."""

from pondside_fw.rules.base import FOUL, OK, REFUSED, Game, Verdict
from pondside_fw.rules.characters import deck_of
from pondside_fw.rules.checks import Data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.snap.typed import State, View
    from pondside_fw.rules.base import Choices
    from pondside_fw.rules.typed import Move

BENCH_FLIPS = 3
KINDS = 9


def is_match(cards: list[str]) -> bool:
    """Whether the last two of these cards are alike."""
    return len(cards) > 1 and cards[-1] == cards[-2]


class Rules(Game):
    NAME = "snap"
    MOVES = ("flip", "snap")
    LATER_OPTIONS = ("kinds",)
    FACES = "matching"
    FEWEST_FACES = 4

    @classmethod
    def choices(cls, players: int) -> "Choices":
        choices = super().choices(players)
        choices["kinds"] = (KINDS, 6, 4)
        return choices

    @classmethod
    def settle(cls, players: int, options: Data) -> Data:
        settled = super().settle(players, options)
        if not settled["house"]:
            settled.pop("kinds", None)
        return settled

    @classmethod
    def faces_needed(cls, options: Data) -> int:
        kinds: int = options.get("kinds", KINDS)
        return kinds

    def deck(self) -> list[str]:
        kinds = self.faces_needed(self.options)
        return deck_of(kinds, max(4, 24 // kinds))

    def shuffled(self) -> list[str]:
        while True:
            cards = super().shuffled()
            # Cards are flipped in the order of the deal, and the last is never flipped:
            # its owner has won by then.
            matches = [at for at in range(1, len(cards) - 1) if cards[at] == cards[at - 1]]
            if matches or not self.house:
                return cards

    def set_up(self, cards: list[str]) -> None:
        self.piles: list[list[str]] = self.deal(cards)
        self.centre: list[str] = []
        self.turn = self.left_of(self.dealer)
        self.benched = [0] * self.players

    def play(self, seat: int, move: "Move") -> Verdict:
        verdict = self._flip(seat) if move["move"] == "flip" else self._call(seat)
        if verdict[0] != REFUSED:
            while not self.piles[self.turn]:
                self.turn = self.left_of(self.turn)
            if self._stands_alone() and not is_match(self.centre):
                self.finish()
        return verdict

    def scores(self) -> list[int]:
        return [len(pile) for pile in self.piles]

    def state(self) -> "State":
        return {
            "piles": [list(pile) for pile in self.piles],
            "centre": list(self.centre),
            "turn": self.turn,
            "benched": list(self.benched),
            "winners": self.winners,
        }

    def view(self, seat: int | None) -> "View":
        """Nobody may look at a pile, not even its owner."""
        return {
            "seat": seat,
            "top": self.centre[-2:],
            "centre": len(self.centre),
            "counts": self.scores(),
            "turn": self.turn,
            "benched": list(self.benched),
        }

    def _flip(self, seat: int) -> Verdict:
        if seat != self.turn:
            return REFUSED, "not-your-turn"
        if self._stands_alone():
            self.finish()
            return OK, None
        card = self.piles[seat].pop(0)
        self.centre.append(card)
        self.facts = {"card": card}
        if any(self.benched):
            self.benched = [max(0, flips - 1) for flips in self.benched]
        self.turn = self.left_of(seat)
        return OK, None

    def _call(self, seat: int) -> Verdict:
        if self.benched[seat]:
            return REFUSED, "benched"
        if len(self.centre) < 2:
            return REFUSED, "nothing-to-snap"
        if not is_match(self.centre):
            if self.house:
                self.benched[seat] = BENCH_FLIPS
                if self.piles[seat]:
                    self.centre.insert(0, self.piles[seat].pop(0))
            return FOUL, "no-match"
        self.facts = {"card": self.centre[-1], "won": len(self.centre)}
        self.chance.shuffle(self.centre)
        self.piles[seat] += self.centre
        self.centre = []
        self.turn = seat
        return OK, None

    def _stands_alone(self) -> bool:
        """Whether only one seat has cards."""
        return self.piles.count([]) == self.players - 1
