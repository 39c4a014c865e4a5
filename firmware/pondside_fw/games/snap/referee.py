"""Snap at the table: the pace of the flips, and each caller's reaction time.

A won centre is not a reveal. Play stays open, so runners-up reach the rules and learn their time.
"""

from pondside_fw.games.snap.rules import is_match
from pondside_fw.rules.base import FOUL
from pondside_fw.table.referee import BaseReferee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.snap.rules import Rules
    from pondside_fw.games.snap.typed import Moved, Timed, View
    from pondside_fw.rules.typed import Move
    from pondside_fw.table.table import Table

ON_TOP_MS = 1000
FLIP_MS = 3000
RUNNER_UP_MS = 3000  # after the winning call; a later press is not timed
LOOK_AGAIN_MS = 100


class Referee(BaseReferee):
    BELL_SECONDS = 180
    RACES = ("snap",)
    BALANCE_STEP_MS = 240

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.game: Rules = table.game  # type: ignore[assignment]
        self.flips = 0
        self.may_flip = True
        self.call: Moved | None = None  # the move event of a call, until the next flip
        self.times: list[int | None] = [None] * len(table.seats)  # each caller's reaction
        self._shown_at = 0  # when the card that calls are timed from was flipped
        self._won_at: int | None = None
        self._flip_due = table.wait(FLIP_MS)
        self._awaited = self.game.turn
        self._keeps_waiting = False

    def is_race(self, seat: int, move: "Move") -> bool:
        """A wrong call races nobody, so a seat's delay does not put off its cost."""
        game = self.game
        return move["move"] == "snap" and is_match(game.centre) and not game.benched[seat]

    def begin_turn(self) -> None:
        if not self._keeps_waiting:
            self._awaited = self.game.turn
            self.since = self.table.clock
            self._flip_due = self.since + self.table.wait(FLIP_MS)
        self._keeps_waiting = False

    def press(self, seat: int, move: "Move", pressed_at: int) -> None:
        if move["move"] == "snap":
            self._time_call(seat, pressed_at)
        elif not self.may_flip or self._call_is_held():
            return
        self.table.submit(seat, move)

    def moved(self, event: "Moved") -> None:
        clock = self.table.clock
        if event["move"] == "flip":
            self.flips += 1
            self.may_flip = False
            self.call = None
            # A won race's times stay up for one more card, in case the winner flips at once.
            if len(self.game.centre) > 1:
                self._shown_at = clock
                self._won_at = None
                self.times = [None] * len(self.times)
        elif event["move"] == "snap":
            self.call = event
            if event["result"] == FOUL:
                # Wrong calls must not put off the next flip.
                self._keeps_waiting = self.game.turn == self._awaited
            else:
                self._won_at = clock
                self.may_flip = True

    def due(self) -> int:
        return self._flip_due if self.may_flip else self.since + self.table.wait(ON_TOP_MS)

    def expire(self) -> None:
        if not self.may_flip:
            self.may_flip = True
        elif self._call_is_held():
            self._flip_due += LOOK_AGAIN_MS
        else:
            self.table.move_for(self.game.turn, {"move": "flip"})

    def view(self, seat: int | None) -> "View":
        view = self.game.view(seat)
        view["flip_in"] = 0 if self.may_flip else self.due() - self.table.clock
        return view

    def _call_is_held(self) -> bool:
        """A good call that is serving its seat's delay keeps the match on top."""
        if is_match(self.game.centre):
            for seat in range(len(self.times)):
                if self.table.is_waiting(seat):
                    return True
        return False

    def _time_call(self, seat: int, pressed_at: int) -> None:
        if self._won_at is None:
            counts = len(self.game.centre) > 1
        else:
            counts = pressed_at <= self._won_at + RUNNER_UP_MS
        if counts and self.times[seat] is None and not self.game.benched[seat]:
            ms = self.times[seat] = max(0, pressed_at - self._shown_at)
            timed: Timed = {"event": "call", "seat": seat, "ms": ms}
            self.table.emit(timed)
