"""Plays a tune a note at a time, without ever making the loop wait."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator


class Sound:
    def __init__(self, tone: "Callable[[int], None]", now: "Callable[[], int]") -> None:
        self._tone = tone
        self._now = now
        self._notes: Iterator[tuple[int, int]] = iter(())
        self._due: int | None = None

    def play(self, notes: "Iterable[tuple[int, int]]") -> None:
        """Replaces what is playing. A note is (hertz, ms), with 0 Hz for a rest."""
        self._notes = iter(notes)
        self._due = now = self._now()
        self.tick(now)

    def stop(self) -> None:
        if self._due is not None:
            self.play(())

    def tick(self, now: int) -> None:
        if self._due is None or now < self._due:
            return
        note = next(self._notes, None)
        if note:
            hertz, ms = note
            self._due = now + ms  # after a late pass the tune drags, but skips no note
        else:
            hertz = 0
            self._due = None
        self._tone(hertz)

    def next_due(self, limit: int) -> int:
        return limit if self._due is None else min(limit, self._due)
