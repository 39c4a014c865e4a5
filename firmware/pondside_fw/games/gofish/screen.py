"""Go Fish on the screens. A person picks a character, and then a player."""

from pondside_fw.draw.tiles import DEEP, PAPER, SHALLOW, WATER, card, label, picture
from pondside_fw.games.gofish import parts as art
from pondside_fw.games.gofish.parts import PAGE
from pondside_fw.games.gofish.rules import kinds
from pondside_fw.kit.parts import UP, badge, pip
from pondside_fw.kit.stage import STAGE, STRIP_HEIGHT, StageScreen, counter
from pondside_fw.rules.checks import Data
from pondside_fw.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.games.gofish.referee import Referee
    from pondside_fw.kit.parts import Stack
    from pondside_fw.kit.typed import Shell


class Screen(StageScreen):
    OPTION_ICONS = {"lucky": "clover"}

    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell, table)
        self.referee: Referee = table.referee  # type: ignore[assignment]
        self._pages = [0] * len(table.seats)  # of each hand
        self.chosen: str | None = None  # by the seat whose turn it is
        self._seat_page = 0

    def play(self, seat: int, button: int, t: int) -> None:
        view = self.table.view(seat)
        items, page, pages = self.offer(view)
        choosing = self.is_choosing_seat(view)
        self.shell.redraw_calmly()
        if button >= UP:
            page += -1 if button == UP else 1
            if not choosing:
                self._pages[seat] = page % pages
            elif 0 <= page < pages:
                self._seat_page = page
            else:
                self.chosen = None
        elif view["turn"] != seat or button >= len(items):
            return
        elif choosing:
            self.table.press(seat, {"move": "ask", "target": items[button], "card": self.chosen})
        elif len(view["counts"]) == 2:
            self.table.press(seat, {"move": "ask", "target": 1 - seat, "card": items[button]})
        else:
            self.chosen = items[button]
            self._seat_page = 0
            self.shell.tune = "select"

    def tune_for(self, event: Data) -> str | None:
        if event.get("move") != "ask":
            return "hint" if event["event"] == "hint" else None
        self.chosen = None
        if event["sets"]:
            return "match"
        return "card" if event["given"] else "join" if event["lucky"] else "miss"

    def game_tiles(self) -> "Tiles":
        table = self.table
        public = table.view(None)
        event = None if self.count else self.shown_ask()
        if event:
            yield from self._reveal(event)
        for seat in self.people:
            view = table.view(seat)
            if not event:
                yield from self._pad_stage(view)
            yield from self._columns(view)
        if not event:
            yield from self._pond_stage(public)
        stock = (WATER,) + counter("pond", public["stock"], 27, 7)
        lit = event["seat"] if event else public["turn"]
        yield self.ponds, (0, 72, 54, STRIP_HEIGHT), stock
        hand = (WATER,) + counter("cards", public["counts"][lit], 26, 7)
        yield self.ponds, (54, 72, 52, STRIP_HEIGHT), hand
        yield self.ponds, (106, 72, 54, STRIP_HEIGHT), self.clock_tile(54)
        yield from self.seat_row(self.ponds, 86, lit)

    def seat_note(self, seat: int) -> tuple[str | None, str]:
        late = self.referee.prompting and self.table.view(None)["turn"] == seat
        return "clock" if late else None, ""

    def shown_ask(self) -> Data | None:
        return self.referee.asks[-1] if self.table.game.winners else self.table.showing

    def is_choosing_seat(self, view: Data) -> bool:
        return self.chosen is not None and view["turn"] == view["seat"]

    def offer(self, view: Data) -> "tuple[list[Any], int, int]":
        """The characters or seats in a pad's columns, their page, and how many pages there are."""
        seat, players = view["seat"], len(view["counts"])
        items: list[Any]
        if self.is_choosing_seat(view):
            items, page = [other for other in range(players) if other != seat], self._seat_page
        else:
            items, page = kinds(view["hand"]), self._pages[seat]
        pages = max(1, (len(items) + PAGE - 1) // PAGE)
        page = min(page, pages - 1)
        return items[page * PAGE : (page + 1) * PAGE], page, pages

    def _reveal(self, event: Data) -> "Tiles":
        seats = self.table.seats
        asker = seats[event["seat"]]
        others = self.pads | self.ponds
        words = self.say("gofish.fish")
        yield others, art.QUESTION, art.question(asker, seats[event["target"]], event)
        drawn = None if asker.bot else drawn_by(event, self.table.view(event["seat"]))
        if drawn:
            others ^= 1 << asker.pad
            yield 1 << asker.pad, art.ANSWER, art.answer(event, words, drawn)
        yield others, art.ANSWER, art.answer(event, words)

    def _history(self, view: Data, most: int) -> "list[Content]":
        seats = self.table.seats
        asks = self.referee.asks[-most:]
        if not asks:
            return [art.dealt_set(seats[owner], name) for owner, name in dealt_sets(view)][:most]
        return [art.past_ask(seats[ask["seat"]], seats[ask["target"]], ask) for ask in asks]

    def _pond_stage(self, view: Data) -> "Tiles":
        history = self._history(view, 3)
        if self.count:
            yield self.ponds, STAGE, self.countdown(160, 72)
        elif not history:
            yield self.ponds, STAGE, (WATER, picture("game-gofish", 80, 36))
        else:
            for at in range(3):
                content = history[at] if at < len(history) else (WATER, picture("bubbles", 27, 36))
                yield self.ponds, (53 * at, 0, 54 if at == 2 else 53, 72), content

    def _pad_stage(self, view: Data) -> "Tiles":
        """Who I am, the last ask, whose turn it is, and by the arrow buttons the pages."""
        seat = view["seat"]
        player = self.table.seats[seat]
        mask = 1 << player.pad
        left = self.left_handed(player.pad)
        x = 16 if left else 0
        _, page, pages = self.offer(view)
        yield mask, (x + 90, 0, 54, 72), self._turn(view)
        yield (
            mask,
            (0 if left else 144, 0, 16, 72),
            art.pager(page, pages, self.is_choosing_seat(view)),
        )
        history = self._history(view, 1)
        yield (
            mask,
            (x + 36, 0, 54, 72),
            history[0] if history else (WATER, picture("bubbles", 27, 36)),
        )
        me: Stack = (WATER, card(1, 1, 34, 45, SHALLOW)) + badge(player, 18, 15)
        me += counter("star", len(view["sets"][seat]), 18, 37, SHALLOW)
        if not self.table.bell_ms:
            yield mask, (x, 0, 36, 72), me + counter("pond", view["stock"], 18, 58)
            return
        yield mask, (x, 0, 36, 60), me + counter("pond", view["stock"], 18, 53)
        yield mask, (x, 60, 36, 12), (WATER, label(self.time_left(), 18, 6, PAPER, WATER, width=36))

    def _turn(self, view: Data) -> "Content":
        turn = view["turn"]
        if self.count:
            return self.countdown(54, 72)
        if turn == view["seat"]:
            return art.asking(self.chosen, self.referee.prompting)
        tile: Stack = (WATER, card(1, 1, 52, 70, DEEP), pip("question", 45, 10))
        tile += badge(self.table.seats[turn], 25, 28, True)
        return tile + counter("star", len(view["sets"][turn]), 27, 61, DEEP)

    def _columns(self, view: Data) -> "Tiles":
        table = self.table
        items = self.offer(view)[0]
        if self.is_choosing_seat(view):
            shown = [art.seat_column(table.seats[other]) for other in items]
        else:
            shown = [art.hand_column(name, view["hand"].count(name)) for name in items]
        live = view["turn"] == view["seat"] and table.open
        pointed = 15 if self.referee.prompting else 0
        return art.columns(
            1 << table.seats[view["seat"]].pad, shown, live, pointed, self.shell.caps
        )


def dealt_sets(view: Data) -> list[tuple[int, str]]:
    return [(seat, name) for seat, sets in enumerate(view["sets"]) for name in sets]


def drawn_by(event: Data, view: Data) -> str | None:
    """The card that the view's seat has just drawn in secret. A hand keeps its newest card last."""
    if view["seat"] != event["seat"] or event["drew"] == event["lucky"]:
        return None
    laid_at_once = event["sets"] and event["sets"][-1] != event["card"]
    return None if laid_at_once else str(view["hand"][-1])
