"""Go Fish at the table: each ask is shown, and the last few stay in sight."""

from pondside_fw.games.gofish.rules import kinds
from pondside_fw.table.turns import TurnReferee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.gofish.rules import Rules
    from pondside_fw.games.gofish.typed import Ask, AskEvent, View
    from pondside_fw.table.table import Table

ASK_MS = 2000
ASKS_KEPT = 3


class Referee(TurnReferee):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.game: Rules = table.game  # type: ignore[assignment]
        self.asks: list[AskEvent] = []  # move events, the latest last

    def moved(self, event: "AskEvent") -> None:
        super().moved(event)
        if event["move"] == "ask":
            self.asks = (self.asks + [event])[-ASKS_KEPT:]
            self.table.show(event, ASK_MS)

    def view(self, seat: int | None) -> "View":
        return self.game.view(seat)

    def any_move(self, view: "View") -> "Ask":
        others = [seat for seat in range(len(view["counts"])) if seat != view["seat"]]
        pick = self.table.lots.pick
        return {"move": "ask", "target": pick(others), "card": pick(kinds(view["hand"]))}
