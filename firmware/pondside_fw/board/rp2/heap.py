"""Chooses when garbage is collected, and keeps allocation quick."""

import gc

from micropython import const

from pondside_fw.board import chips

_USEFUL_HOLE = const(160)  # bytes: enough for the frames of the functions that draw
_LOADING_GARBAGE = const(14_000)
_SOME_GARBAGE = const(8000)
_KEPT_WHOLE = const(12_000)  # the heap fills upwards, and this much of its top is left alone


def _first_gap(size: int) -> int:
    """The address of the heap's first `size` free bytes, which become garbage."""
    return id((0,) * (size // 4))


class Heap:
    def __init__(self) -> None:
        self._collected_to = 0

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
        gap = _first_gap(_USEFUL_HOLE)
        last, block = 0, id((gap,))
        while last < block < gap:  # a lower block means that a collection has come in between
            last, block = block, id((gap,))

    def free(self) -> int:
        gc.collect()
        return gc.mem_free()
