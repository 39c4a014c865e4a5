"""Runs emulators in real time. Any number can share one thread."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from pondside.emulator.machine import Emulator
from pondside.emulator.ports import Port

TICK_SECONDS = 0.01
LONGEST_GAP_SECONDS = 1.0  # a computer that slept must not wake to a finished game


class LiveTable:
    """Keeps an emulator level with the wall clock, times `speed`, and serves its port.

    Hold `lock` to touch the emulator from another thread.
    """

    def __init__(
        self,
        emulator: Emulator,
        port: Port | None = None,
        speed: float = 1,
        clock: Callable[[], float] = time.perf_counter,  # on Windows, monotonic has 16 ms steps
    ) -> None:
        self.emulator = emulator
        self.port = port
        self.port_name = port.name if port else None
        self.speed = speed
        self.lock = threading.RLock()
        self._cable = emulator.connect() if port else None
        self._clock = clock
        self._looked_at = clock()
        self._owed_ms = 0.0

    def catch_up(self) -> None:
        now = self._clock()
        self._owed_ms += min(now - self._looked_at, LONGEST_GAP_SECONDS) * 1000 * self.speed
        self._looked_at = now
        ms, self._owed_ms = divmod(self._owed_ms, 1)
        self.emulator.run(int(ms))

    def tick(self) -> None:
        with self.lock:
            self.catch_up()
            if self.port and self._cable:
                self.port.poll(self._cable)

    def close(self) -> None:
        with self.lock:
            # The firmware waits a moment before it saves a change, and there will be none.
            self.emulator.app.device.save_settings()
        if self.port:
            self.port.close()
            self.port = None


def run(tables: Sequence[LiveTable], stop: threading.Event | None = None) -> None:
    """Until `stop` is set, or Ctrl-C. Then closes the ports."""
    try:
        while not (stop and stop.is_set()):
            for table in tables:
                table.tick()
            time.sleep(TICK_SECONDS)
    finally:
        for table in tables:
            table.close()


@contextlib.contextmanager
def running(tables: Sequence[LiveTable]) -> Iterator[None]:
    """Runs them in a thread of their own for the length of a `with` block."""
    stop = threading.Event()
    thread = threading.Thread(target=run, args=(tables, stop), name="tables", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
