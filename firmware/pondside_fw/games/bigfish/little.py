"""A little one's help in Big Fish: a smaller hand, and a pond that waits for them.

It is loaded only when one sits at the table.
"""

from pondside_fw.games.bigfish.rules import playable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.games.bigfish.rules import Rules
    from pondside_fw.rules.checks import Data
    from pondside_fw.table.seat import Seat
    from pondside_fw.table.table import Table

POND_WAITS_MS = 7000
# For each amount of help: their share of the cards, in a game of 12 sizes and in a bigger one;
_SHARES = ((100, 100, 95, 85, 75, 65, 55, 45, 40), (100, 85, 70, 60, 50, 45, 40, 35, 30))
# and how many cards another may play before the pond waits.
_RUNS = (99, 4, 3, 2, 2, 2, 2, 2, 1)
_CLOSE = 2  # that is one card fewer, unless the little one leads by more than this


def smaller_hands(seats: "list[Seat]", options: "Data") -> "Data":
    littles = [n for n, seat in enumerate(seats) if seat.little]
    most = max([seats[n].help for n in littles]) if len(littles) < len(seats) else 0
    share = _SHARES[options.get("sizes") != 12][most]
    return {"little_seats": sum([1 << n for n in littles]), "little_share": share}


class Waiting:
    """After another's run of cards, the pond waits for a little one who could play."""

    def __init__(self, table: "Table", game: "Rules", is_resting: "Callable[[int], bool]") -> None:
        self._table = table
        self._game = game
        self._is_resting = is_resting
        self._runs = [0] * game.players  # each seat's cards since a little one last had a go
        self.seat: int | None = None  # that it waits for
        self.until = 0

    def note_card(self, seat: int) -> None:
        table, game = self._table, self._game
        if table.seats[seat].little or game.lead is not None:
            self.stop()
            return
        self._runs[seat] += 1
        for index, player in enumerate(table.seats):
            close = game.counts[seat] <= game.counts[index] + _CLOSE
            left_out = player.little and self._runs[seat] >= _RUNS[player.help] - close
            if left_out and not self._is_resting(index) and playable(game.view(index)):
                self.seat = index
                self.until = table.clock + table.wait(POND_WAITS_MS)

    def stop(self) -> None:
        self.seat = None
        self._runs = [0] * len(self._runs)
