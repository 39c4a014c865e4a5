"""Samples the keys every millisecond, with no help from the processor."""

import time
from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rp2 import DMA, StateMachine

    from pondside_fw.board.rp2.intrinsics import ptr32

_DMA_COUNT = const(2)  # a register, as a word index from its channel

# Viper code keeps its state in an array, with these fields.
_RING = const(0)
_DMA_A = const(1)
_DMA_B = const(2)
_MASK = const(3)
_CURSOR = const(4)
_FIRST = const(5)
_SECOND = const(6)
_COUNTED = const(7)  # samples that were read since `_t` was brought up to date

RING_BITS = const(11)  # of its size in bytes
_RING_WORDS = const(512)  # 256 samples: the loop may be away for many garbage collections
_RING_SAFE_MS = const(240)


@micropython.viper
def _skip_unchanged(fields: object, take_change: int) -> int:
    """Reads on to the first sample that differs from the last, and says whether there is one."""
    state = ptr32(fields)
    ring = ptr32(state[_RING])
    # The idle channel's count is 0.
    left = ptr32(state[_DMA_A])[_DMA_COUNT] + ptr32(state[_DMA_B])[_DMA_COUNT]
    head = (0 - left) & (_RING_WORDS - 2)
    while state[_CURSOR] != head:
        at = state[_CURSOR]
        second = ring[at + 1] & state[_MASK]
        differs = ring[at] != state[_FIRST] or second != state[_SECOND]
        if differs and not take_change:
            return 1
        state[_CURSOR] = (at + 2) & (_RING_WORDS - 1)
        state[_COUNTED] += 1
        if differs:
            state[_FIRST] = ring[at]
            state[_SECOND] = second
            return 1
    return 0


@micropython.viper
def _await_sample(fields: object):
    state = ptr32(fields)
    one = ptr32(state[_DMA_A])
    other = ptr32(state[_DMA_B])
    while (0 - one[_DMA_COUNT] - other[_DMA_COUNT]) & (_RING_WORDS - 2) == state[_CURSOR]:
        pass


class Sampler:
    """PIO samples every key each millisecond, and two DMA channels take turns to fill one ring.

    The processor plays no part, so nothing that it does can lose or reorder a press. The PIO
    and the clock share a crystal, so counting samples tells the time.
    """

    def __init__(
        self,
        reader: "StateMachine",
        dmas: "tuple[DMA, DMA]",
        addresses: "tuple[int, int, int]",
        mask: int,
        direct: "list[tuple[int, int]]",
    ) -> None:
        """`addresses` are the ring's and the two channels'. `direct` pairs pins' and keys' bits."""
        self.machine = reader
        self._dmas = dmas  # collecting them would free the channels
        self._direct = direct
        never = 1 << 29  # no sample looks like this, so the first one is reported
        self._state = array("I", addresses + (mask, 0, never, 0, 0))
        self._t: int | None = None

    def changed(self) -> bool:
        """Whether `read` has a change to report."""
        return bool(_skip_unchanged(self._state, 0))

    def await_sample(self) -> None:
        _await_sample(self._state)

    def read(self, now: int, changed: "Callable[[int, int, int], None]") -> int:
        state = self._state
        t = self._t
        if t is None:
            t = now - 1
            self.machine.active(True)
            time.sleep_ms(2)
        lost = now - t - state[_COUNTED] - _RING_SAFE_MS
        if lost > 0:  # the oldest samples are gone; carry on from what is left
            state[_CURSOR] = (state[_CURSOR] + 2 * lost) % _RING_WORDS
            t += lost
        while True:
            found = _skip_unchanged(state, 1)
            t += state[_COUNTED]
            state[_COUNTED] = 0
            if not found:
                self._t = t
                return t
            if self._direct:
                closed = 0
                for pin, bit in self._direct:
                    if not state[_SECOND] & pin:
                        closed |= bit
                changed(t, closed & 0xFFFFFF, closed >> 24 | 1 << 12)  # pad 0 is always there
            else:
                changed(t, state[_SECOND] ^ 0xFFFFFF, state[_FIRST] ^ 0x1FFFFFF)
