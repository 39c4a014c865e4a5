"""Asks before somebody leaves. The door is on another button, so a double press keeps the seat."""

from pondside_fw.draw.tiles import MEDIUM, PAPER, WATER, label
from pondside_fw.kit.parts import BLUE, STAGE, badge
from pondside_fw.menus.keys import worded_keys
from pondside_fw.menus.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Stack

_STAY = ("icon-back", "do.stay")
KEYS = (_STAY, ("icon-door", "do.leave"), _STAY, _STAY)


class LeaveSheet(Sheet):
    WORTH_WAITING_FOR = True

    def press(self, pad: int, button: int, t: int) -> None:
        self.close()
        if button == BLUE:
            self.parent.leave(pad)

    def tiles(self) -> "Tiles":
        seat = self.party.lobby.person(self.pad)
        stage: Stack = (WATER, label(self.say("leave"), 104, 38, PAPER, WATER, MEDIUM, 104))
        yield 1 << self.pad, STAGE, stage + (badge(seat, 28, 38, True) if seat else ())
        yield from worded_keys(self, 1 << self.pad, KEYS)
