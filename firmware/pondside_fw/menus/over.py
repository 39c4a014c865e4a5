"""The winner's page: the running score, a one-press rematch, and the next level when it is due."""

from pondside_fw.draw.painter import POND, POND_MASK
from pondside_fw.draw.tiles import (
    DEEP,
    INK,
    MEDIUM,
    PAPER,
    SHALLOW,
    SUN,
    WATER,
    card,
    label,
    picture,
)
from pondside_fw.kit import parts
from pondside_fw.kit.page import soonest
from pondside_fw.kit.parts import BLUE, GREEN, ORANGE, PURPLE, badge, icon, pip
from pondside_fw.menus.seating import SeatingPage
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.page import Choices
    from pondside_fw.menus.typed import Shell
    from pondside_fw.table.typed import (
        Event,
    )

RACING_FINGERS_MS = 1000  # presses meant for the last card must not start a rematch
CHEER_MS = 3000
HOP_MS = 500


class OverPage(SeatingPage):
    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell)
        self.table = table
        self.winners = [table.seats[seat] for seat in table.game.winners or ()]
        self._hop = 0

    def hear(self, event: "Event") -> None:
        if event["event"] == "over":
            self.shell.tune = "bell" if event["result"]["bell"] else "win"

    def press(self, pad: int, button: int, t: int) -> None:
        if t >= self.opened_at + RACING_FINGERS_MS:
            super().press(pad, button, t)

    def choices(self, seat: Seat) -> "Choices":
        return (
            ("icon-again", "do.again"),
            ("icon-star", "do.next-level") if self.party.next_level else None,
            ("icon-door", "do.leave"),
            ("icon-home", "do.home"),
        )

    def choose(self, seat: Seat, button: int) -> None:
        party = self.party
        if button == GREEN and not self.sheets:
            party.rematch()
        elif button == GREEN:
            self.shell.tune = "bounce"  # somebody is still picking their badge
        elif button == BLUE and party.next_level:
            party.plan.choose("level", party.next_level)
            party.stop()
            from pondside_fw.menus.lobby import LobbyPage

            lobby = LobbyPage(self.shell)
            self.shell.open(lobby)
            for person in party.lobby.people():
                lobby.teach(person.pad, then_ready=True)
        elif button == PURPLE:
            party.lobby.leave(seat.pad)
            if not party.lobby.people():
                party.stop()
        elif button == ORANGE:
            party.stop()

    def tick(self, now: int) -> int | None:
        elapsed = min(now - self.opened_at, CHEER_MS)
        self._hop = elapsed // HOP_MS & 1
        hop_at = now + HOP_MS - elapsed % HOP_MS if elapsed < CHEER_MS else None
        return soonest(super().tick(now), hop_at)

    def stages(self, pads: int) -> "Tiles":
        yield pads | POND_MASK, (40, 0, 80, 62), self._podium()
        confetti = (WATER, picture("confetti", 20, 22 + 14 * self._hop))
        yield pads | POND_MASK, (0, 0, 40, 62), confetti
        yield POND_MASK, (120, 0, 40, 62), confetti
        for pad in range(POND):
            if pads >> pad & 1:
                seat = self.party.lobby.person(pad)
                yield 1 << pad, (120, 0, 40, 62), self._score(seat, 40) if seat else confetti
        if self.warning():
            yield pads | POND_MASK, (0, 62, 160, 14), self.warning_strip(160)
        else:
            yield pads | POND_MASK, (0, 62, 160, 14), self._caption()
        seats = self.table.seats
        for index, seat in enumerate(seats):
            left, right = 160 * index // len(seats), 160 * (index + 1) // len(seats)
            yield POND_MASK, (left, 76, right - left, 52), self._score(seat, right - left)

    def _podium(self) -> "Content":
        winners = self.winners
        tile: parts.Stack = (WATER, card(1, 2, 78, 59, SUN), card(3, 4, 74, 55, PAPER))
        if len(winners) == 1:
            crown = pip("bell", 63, 17) if self.table.rang else pip("star", 63, 17)
            return tile + (icon("trophy", 62, 42), crown) + badge(winners[0], 27, 32, True)
        for index, seat in enumerate(winners):
            across = min(3, len(winners) - index // 3 * 3)
            x = 39 - 12 * (across - 1) + 24 * (index % 3)
            tile += badge(seat, x, 44 - 26 * (index // 3))
        return tile if len(winners) > 3 else tile + (pip("trophy", 40, 16),)

    def _caption(self) -> "Content":
        level = self.party.next_level
        if level:
            return WATER, label(self.say("over.next-level", level=level), 80, 7, SUN, WATER)
        word = "over.won" if len(self.winners) == 1 else "over.tie"
        return WATER, label(self.say(word), 80, 7, PAPER, WATER)

    def _score(self, seat: Seat, width: int) -> "Content":
        """A seat's wins so far."""
        won = seat in self.winners
        back = SUN if won else DEEP if seat.bot else SHALLOW
        inner = min(width, 40) - 1
        middle = width // 2
        tile: parts.Stack = (WATER, card(middle - inner // 2, 4, inner, 46, back))
        tile += parts.badge(seat, middle - (1 if inner < 30 else 0), 18)
        wins = str(min(seat.wins, 99))
        if inner < 38:
            return tile + (label(wins, middle, 41, INK if won else PAPER, back, MEDIUM, inner),)
        number = label(wins, middle + 8, 41, INK if won else PAPER, back, MEDIUM, 22)
        return tile + (pip("trophy", middle - 10, 41), number)
