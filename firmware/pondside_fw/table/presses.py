"""Presses that wait to be judged, from people and bots alike."""

from pondside_fw.rules.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.rules.typed import Move


class PressQueue:
    """Hands presses out by time. Those of one millisecond go by lot, never by seat."""

    def __init__(self, lots: Chance) -> None:
        self._lots = lots
        self._waiting: list[tuple[int, int, Move, int]] = []

    def add(self, due: int, seat: int, move: "Move", pressed_at: int) -> None:
        at = len(self._waiting)
        while at and self._waiting[at - 1][0] > due:
            at -= 1
        self._waiting.insert(at, (due, seat, move, pressed_at))

    def due(self) -> int | None:
        return self._waiting[0][0] if self._waiting else None

    def pop(self) -> "tuple[int, int, Move, int]":
        waiting = self._waiting
        tied = 1
        while tied < len(waiting) and waiting[tied][0] == waiting[0][0]:
            tied += 1
        return waiting.pop(self._lots.below(tied) if tied > 1 else 0)

    def holds(self, seat: int, now: int) -> bool:
        """Whether a press that this seat has made is serving its delay."""
        for due, owner, _, pressed_at in self._waiting:
            if owner == seat and pressed_at <= now and pressed_at < due:
                return True
        return False

    def drop_unmade(self, now: int) -> None:
        """Forgets presses that bots had only planned."""
        self._waiting = [press for press in self._waiting if press[3] <= now]

    def clear(self) -> None:
        self._waiting = []
