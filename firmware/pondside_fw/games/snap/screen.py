"""Snap on the screens. A flipped card goes to every screen at once, before anything else."""

from pondside_fw.draw.tiles import GOOD, PAPER, RED, WATER, card, label, ring
from pondside_fw.games.snap import parts as art
from pondside_fw.kit.parts import UP, badge, icon, pip
from pondside_fw.kit.stage import STAGE, STRIP_HEIGHT, StageScreen, counter
from pondside_fw.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.games.snap.referee import Referee
    from pondside_fw.games.snap.typed import Event, View
    from pondside_fw.kit.parts import Stack
    from pondside_fw.kit.typed import Shell


class Screen(StageScreen):
    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell, table)
        self.referee: Referee = table.referee  # type: ignore[assignment]

    def play(self, seat: int, button: int, t: int) -> None:
        self.table.press(seat, {"move": "flip" if button >= UP else "snap"})

    def tune_for(self, event: "Event") -> str | None:
        if event["event"] != "move":
            return None
        return "foul" if event["reason"] else "match" if "won" in event else "flip"

    def game_tiles(self) -> "Tiles":
        table = self.table
        view = self.referee.view(None)
        call = self.referee.call
        everyone = self.pads | self.ponds
        if self.count:
            yield everyone, STAGE, self.countdown(160, 72)
        elif call and not call["reason"]:
            yield everyone, STAGE, art.won(table.seats[call["seat"]], call["card"], call["won"])
        else:
            yield from art.centre(everyone, view["top"], ~self.referee.flips & 1, bool(call))
        for seat in self.people:
            yield from self._pad(seat, view)
        pile: Stack = (WATER,) + counter("cards", view["centre"], 27, 7)
        yield self.ponds, (0, 72, 54, STRIP_HEIGHT), pile
        yield self.ponds, (54, 72, 52, STRIP_HEIGHT), WATER
        yield self.ponds, (106, 72, 54, STRIP_HEIGHT), self.clock_tile(54)
        yield from self.seat_row(self.ponds, 86, view["turn"])

    def seat_note(self, seat: int) -> tuple[str | None, str]:
        call = self.referee.call
        ms = self.referee.times[seat]
        if call and call["seat"] == seat:
            mark = "cross" if call["reason"] else "tick"
        elif self.referee.view(None)["benched"][seat]:
            mark = "sleep"
        else:
            mark = "snail" if self.table.seats[seat].delay else ""
        if not call:
            return mark or None, ""
        return mark or None, "-" if ms is None else seconds(ms)[:4]

    def _pad(self, seat: int, view: "View") -> "Tiles":
        player = self.table.seats[seat]
        mask = 1 << player.pad
        left = self.left_handed(player.pad)
        if view["turn"] == seat:
            turn = art.flip_cue(self.referee.may_flip and self.table.open, left)
        else:
            turn = art.flipper(self.table.seats[view["turn"]])
        y, h = art.ROW_Y, art.ROW_HEIGHT
        yield mask, (0 if left else 103, y, 57, h), turn
        yield mask, (57 if left else 53, y, 50, h), self._news(seat)
        yield mask, (107 if left else 0, y, 53, h), art.me(player, view["counts"][seat])
        for colour in range(4):
            content = art.button(colour, view["benched"][seat], False, self.shell.caps)
            yield mask, art.BUTTONS[colour], content

    def _news(self, seat: int) -> "Content":
        """One's reaction time, or who called wrongly, or else the clock."""
        table = self.table
        call = self.referee.call
        ms = self.referee.times[seat]
        if table.is_waiting(seat):
            return WATER, card(1, 0, 48, 33, PAPER), icon("snail", 25, 16)
        tile: Stack = (WATER, card(1, 0, 48, 33, PAPER))
        if ms is not None:
            mark = "clock"
            if call and call["seat"] == seat:
                tile += (ring(1, 0, 48, 33, RED if call["reason"] else GOOD),)
                mark = "cross" if call["reason"] else "tick"
            return tile + art.reaction(mark, seconds(ms))
        if call and call["reason"]:
            return tile + badge(table.seats[call["seat"]], 16, 16) + (pip("cross", 39, 16),)
        tile = (WATER, pip("snail", 34, 9)) if table.seats[seat].delay else (WATER,)
        if table.bell_ms:
            clock = label(self.time_left(), 25, 25, PAPER, WATER, width=48)
            tile += (pip("bell", 16 if len(tile) > 1 else 25, 9), clock)
        return tile


def seconds(ms: int) -> str:
    ms = min(ms, 9999)
    return "%d.%03d" % (ms // 1000, ms % 1000)
