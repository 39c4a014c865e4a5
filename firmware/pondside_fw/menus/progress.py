"""For a teacher with no computer: each badge's games, fouls by rule and suggested level."""

from pondside_fw.draw.painter import EVERYWHERE
from pondside_fw.draw.tiles import INK, MEDIUM, PAPER, WATER, card, label, picture
from pondside_fw.kit.parts import BLUE, DOWN, PURPLE, UP, WHOLE, arrows, badge, icon, pip, stars
from pondside_fw.menus.hub import HubPage
from pondside_fw.rules.checks import check_number
from pondside_fw.table.badges import BADGES, CLASS_SYMBOLS, PER_COLOUR
from pondside_fw.table.progress import TOP_LEVEL, Standing
from pondside_fw.table.seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pondside_fw.draw.painter import Tiles
    from pondside_fw.kit.parts import Layers, Stack
    from pondside_fw.menus.typed import Shell
    from pondside_fw.rules.checks import Data

FOUL_ROWS = 5


class ProgressPage(HubPage):
    """Up and down go through the badges, and blue and purple through the classes."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.symbol: str = self.party.lesson["class"] if self.party.lesson else CLASS_SYMBOLS[0]
        self.unread: Iterator[Data] | None = None
        self._start_reading()

    def press(self, pad: int, button: int, t: int) -> None:
        if button in (UP, DOWN):
            self.at += 1 if button == DOWN else -1
        elif button in (BLUE, PURPLE):
            at = CLASS_SYMBOLS.index(self.symbol) + (1 if button == PURPLE else -1)
            self.symbol = CLASS_SYMBOLS[at % len(CLASS_SYMBOLS)]
            self._start_reading()
        else:
            self.hub()

    def work(self) -> bool:
        """Reads one result a pass: hundreds at once would starve the watchdog."""
        if self.unread is None:
            return False
        for result in self.unread:
            if result.get("class") == self.symbol:
                try:
                    self._add(result)
                except (KeyError, TypeError, ValueError, AttributeError):
                    pass  # A restored result holds whatever its backup did.
            return True
        self.unread = None
        self.shell.redraw()
        return True

    def tiles(self) -> "Tiles":
        frame: Stack = (WATER, picture("class-" + self.symbol, 25, 16))
        frame += (picture("shape-blue-small", 5, 16), picture("shape-purple-small", 45, 16))
        if self.unread or not self.standings:
            text = label(self.say(self.excuse()), 80, 96, PAPER, WATER, MEDIUM)
            yield EVERYWHERE, WHOLE, frame + (icon("chart", 80, 56), text)
        else:
            yield EVERYWHERE, WHOLE, frame + self._sheet()

    def _add(self, result: "Data") -> None:
        level = check_number("level", result["options"].get("level", 0), 0, TOP_LEVEL)
        for seat in result["seats"]:
            if seat["badge"] is not None:
                number = check_number("badge", seat["badge"], 0, BADGES - 1)
                fouls = {str(rule): int(count) for rule, count in seat["fouls"].items()}
                standing = self.standings.setdefault(number, Standing())
                # A little one's help hides mistakes, so those games suggest no level.
                standing.add(0 if seat.get("little") else level, int(seat["moves"]), fouls)

    def _start_reading(self) -> None:
        self.standings: dict[int, Standing] = {}
        self.at = 0
        self.unread = self.shell.device.store.results()

    def excuse(self) -> str:
        return "progress.reading" if self.unread else "progress.none"

    def current(self) -> tuple[Seat, Standing]:
        number = sorted(self.standings)[self.at % len(self.standings)]
        seat = Seat(0)
        seat.badge = number
        seat.animal = number % PER_COLOUR
        return seat, self.standings[number]

    def fouls(self, standing: Standing) -> list[tuple[str, int]]:
        return sorted(standing.fouls.items(), key=lambda foul: (-foul[1], foul[0]))[:FOUL_ROWS]

    def _sheet(self) -> "Layers":
        seat, standing = self.current()
        count = len(self.standings)
        games = self.say("progress.games", games=standing.games)
        layers = badge(seat, 24, 58, True) + arrows(25, 96, 121)
        layers += (
            label(f"{self.at % count + 1}/{count}", 25, 108, PAPER, WATER, width=48),
            card(52, 2, 106, 124, PAPER),
            label(games, 105, 12, INK, PAPER, MEDIUM, 102),
        )
        for row, (rule, fouls) in enumerate(self.fouls(standing)):
            y = 29 + 13 * row
            layers += (
                label(self.say("rule." + rule), 94, y, INK, PAPER, width=80),
                label(str(min(fouls, 999)), 145, y, INK, PAPER, width=22),
            )
        if not standing.fouls:
            clean = label(self.say("progress.clean"), 105, 64, INK, PAPER, width=102)
            layers += (pip("tick", 105, 46), clean)
        level = standing.next_level()
        if level:
            layers += (label(self.say("progress.next"), 105, 100, INK, PAPER, width=102),)
            layers += stars(level, 105, 115)
        return layers
