"""Big Fish bots choose among their four columns, as a person does."""

from pondside_fw.games.bigfish.rules import column, is_puffer, name_of, objection
from pondside_fw.table.bots import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.bigfish.typed import Move, View

THINK_MS = (2500, 1300, 800, 400)
SLIPS_PER_MILLE = (60, 25, 8, 0)


class Bot(Player):
    def plan(self, view: "View") -> "list[tuple[int, Move]]":
        leading = view["lead"] == self.seat
        if view["lead"] is not None and not leading:
            return []
        shown = [column(view, colour) for colour in range(4)]
        good = [card for card in shown if card and not objection(view, card)]
        bad = [card for card in shown if card and card not in good]
        if bad and self.happens(SLIPS_PER_MILLE[self.skill]):
            card = self.chance.pick(bad)
        elif not good:
            return []
        elif self.skill == 0:
            card = self.chance.pick(good)
        elif is_puffer(max(good)) and (not leading or view["level"] == 4):
            # A puffer seldom fits, and at level 4 it buys a lead for a small fish.
            card = max(good)
        else:
            card = min(good)
        return [(self.about(THINK_MS[self.skill]), {"move": "play", "card": name_of(card)})]
