"""Big Fish on the screens. In a race the top card goes first, then numerals, then pictures."""

from pondside_fw.draw.painter import BREATHER
from pondside_fw.draw.tiles import INK, MEDIUM, PAPER, SHALLOW, SUN, WATER, card, label, picture
from pondside_fw.games.bigfish import parts as art
from pondside_fw.games.bigfish.rules import card_named, column, name_of, objection
from pondside_fw.kit.parts import DOWN, UP, badge, help_pips, icon, pip
from pondside_fw.kit.screen import GameScreen
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Recipe, Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.games.bigfish.referee import Referee
    from pondside_fw.games.bigfish.typed import Event, Move, Played, View
    from pondside_fw.kit.parts import Stack
    from pondside_fw.kit.typed import Shell

BOUNCE_MS = 700
SPLASH_MS = 400


class Screen(GameScreen):
    OPTION_ICONS = {"short": "cards", "pickup": "pond"}

    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell, table)
        self.referee: Referee = table.referee  # type: ignore[assignment]
        self._last_seat: int | None = None
        self._splash_until = self._breathed_at = 0
        self._covered = False
        self._bounce_until = [0] * len(table.seats)

    def play(self, seat: int, button: int, t: int) -> None:
        if button in (UP, DOWN):
            move: Move = {"move": "step", "by": 1 if button == UP else -1}
            self.table.press(seat, move)
            return
        pad = self.table.seats[seat].pad
        seen = self.shell.painter.tag_at(pad, art.NUMERALS[button], t)
        if seen:
            move = {"move": "play", "card": name_of(seen)}
            self.table.press(seat, move)

    def tune_for(self, event: "Event") -> str | None:
        if event["event"] == "bounce":
            self._bounce_until[event["seat"]] = self.shell.now + BOUNCE_MS
            return None if self.table.seats[event["seat"]].bot else "bounce"
        if event["event"] != "move":
            return "hint" if event["event"] == "hint" else None
        self._last_seat = event["seat"]
        if event["reason"]:
            return "foul"
        self._splash_until = self.shell.now + SPLASH_MS
        if "frozen" in event:
            return "freeze"
        return "puffer" if event["card"].endswith("puffer") else "card"

    def animate(self, now: int) -> int | None:
        ends = [until for until in self._bounce_until + [self._splash_until] if until > now]
        return min(ends) if ends else None

    def game_tiles(self) -> "Tiles":
        table = self.table
        public = self.referee.view(None)
        top = public["top"]
        showing = self.referee.reveal()
        if showing:
            yield from self._reveal(showing)
        elif self.count:
            yield self.pads, (40, 0, 80, 40), self.countdown(80, 40)
            yield self.ponds, (40, 44, 80, 40), self.countdown(80, 40)
        else:
            for x, w, piece in art.top_card(top):
                yield self.pads, (40 + x, 3, w, 34), piece
                yield self.ponds, (40 + x, 47, w, 34), piece
        columns = []
        for seat in self.people:
            view = self.referee.view(seat)
            step = self.referee.steps[seat]
            player = table.seats[seat]
            mask = 1 << player.pad
            for colour in range(4):
                shown = column(view, colour, step)
                dim = player.guide and bool(shown and objection(view, shown))
                yield mask, art.NUMERALS[colour], (art.numeral, shown, colour, dim), shown
                columns.append((mask, colour, shown, dim, view))
        if self._breathed_at != self._splash_until:  # once a card, never for a tick of the clock
            self._breathed_at = self._splash_until
            yield BREATHER
        for mask, colour, shown, dim, view in columns:
            if not showing:
                yield mask, art.FISH[colour], (art.fish, shown, colour, dim)
            line = 0 if view["lead"] == view["seat"] else top
            yield mask, art.BARS[colour], (art.bar, shown, line, colour)
        if not showing and not self.count:
            yield from art.frame(self.pads, 40, 0)
            yield from art.frame(self.ponds, 40, 44)
        if not showing:
            yield from self._strips(public)
            yield from self._pond(public)
        yield from art.gaps(self.pads)
        hinting = self.referee.hinting
        for mask, colour, shown, _, view in columns:
            pointed = hinting and bool(shown) and not objection(view, shown)
            content = (art.button, colour, len(view["hand"][colour]), pointed, self.shell.caps)
            yield mask, art.BUTTONS[colour], content
        was_covered, self._covered = self._covered, bool(showing or self.count)
        if was_covered:  # uncovering redraws much, and its garbage must not wait for the race
            yield BREATHER

    def _reveal(self, event: "Played") -> "Tiles":
        seats = self.table.seats
        if event["reason"]:
            played, top = card_named(event["card"]), card_named(event["top"])
            banner = art.foul(event["reason"], played, top, badge(seats[event["seat"]], 139, 54))
            word = "foul." + event["reason"]
        else:
            dealer = seats[self.referee.game.dealer]
            banner = art.freeze(event["frozen"] == "dealt", badge(dealer, 137, 50))
            word = "bigfish.frozen"
        yield self.pads, art.BANNER, banner
        yield self.ponds, (0, 14, 160, 76), banner
        yield self.ponds, (0, 0, 160, 14), WATER
        text = label(self.say(word), 80, 19, PAPER, WATER, MEDIUM)
        yield self.ponds, (0, 90, 160, 38), (WATER, text)

    def state(self, seat: int, lead: int | None) -> str | None:
        """The icon for what holds a seat back or spurs it on."""
        if lead == seat:
            return "finger"
        if self.referee.is_resting(seat):
            return "sleep"
        if self._bounce_until[seat] > self.shell.now:
            return "bounce"
        return "snail" if self.table.is_waiting(seat) else None

    def _strips(self, public: "View") -> "Tiles":
        """Beside the top card: who I am, and who leads or is closest to winning."""
        seats = self.table.seats
        counts = self.table.scores()
        lead = public["lead"]
        lefties = 0
        for seat in self.people:
            player = seats[seat]
            mask = 1 << player.pad
            left = self.left_handed(player.pad)
            lefties |= mask if left else 0
            yield mask, (120 if left else 0, 0, 40, 40), (_me, player, counts[seat])
            yield mask, (0 if left else 120, 0, 40, 28), self._status(seat, lead, counts)
        clock = (WATER, label(self.time_left(), 20, 6, PAPER, WATER, width=40))
        yield self.pads - lefties, (120, 28, 40, 12), clock
        yield lefties, (0, 28, 40, 12), clock
        yield self.pads, art.UNDER_STRIP, WATER

    def _status(self, seat: int, lead: int | None, counts: list[int]) -> "Content | Recipe":
        state = self.state(seat, lead)
        if state:
            back = SUN if state == "finger" else SHALLOW
            return WATER, card(3, 0, 35, 28, back), icon(state, 20, 14)
        seats = self.table.seats
        if lead is not None:
            return (WATER,) + badge(seats[lead], 13, 13) + (pip("finger", 33, 9),)
        others = counts[:seat] + counts[seat + 1 :]
        count = min(others)
        rival = others.index(count)
        return _rival, seats[rival + (rival >= seat)], count

    def _pond(self, public: "View") -> "Tiles":
        counts = self.table.scores()
        lead = public["lead"]
        lit = self._last_seat if lead is None else lead
        yield from self.places(
            self.ponds,
            self.table.seats,
            lambda n, seat: (self.place, seat, counts[n], n == lit, self.state(n, lead)),
        )
        splash = self._splash_until > self.shell.now
        bubbles = picture("bubbles", 28 if splash else 16, 14 if splash else 26)
        yield self.ponds, (0, 44, 40, 40), (WATER, bubbles)
        clock: Content = WATER
        left = self.table.ms_left()
        if left is not None:
            back = SUN if left <= 10000 else WATER
            text = label(self.time_left(), 20, 29, INK if back == SUN else PAPER, back, width=38)
            clock = (WATER, card(2, 2, 37, 36, back), pip("bell", 20, 13), text)
        yield self.ponds, (120, 44, 40, 40), clock


# Recipes for the painter. A seat's looks change only in a pause, which redraws everything.


def _me(seat: Seat, count: int) -> "Content":
    number = label(str(count), 14, 32, PAPER, SHALLOW, MEDIUM, 24)
    tile: Stack = (WATER, card(0, 0, 39, 40, SHALLOW), number) + badge(seat, 14, 13)
    return tile + help_pips(seat, 32, 10, 0, 18)


def _rival(seat: Seat, count: int) -> "Content":
    return (WATER, label(str(count), 33, 8, PAPER, WATER, width=16)) + badge(seat, 13, 13)
