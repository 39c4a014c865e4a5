"""Notices a long hold of the hub button, or of a pad's two arrows together."""

from pondside_fw.kit.parts import DOWN, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.menus.typed import Keys

HUB = 6
PAUSE_HOLD_MS = 1000
LONG_HOLD_MS = 2000
_ARROWS = 1 << UP | 1 << DOWN


class Holds:
    def __init__(self, keys: "Keys") -> None:
        self._keys = keys
        self._awaited: list[tuple[int, int, int]] = []  # (when, pad, length), the soonest first

    @property
    def due(self) -> int | None:
        return self._awaited[0][0] if self._awaited else None

    def note_press(self, t: int, pad: int, button: int) -> bool:
        """Whether it may be the start of a hold."""
        if pad != HUB and button < UP:
            return False
        self._forget(pad)
        for length in (PAUSE_HOLD_MS, LONG_HOLD_MS):
            self._awaited.append((t + length, pad, length))
        self._awaited.sort()
        return True

    def clear(self) -> None:
        self._awaited = []

    def take(self, now: int) -> tuple[int, int] | None:
        """The pad and the length of a hold that is complete by now, if there is one."""
        while self._awaited and self._awaited[0][0] <= now:
            _, pad, length = self._awaited.pop(0)
            held = self._keys.held(pad)
            wanted = 1 if pad == HUB else _ARROWS
            if held & wanted == wanted:
                return pad, length
            self._forget(pad)
        return None

    def _forget(self, pad: int) -> None:
        self._awaited = [hold for hold in self._awaited if hold[1] != pad]
