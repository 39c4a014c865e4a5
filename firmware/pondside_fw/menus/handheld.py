"""Several children play one game on a board's only pad.

The game draws for a pad each, as it always does. This page shows one of those screens on the
real pad, and hands the presses to the seat that they belong to.
"""

from pondside_fw.draw.painter import POND
from pondside_fw.draw.tiles import MEDIUM, PAPER, SUN, WATER, card, label
from pondside_fw.kit.page import Page
from pondside_fw.kit.parts import WHOLE, badge, icon, pip
from pondside_fw.table.referee import A_BUTTON_EACH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Stack
    from pondside_fw.kit.screen import GameScreen
    from pondside_fw.kit.typed import Shell
    from pondside_fw.table.seat import Seat
    from pondside_fw.table.typed import Event

PASSING_MS = 600  # the last player's fingers must not uncover the next one's hand


class SharedPage(Page):
    REDRAWS_ON_PRESS = False

    def __init__(self, shell: "Shell", screen: "GameScreen") -> None:
        super().__init__(shell)
        self.screen = screen
        self.art = screen.art
        self.deck = screen.deck
        self.button_each = screen.table.referee.SHARING == A_BUTTON_EACH
        self.holder: Seat | None = None  # the person whose screen it is; with None, the pond's
        self.covered = False
        self._covered_at = 0

    @property
    def shown(self) -> int:
        """Which of the game's screens is on the pad."""
        return self.holder.pad if self.holder else POND

    def press(self, pad: int, button: int, t: int) -> None:
        table = self.screen.table
        self._follow_turn(t)
        if self.button_each:
            if table.open:
                self.screen.play_shared(button, t)
        elif self.covered:
            if t >= self._covered_at + PASSING_MS:
                self.covered = False
                table.restart_wait()
                self.shell.redraw()
        elif self.holder:
            self.screen.press(self.holder.pad, button, t)

    def hub(self) -> None:
        self.screen.hub()

    def hear(self, event: "Event") -> None:
        self.screen.hear(event)

    def tick(self, now: int) -> int | None:
        self._follow_turn(now)
        return self.screen.tick(now)

    def tiles(self) -> "Tiles":
        if not (self.covered and self.holder):
            yield from self._on_the_pad(self.screen.tiles())
            return
        cover: Stack = (WATER, icon("pass", 30, 46), pip("next", 60, 46), card(76, 12, 72, 68, SUN))
        text = label(self.say("pass"), 80, 104, PAPER, WATER, MEDIUM)
        yield 1, WHOLE, cover + badge(self.holder, 112, 46, True) + (text,)

    def motion_tiles(self) -> "Tiles":
        if not self.covered:
            yield from self._on_the_pad(self.screen.motion_tiles())

    def _on_the_pad(self, tiles: "Tiles") -> "Tiles":
        bit = 1 << self.shown
        for tile in tiles:
            if tile[0] & bit:
                yield 1, tile[1], tile[2]

    def _follow_turn(self, now: int) -> None:
        table = self.screen.table
        seat = None if self.button_each or table.game.winners else table.referee.holder()
        holder = None if seat is None or table.seats[seat].bot else table.seats[seat]
        if holder is not self.holder:
            self.holder = holder
            self.covered = self.screen.SECRET and holder is not None
            self._covered_at = now
