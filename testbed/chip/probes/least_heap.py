"""Goes before the real boot script, and leaves the free heap where the rig can see it."""

import gc

import machine

WATCHDOG_SCRATCH_1 = 0x4005_8010


def note_free_heap(_):
    gc.collect()
    machine.mem32[WATCHDOG_SCRATCH_1] = gc.mem_free()


# A timer lands anywhere in the loop, so what the loop holds for only a moment is counted too.
timer = machine.Timer(period=497, callback=note_free_heap)
