"""Memory on the screens. Up and down choose a row, and a colour turns a card in it."""

from pondside_fw.draw.tiles import INK, MEDIUM, PAPER, SUN, WATER, card, label
from pondside_fw.games.memory import parts as art
from pondside_fw.games.memory.rules import WIDTH
from pondside_fw.kit.parts import UP, arrows, badge, pip
from pondside_fw.kit.stage import SEATS_HEIGHT, STRIP_HEIGHT, StageScreen
from pondside_fw.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Layer
    from pondside_fw.games.memory.referee import Referee
    from pondside_fw.games.memory.typed import Turn, TurnEvent, View
    from pondside_fw.kit.parts import Stack
    from pondside_fw.kit.typed import Shell
    from pondside_fw.table.typed import Notice


class Screen(StageScreen):
    OPTION_ICONS = {"pairs": "cards"}

    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell, table)
        self.referee: Referee = table.referee  # type: ignore[assignment]
        self._rows = [0] * len(table.seats)

    def play(self, seat: int, button: int, t: int) -> None:
        view = self.referee.view(seat)
        if view["turn"] != seat:
            return
        row = self._rows[seat] = self.chosen_row(view)
        if button < UP:
            turn: Turn = {"move": "turn", "at": row * WIDTH + button}
            self.table.press(seat, turn)
            return
        step = -1 if button == UP else 1
        self._rows[seat] = _row_with_cards(view, row + step, step)
        self.shell.redraw_calmly()

    def tune_for(self, event: "TurnEvent | Notice") -> str | None:
        if event["event"] != "move" or event["move"] != "turn":
            return "hint" if event["event"] == "hint" else None
        return "flip" if "pair" not in event else "match" if event["pair"] else "miss"

    def game_tiles(self) -> "Tiles":
        table = self.table
        view = self.referee.view(None)
        turned = self.turned()
        everyone = self.pads | self.ponds
        player = table.seats[view["turn"]]
        chooser = 1 << player.pad if table.open and not player.bot else 0
        left = self.left_handed(player.pad)
        if self.count:
            yield everyone, (0, 0, 160, art.STAGE_HEIGHT), self.countdown(160, art.STAGE_HEIGHT)
        elif turned:
            for slot, rect in enumerate(art.CARDS):
                yield everyone, rect, art.big_card(turned[slot][1] if slot < len(turned) else None)
            yield from self._sides(everyone ^ chooser, view, False, False)
            yield from self._sides(chooser, view, True, left)
        else:
            yield from self.seat_row(everyone, 0, view["turn"])
            yield from self._strip(everyone ^ chooser, view, False, False)
            yield from self._strip(chooser, view, True, left)
        places, down, up = view["places"], view["down"], dict(turned)
        if chooser:
            pointed = down if self.referee.prompting else ()
            yield from art.grid(
                chooser, places, down, up, self.chosen_row(view), self.shell.caps, pointed
            )
        yield from art.grid(everyone ^ chooser, places, down, up)

    def seat_note(self, seat: int) -> tuple[str | None, str]:
        late = self.referee.prompting and self.referee.view(None)["turn"] == seat
        return "clock" if late else None, ""

    def chosen_row(self, view: "View") -> int:
        return _row_with_cards(view, self._rows[view["turn"]], 1)

    def turned(self) -> list[tuple[int, str]]:
        """The places and cards on show. A pair stays until the next card, or the prompt."""
        last = self.referee.last
        if last is None:
            return []
        if "pair" not in last:
            return [(last["at"], last["card"])]
        if self.table.showing or (last["pair"] and not self.referee.prompting):
            return [(last["first_at"], last["first_card"]), (last["at"], last["card"])]
        return []

    def _sides(self, mask: int, view: "View", chooses: bool, left_handed: bool) -> "Tiles":
        """Beside the cards: who turned them, and the verdict or the arrows."""
        last = self.referee.last
        assert last
        seat = last["seat"]
        score = label(str(view["scores"][seat]), 12, 42, INK, SUN, MEDIUM, 24)
        who: Stack = (WATER, card(0, 0, 24, 55, SUN), score)
        yield mask, art.SIDES[left_handed], who + badge(self.table.seats[seat], 12, 16)
        marks: Stack = (WATER,) + (arrows(12, 31, 47) if chooses else ())
        if len(view["scores"]) == 1 and not chooses:
            marks += (pip("eye", 12, 33), _tries(view, 12, 47))
        if "pair" in last:
            marks += (pip("tick" if last["pair"] else "cross", 12, 10),)
        elif self.referee.prompting:
            marks += (pip("clock", 12, 10),)
        yield mask, art.SIDES[not left_handed], marks

    def _strip(self, mask: int, view: "View", chooses: bool, left_handed: bool) -> "Tiles":
        tries: Stack = (WATER,)
        if len(view["scores"]) == 1:
            tries += (pip("eye", 16, 7), _tries(view, 36, 7))
        cue = (WATER, pip("up", 18, 7), pip("down", 34, 7)) if chooses else WATER
        yield mask, (107 if left_handed else 0, SEATS_HEIGHT, 53, STRIP_HEIGHT), tries
        yield mask, (53, SEATS_HEIGHT, 54, STRIP_HEIGHT), self.clock_tile(54)
        yield mask, (0 if left_handed else 107, SEATS_HEIGHT, 53, STRIP_HEIGHT), cue


def _tries(view: "View", cx: int, cy: int) -> "Layer":
    return label(str(min(99, view["tries"])), cx, cy, PAPER, WATER, width=24)


def _row_with_cards(view: "View", row: int, step: int) -> int:
    """The first row from this one on, going round, with a card left to turn."""
    rows = view["places"] // WIDTH
    stocked = [at // WIDTH for at in view["down"]]
    while stocked and row % rows not in stocked:
        row += step
    return row % rows
