"""A screen with a tall stage for large cards, and the seats in one row instead of a ring."""

from pondside_fw.draw.tiles import (
    DEEP,
    INK,
    MEDIUM,
    PAPER,
    SHALLOW,
    SMALL,
    SUN,
    WATER,
    card,
    label,
    picture,
)
from pondside_fw.kit.parts import badge, pip
from pondside_fw.kit.screen import GameScreen
from pondside_fw.table.seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.parts import Layers, Stack
    from pondside_fw.table.typed import (
        Event,
        OverEvent,
    )

STAGE = (0, 0, 160, 72)
STRIP_HEIGHT = 14
SEATS_HEIGHT = 42
LAST_SECONDS_MS = 10000
LAST_LOOK_MS = 2000


class StageScreen(GameScreen):
    """It stays up for a moment after the last move, so that everyone sees what ended the game."""

    _over: "OverEvent | None" = None
    _leaves_at = 0

    def lingers(self) -> bool:
        return not self.table.rang and self._leaves_at >= 0

    def hear(self, event: "Event") -> None:
        if event["event"] == "over":
            self._over = event
            self._leaves_at = self.shell.now + LAST_LOOK_MS
        else:
            super().hear(event)

    def tick(self, now: int) -> int | None:
        if self._over is None:
            return super().tick(now)
        if now < self._leaves_at:
            return self._leaves_at
        self._leaves_at = -1
        self.shell.open(None)
        self.shell.hear(self._over)
        return None

    def seat_note(self, seat: int) -> tuple[str | None, str]:
        """A small icon for the seat's tile, and small words to stand in for its score."""
        return None, ""

    def seat_row(self, mask: int, y: int, lit: int) -> "Tiles":
        seats = self.table.seats
        scores = self.table.scores()
        width = min(40, 160 // len(seats))
        left = (160 - width * len(seats)) // 2
        for index, seat in enumerate(seats):
            content = seat_tile(seat, width, scores[index], index == lit, *self.seat_note(index))
            yield mask, (left + width * index, y, width, SEATS_HEIGHT), content
        right = left + width * len(seats)
        for x, w, weed in ((0, left, "weed-left"), (right, 160 - right, "weed-right")):
            if w:
                scenery = (WATER, picture(weed, w // 2, 22)) if w >= 24 else WATER
                yield mask, (x, y, w, SEATS_HEIGHT), scenery

    def clock_tile(self, width: int) -> "Content":
        """The time until the bell, in a strip."""
        left = self.table.ms_left()
        if left is None:
            return WATER
        back, ink = (SUN, INK) if left <= LAST_SECONDS_MS else (WATER, PAPER)
        text = label(self.time_left(), width // 2 + 8, 7, ink, back, width=34)
        return WATER, card(0, 0, width, STRIP_HEIGHT, back), pip("bell", width // 2 - 17, 7), text


def seat_tile(
    seat: Seat, width: int, score: int, lit: bool, mark: str | None = None, note: str = ""
) -> "Content":
    back = SUN if lit else DEEP if seat.bot else SHALLOW
    middle = (width - 1) // 2
    font = SMALL if note else MEDIUM
    text = label(note or str(score), middle, 33, INK if lit else PAPER, back, font, width)
    tile: Stack = (WATER, card(0, 0, width - 1, SEATS_HEIGHT - 1, back), text)
    tile += badge(seat, middle, 13)
    return tile + (pip(mark, width - 7, 7),) if mark else tile


def counter(icon: str, count: int, cx: int, cy: int, back: int = WATER) -> "Layers":
    """A small icon and a number below 100, 30 pixels wide."""
    number = label(str(count), cx + 8, cy, INK if back == SUN else PAPER, back, width=16)
    return pip(icon, cx - 8, cy), number


def stand_in(me: Seat) -> Seat:
    """Somebody for the child in a tutorial to play with."""
    other = Seat(me.pad)
    other.animal = 1 if me.animal == 0 else 0
    return other
