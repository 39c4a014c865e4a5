"""Memory: turn two cards, and keep them if they are a pair."""

from pondside_fw.rules.base import OK, REFUSED, Game, Verdict
from pondside_fw.rules.characters import check_whole, deck_of
from pondside_fw.rules.checks import Data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.memory.typed import State, Turn, View
    from pondside_fw.rules.base import Choices
WIDTH = 4


class Rules(Game):
    NAME = "memory"
    SEATS = (1, 6)
    MOVES = ("turn",)
    SEAT_OPTIONS = ("dealer", "first")
    FACES = "matching"
    FEWEST_FACES = 6

    @classmethod
    def choices(cls, players: int) -> "Choices":
        choices = super().choices(players)
        choices["pairs"] = (12, 8, 6)
        return choices

    @classmethod
    def faces_needed(cls, options: Data) -> int:
        return int(options["pairs"])

    def deck(self) -> list[str]:
        return deck_of(self.options["pairs"], 2)

    def set_up(self, cards: list[str]) -> None:
        self.grid: list[str | None] = list(cards)
        self.up: int | None = None
        self.pairs: list[list[str]] = [[] for _ in range(self.players)]
        self.turn: int = self.options["first"]
        self.tries = 0

    def check_fields(self, move: Data) -> None:
        check_whole(move, "at")

    def play(self, seat: int, move: "Turn") -> Verdict:
        at, first = move["at"], self.up
        if seat != self.turn:
            return REFUSED, "not-your-turn"
        card = self.grid[at] if 0 <= at < len(self.grid) else None
        if card is None or at == first:
            return REFUSED, "bad-place"
        if first is None:
            self.facts = {"card": card}
            self.up = at
            return OK, None
        pair = self.grid[first] == card
        self.facts = {"card": card, "first_at": first, "first_card": self.grid[first], "pair": pair}
        self.up = None
        self.tries += 1
        if pair:
            self.grid[at] = self.grid[first] = None
            self.pairs[seat].append(card)
            if not any(self.grid):
                self.finish()
        else:
            self.turn = self.left_of(seat)
        return OK, None

    def scores(self) -> list[int]:
        return [len(pairs) for pairs in self.pairs]

    def state(self) -> "State":
        return {
            "grid": list(self.grid),
            "up": self.up,
            "pairs": [list(pairs) for pairs in self.pairs],
            "turn": self.turn,
            "winners": self.winners,
        }

    def view(self, seat: int | None) -> "View":
        up = self.up
        return {
            "seat": seat,
            "places": len(self.grid),
            "down": [at for at, card in enumerate(self.grid) if card and at != up],
            "up": up,
            "card": None if up is None else self.grid[up],
            "scores": self.scores(),
            "turn": self.turn,
            "tries": self.tries,
        }
