"""Snap bots take time to react, overlook some matches and sometimes call too eagerly."""

from pondside_fw.games.snap.rules import is_match
from pondside_fw.table.bots import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.snap.typed import View
    from pondside_fw.rules.typed import Move

CALL_MS = (1700, 950, 600, 300)
OVERLOOKS_PER_MILLE = (200, 60, 15, 0)
SLIPS_PER_MILLE = (20, 8, 3, 0)
FLIP_MS = (1100, 600, 500, 400)  # once the flip is allowed
CHEER_MS = 1200  # lets everyone see who won the centre


class Bot(Player):
    def plan(self, view: "View") -> "list[tuple[int, Move]]":
        skill = self.skill
        if len(view["top"]) == 2 and not view["benched"][self.seat]:
            if is_match(view["top"]):
                calls = not self.happens(OVERLOOKS_PER_MILLE[skill])
            else:
                calls = self.happens(SLIPS_PER_MILLE[skill])
            if calls:
                return [(self.about(CALL_MS[skill]), {"move": "snap"})]
        if view["turn"] != self.seat:
            return []
        wait = view["flip_in"] if view["centre"] else CHEER_MS
        return [(wait + self.about(FLIP_MS[skill]), {"move": "flip"})]
