"""Samples the keys every millisecond, with no help from the processor."""

import time
from array import array

import micropython
import rp2
from machine import Pin
from micropython import const

from pondside_fw.board import chips, pio
from pondside_fw.board.rp2.pio_dma import RING_BITS, aligned_ring, program, registers_of
from pondside_fw.board.wiring import BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.board.rp2.intrinsics import ptr32
    from pondside_fw.board.wiring import Profile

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

_RING_WORDS = const(512)  # 256 samples: the loop may be away for six garbage collections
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

    def __init__(self, profile: "Profile") -> None:
        self._direct = tuple(
            (1 << pin, 1 << 6 * BUTTONS.index(button)) for pin, button in profile.direct_keys
        )
        latch = profile.latch
        if latch and profile.hub_button is not None:
            for number in range(6):  # the program reads six pins, whatever is fitted
                Pin(latch.data[0] + number, Pin.IN, Pin.PULL_UP)
            high = rp2.PIO.OUT_HIGH
            code = program(pio.PADS_AND_HUB, set_init=high, sideset_init=high)
            hub = Pin(profile.hub_button, Pin.IN, Pin.PULL_UP)
            pins = {
                "in_base": Pin(latch.data[0]),
                "set_base": Pin(latch.clock),
                "sideset_base": Pin(latch.load),
                "jmp_pin": hub,
            }
            mask = 0xFFFFFF
        else:
            for number, _ in profile.direct_keys:
                Pin(number, Pin.IN, Pin.PULL_UP)
            code = program(pio.DIRECT)
            pins = {"in_base": Pin(0)}
            mask = sum(pin for pin, _ in self._direct)
        self.machine = rp2.StateMachine(0, code, freq=1000 * pio.SAMPLE_CYCLES, **pins)
        self._memory, ring = aligned_ring()
        self._dmas = one, other = rp2.DMA(), rp2.DMA()
        for dma, following in ((one, other), (other, one)):
            control = dma.pack_ctrl(
                inc_read=False,
                ring_size=RING_BITS,
                ring_sel=True,
                treq_sel=chips.DREQ_PIO0_RX,
                chain_to=following.channel,
                high_pri=True,
            )
            dma.config(read=self.machine, write=ring, count=_RING_WORDS, ctrl=control)
        one.active(True)
        never = 1 << 29  # no sample looks like this, so the first one is reported
        self._state = array(
            "I", (ring, registers_of(one), registers_of(other), mask, 0, never, 0, 0)
        )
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
