"""Memory at the table: a miss stays up, so that everyone can learn it."""

from pondside_fw.rules.checks import Data
from pondside_fw.table.turns import TurnReferee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.memory.rules import Rules
    from pondside_fw.games.memory.typed import Turn, TurnEvent, View
    from pondside_fw.table.table import Table

MISS_MS = 2000


class Referee(TurnReferee):
    OLDEST_SETS = "first"
    FIRST_OPTIONS = {"pairs": 6}

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.game: Rules = table.game  # type: ignore[assignment]
        self.last: TurnEvent | None = None  # the card turned last

    @staticmethod
    def level_options(level: int) -> Data:
        return {"pairs": (6, 8, 12, 12)[level - 1]}

    def moved(self, event: "TurnEvent") -> None:
        super().moved(event)
        if event["move"] == "turn":
            self.last = event
            if event.get("pair") is False:
                self.table.show(event, MISS_MS)

    def view(self, seat: int | None) -> "View":
        return self.game.view(seat)

    def any_move(self, view: "View") -> "Turn":
        return {"move": "turn", "at": self.table.lots.pick(view["down"])}
