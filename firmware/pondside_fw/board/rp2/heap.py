"""Chooses when garbage is collected, and keeps allocation quick."""

import gc

from micropython import const

from pondside_fw.board import chips

_PLUGS = const(64)
_PLUG_BYTES = const(1200)  # if that many lie this close, they have reached a large hole
_LEFT_UNPLUGGED = const(50_000)  # at the heap's top, or a full one would be collected too often
_LOADING_GARBAGE = const(14_000)
_SOME_GARBAGE = const(8000)
_KEPT_WHOLE = const(12_000)  # the heap fills upwards, and this much of its top is left alone


def _first_gap(size: int) -> int:
    """The address of the heap's first `size` free bytes, which become garbage."""
    return id((0,) * (size // 4))


class Heap:
    def __init__(self) -> None:
        self._collected_to = 0
        self._plugged_to = chips.HEAP_END

    def collect_if_low(self, good_moment: bool = False) -> None:
        gap = _first_gap(100)
        low = gap > chips.HEAP_END - _KEPT_WHOLE
        if gap - self._collected_to > _SOME_GARBAGE and (good_moment or low):
            gc.collect()
            self._collected_to = _first_gap(100)

    def pack(self, tightly: bool) -> None:
        gc.threshold(_LOADING_GARBAGE if tightly else -1)

    def hasten(self) -> None:
        # MicroPython looks for room from the first hole upwards, even for a function's frame.
        # Small holes make every search long and halve the speed, so garbage goes in to plug them.
        last, block = 0, id((self,))
        if block < self._plugged_to:  # so there has been a collection
            while block - last > _PLUG_BYTES and block < chips.HEAP_END - _LEFT_UNPLUGGED:
                all(zip(range(_PLUGS)))  # the quickest way to make many of the smallest objects
                last, block = block, id((self,))
            self._plugged_to = block

    def free(self) -> int:
        gc.collect()
        return gc.mem_free()
