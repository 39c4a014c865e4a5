"""A pause hides every hand, and offers: go on, end the game, or give a seat to a bot."""

from pondside_fw.draw.painter import EVERYWHERE, POND, POND_MASK
from pondside_fw.draw.tiles import DEEP, MEDIUM, PAPER, SHALLOW, WATER, card, label
from pondside_fw.kit import parts
from pondside_fw.kit.page import Page
from pondside_fw.kit.parts import BLUE, GREEN, ORANGE, PURPLE, badge, icon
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

RACING_FINGERS_MS = 500
QUIET_MS = 1000  # what cannot be undone needs the other buttons to have been still this long


class PausePage(Page):
    shell: "Shell"

    def __init__(self, shell: "Shell", table: Table) -> None:
        super().__init__(shell)
        self.table = table
        self.locked = False
        self._last = (-1, -1, self.opened_at)  # pad, button, time
        self._other_at = self.opened_at  # the last press that was not of that button

    def hear(self, event: "Event") -> None:
        if event["event"] == "pause":
            # A pause that the teacher made is the teacher's to end.
            by_teacher = event["reason"] in ("hub", "asked") and self.shell.has_hub
            self.locked = bool(self.party.lesson) and by_teacher
            self.shell.tune = "pause"

    def hub(self) -> None:
        self.party.resume()

    def hub_held(self) -> None:
        self.locked = False

    def press(self, pad: int, button: int, t: int) -> None:
        if (pad, button) != self._last[:2]:
            self._other_at = self._last[2]
        self._last = (pad, button, t)
        if t < self.opened_at + RACING_FINGERS_MS or button > ORANGE:
            return
        if button >= PURPLE and t < self._other_at + QUIET_MS:
            return
        if not self.choices(pad)[button]:
            return
        party = self.party
        if button == GREEN:
            party.resume()
        elif button == BLUE:
            party.plan.choose("sound", not party.plan.sound)
        elif button == PURPLE:
            missing = self.missing()
            seat = self.table.seats.index(missing) if missing else self.shell.seat_of(pad)
            self.table.give_to_bot(seat or 0, party.settings.get("bot_level"))
        else:
            self.table.ring_bell()

    def tiles(self) -> "Tiles":
        missing = self.missing()
        text = self.say("pause.unplugged" if missing else "pause")
        sign: parts.Layers = (
            icon("plug" if missing else "lock" if self.locked else "pause", 22, 20),
        )
        if missing:
            sign += badge(missing, 52, 19)
            words = label(text, 114, 20, PAPER, WATER, width=88)
        else:
            words = label(text, 96, 20, PAPER, WATER, MEDIUM, 110)
        pads = EVERYWHERE - POND_MASK
        yield pads, (0, 18, 160, 40), (WATER, words) + sign
        yield POND_MASK, parts.BAND, (WATER, words) + sign
        yield pads, (0, 0, 160, 18), WATER
        yield pads, (0, 58, 160, 18), WATER
        groups: dict[Choices, int] = {}
        for pad in range(POND):
            choices = self.choices(pad)
            groups[choices] = groups.get(choices, 0) | 1 << pad
        for choices, mask in groups.items():
            yield from self.keys(mask, choices)
        yield from self.places(POND_MASK, self.table.seats, self._place)

    def missing(self) -> Seat | None:
        for seat in self.table.seats:
            if not seat.bot and not self.shell.keys.present >> seat.pad & 1:
                return seat
        return None

    def choices(self, pad: int) -> "Choices":
        if self.locked:
            return None, None, None, None
        sound = (
            ("icon-sound-off", "do.mute")
            if self.party.plan.sound
            else ("icon-sound-on", "do.sound")
        )
        lesson = self.party.lesson
        bot = None
        if self.missing():
            bot = ("icon-robot", "do.bot-for-missing")
        elif self.shell.seat_of(pad) is not None:
            bot = ("icon-robot", "do.bot")
        go_on = ("icon-play", "do.go-on")
        return go_on, None if lesson and lesson["locked"] else sound, bot, ("icon-stop", "do.end")

    def _place(self, index: int, seat: Seat) -> "Content":
        return (WATER, card(2, 3, 49, 38, DEEP if seat.bot else SHALLOW)) + badge(seat, 26, 21)
