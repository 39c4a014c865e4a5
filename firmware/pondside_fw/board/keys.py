"""Turns key samples into presses: debounced, timed by first contact, and in order.

A press counts after two closed samples in a row and carries the time of its very first closed
sample. While one contact is still bouncing, later presses wait behind it, so a worn button loses
no race. The work is done for each change, not for each sample, so quiet time costs nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pondside_fw.board.hardware import Hardware

    Press = tuple[int, int, int]

HUB = 6  # the hub button is button 0 of this pad

REARM_MS = 20  # open for this long is a release
GLITCH_MS = 8  # one closed sample, then open for this long, was noise
CHATTER_MS = 20  # no contact holds up the others for longer than this
UNPLUG_MS = 5  # short, because even a brief loss of power blanks the panel
PLUG_MS = 150  # long, because a plug goes in crooked

_HUB_BIT = 1 << 24
_HUB_KEY = 48  # a key's number is its bit in the sample: button * 6 + pad
_EVERY_ROW = 0x41041  # times a mask of pads, gives those pads' bits in four rows


class Keys:
    def __init__(self, hardware: "Hardware", now: "Callable[[], int]") -> None:
        self._read = hardware.read_keys
        self._await_sample = hardware.await_sample
        self._now = now
        self._on_change = self._changed  # bound once: binding allocates
        self._pads = (1 << hardware.profile.pads) - 1
        self._colours = self._others = 0
        self._held = bytearray(HUB + 1)
        self._since = [0] * (_HUB_KEY + 1)  # each key's first contact
        self._closing: dict[int, int] = {}  # unconfirmed presses: when each last closed
        self._bounced: dict[int, int] = {}  # unconfirmed presses that are open again, and when
        self._opening: dict[int, int] = {}  # held keys that read open, and since when
        self._plugging: dict[int, int] = {}  # pads whose presence has changed, and when it counts
        self._wired = 0
        self._confirmed: list[Press] = []
        self.present = 0
        self.settled = self._read(now(), self._started)

    def poll(self) -> "Sequence[Press]":
        """The new presses, oldest first, each (t, pad, button)."""
        settled = self._read(self._now(), self._on_change)
        if self._closing and min(self._closing.values()) == settled:
            self._await_sample()  # it will confirm the press, and is less than a pass away
            settled = self._read(self._now(), self._on_change)
        if self._closing or self._bounced or self._opening or self._plugging:
            self._advance(settled)
            for key in self._closing:
                settled = min(settled, self._since[key] - 1)
            for key in self._bounced:
                settled = min(settled, self._since[key] - 1)
        self.settled = settled
        waiting = self._confirmed
        if not waiting:
            return ()
        waiting.sort()
        count = len(waiting)
        while count and waiting[count - 1][0] > settled:
            count -= 1
        self._confirmed = waiting[count:]
        return waiting[:count]

    def held(self, pad: int) -> int:
        return self._held[pad]

    def down_since(self, pad: int, button: int) -> int:
        return self._since[_HUB_KEY if pad == HUB else button * 6 + pad]

    def next_due(self, limit: int) -> int:
        """When poll() may next have news with no further change at the pins, or `limit`."""
        if self._closing or self._bounced:
            return self._now() + 1
        for opened in self._opening.values():
            limit = min(limit, opened + REARM_MS)
        for due in self._plugging.values():
            limit = min(limit, due + 1)
        return limit

    def _started(self, t: int, colours: int, others: int) -> None:
        """Pads that are there at power-on count at once, and buttons already down press nothing."""
        self.present = self._wired = others >> 12 & ~(others >> 18) & self._pads
        self._changed(t, colours, others)
        self._advance(t + 1)
        self._confirmed.clear()

    def _changed(self, t: int, colours: int, others: int) -> None:
        if self._closing or self._bounced or self._opening or self._plugging:
            self._advance(t - 1)
        wired = others >> 12 & ~(others >> 18) & self._pads
        if wired != self._wired:
            self._rewired(t, wired)
        # A cable that is half in reads as anything, so only a sound pad has buttons.
        trusted = (wired & self.present) * _EVERY_ROW
        colours &= trusted
        others &= trusted & 0xFFF | _HUB_BIT
        if colours != self._colours:
            self._edges(t, 0, colours, colours ^ self._colours)
            self._colours = colours
        if others != self._others:
            self._edges(t, 24, others, others ^ self._others)
            self._others = others

    def _rewired(self, t: int, wired: int) -> None:
        for pad in range(HUB):
            bit = 1 << pad
            if not (wired ^ self.present) & bit:
                self._plugging.pop(pad, None)
            elif (wired ^ self._wired) & bit:
                self._plugging[pad] = t - 1 + (PLUG_MS if wired & bit else UNPLUG_MS)
        self._wired = wired

    def _edges(self, t: int, key: int, closed: int, changed: int) -> None:
        while changed:
            if not changed & 15:
                changed >>= 4
                closed >>= 4
                key += 4
                continue
            if changed & 1:
                if not closed & 1:
                    unconfirmed = self._closing.pop(key, None) is not None
                    (self._bounced if unconfirmed else self._opening)[key] = t
                elif self._opening.pop(key, None) is None:
                    if self._bounced.pop(key, None) is None or t - self._since[key] > CHATTER_MS:
                        self._since[key] = t
                    self._closing[key] = t
            changed >>= 1
            closed >>= 1
            key += 1

    def _advance(self, t: int) -> None:
        """Draws the conclusions that follow from every sample up to `t` being known."""
        if self._closing:
            for key in _due(self._closing, t - 1):
                pad, button = (HUB, 0) if key == _HUB_KEY else (key % 6, key // 6)
                self._held[pad] |= 1 << button
                self._confirmed.append((self._since[key], pad, button))
        if self._bounced:
            _due(self._bounced, t + 1 - GLITCH_MS)
        if self._opening:
            for key in _due(self._opening, t + 1 - REARM_MS):
                pad, button = (HUB, 0) if key == _HUB_KEY else (key % 6, key // 6)
                self._held[pad] &= ~(1 << button)
        if self._plugging:
            for pad in _due(self._plugging, t):
                self.present ^= 1 << pad


def _due(times: "dict[int, int]", limit: int) -> "tuple[int, ...]":
    """Removes and returns the entries whose time is `limit` or earlier."""
    due: tuple[int, ...] = ()
    for key in times:
        if times[key] <= limit:
            due += (key,)
    for key in due:
        del times[key]
    return due
