"""Goes before the real boot script. Keeps `least`, the least free heap after any collection."""

import gc

import machine

least = 1 << 20


def note_free_heap(_):
    global least
    gc.collect()
    least = min(least, gc.mem_free())


# A timer lands anywhere in the loop, so what the loop holds for only a moment is counted too.
timer = machine.Timer(period=497, callback=note_free_heap)
