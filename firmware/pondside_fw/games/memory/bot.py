"""Memory bots take any pair that they remember, and otherwise look at new cards.

A new card may help the next player more than oneself, so the perfect bot sometimes turns a card
that everyone knows. With two seats it follows Zwick and Paterson ("The memory game", 1993).
"""

from pondside_fw.rules.chance import Chance
from pondside_fw.table.recall import Forgetful

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.memory.typed import Turn, TurnEvent, View

THINK_MS = (1900, 1600, 1400, 1200)
PERFECT = 3

# For three to six seats and each number of pairs left, bit k says that with k single cards known,
# one new card gains more pairs in the end than two. The tests work this out again.
ONE_IS_BETTER = (
    (0, 0, 0, 0, 2, 6, 12, 24, 50, 102, 220, 432, 866),
    (0, 0, 0, 0, 0, 0, 6, 12, 24, 48, 96, 194, 398),
    (0, 0, 0, 0, 0, 0, 0, 2, 6, 28, 56, 112, 224),
    (0, 0, 0, 0, 0, 0, 0, 0, 2, 6, 14, 28, 112),
)


def new_cards_wanted(players: int, pairs: int, known: int) -> int:
    """How many unseen cards to turn, with so many pairs left and single cards known."""
    if players == 1 or not known:
        return 2
    if players > 2:
        return 1 if ONE_IS_BETTER[players - 3][pairs] >> known & 1 else 2
    if (pairs + known) % 2 == 0 or (pairs, known) == (6, 1):
        return 1
    return 0 if 3 * known >= 2 * (pairs + 1) else 2


class Bot(Forgetful):
    SPANS = (3, 9, 24)

    def __init__(self, level: str, seat: int, chance: Chance) -> None:
        super().__init__(level, seat, chance)
        self._seen: dict[int, tuple[str, int]] = {}  # by place: the card, and when it fades
        self._wanted = 2  # new cards, in this turn
        self._passed = False  # since a new card was last seen; passing twice could never end

    def observe(self, event: "TurnEvent") -> None:
        if event.get("move") == "turn":
            self.moves += 1
            if event["at"] not in self._seen:
                self._passed = False
            self._seen[event["at"]] = (event["card"], self.fades_at())
            if event["seat"] == self.seat and "pair" in event and self._wanted == 0:
                self._passed = True

    def plan(self, view: "View") -> "list[tuple[int, Turn]]":
        if view["turn"] != self.seat:
            return []
        known = [at for at in view["down"] if self._seen.get(at, ("", 0))[1] > self.moves]
        cards = [self._seen[at][0] for at in known]
        if view["up"] is None:
            places = [at for at, card in zip(known, cards) if cards.count(card) == 2]
            self._wanted = 2 if places else self._weigh(view, len(known))
            plays_safe = self._wanted == 0
        else:
            places = [at for at, card in zip(known, cards) if card == view["card"]]
            plays_safe = self._wanted < 2
        if not places:
            unseen = [at for at in view["down"] if at not in known]
            places = (known if plays_safe else unseen) or view["down"]
        at = self.chance.pick(places)
        return [(self.about(THINK_MS[self.skill]), {"move": "turn", "at": at})]

    def _weigh(self, view: "View", known: int) -> int:
        if self.skill != PERFECT:
            return 2
        wanted = new_cards_wanted(len(view["scores"]), len(view["down"]) // 2, known)
        return 2 if wanted == 0 and self._passed else wanted
