"""Memory at the table: a miss stays up, so that everyone can learn it."""

from pondside_fw.rules.checks import Data
from pondside_fw.table.turns import TurnReferee

MISS_MS = 2000


class Referee(TurnReferee):
    OLDEST_SETS = "first"
    FIRST_OPTIONS = {"pairs": 6}

    last: Data | None = None  # the move event of the card turned last

    @staticmethod
    def level_options(level: int) -> Data:
        return {"pairs": (6, 8, 12, 12)[level - 1]}

    def moved(self, event: Data) -> None:
        super().moved(event)
        if event["move"] == "turn":
            self.last = event
            if event.get("pair") is False:
                self.table.show(event, MISS_MS)

    def any_move(self, view: Data) -> Data:
        return {"move": "turn", "at": self.table.lots.pick(view["down"])}
