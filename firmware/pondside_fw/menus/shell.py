"""Keeps the page that fits the party's phase, gives it the presses, and says when to redraw."""

from pondside_fw.draw.painter import Painter
from pondside_fw.kit.language import Words
from pondside_fw.kit.motion import Motion
from pondside_fw.kit.page import Page, soonest
from pondside_fw.menus.holds import HUB, LONG_HOLD_MS, Holds
from pondside_fw.rules import registry
from pondside_fw.table.party import LOBBY, Party
from pondside_fw.table.table import PAUSED, PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pondside_fw.kit.screen import GameScreen
    from pondside_fw.kit.typed import Shown
    from pondside_fw.menus.typed import Device, Keys
    from pondside_fw.table.typed import Event

# Outside play a screen changes at most five times a second, so nothing flashes over three.
CALM_MS = 200


class Shell:
    def __init__(
        self,
        party: Party,
        painter: Painter,
        keys: "Keys",
        device: "Device",
        make_room: "Callable[[], None]",
    ) -> None:
        """`device` is the app's: it has the profile, the store and the panels' calibration.

        `make_room` is called before the party's next page is loaded.
        """
        self._make_room = make_room
        self.party = party
        self.painter = painter
        self.keys = keys
        self.device = device
        self.caps: tuple[str, ...] = device.profile.key_caps
        self.has_hub: bool = device.profile.hub_button is not None
        self.words = Words(party.settings.get("language"))
        self.now = 0
        self.due: int | None = None
        self.tune: str | None = None  # the app plays it and clears it
        self.still = False  # a host's wish for no motion, which is not stored
        self.motion = Motion(
            lambda: self.now, lambda: party.settings.get("motion") and not self.still
        )
        self._screen: GameScreen | None = None  # outlives a pause
        self._score_icon = "star"  # of the latest game, whose screens the winner's page outlives
        self.page: Shown = self._page_for_party()
        self._following: object = (None, LOBBY)
        self._dirty = True
        self._versions = 0
        self._page_due: int | None = None
        self._calm_until = self._drawn_at = -CALM_MS
        self._last_press = (0, 0, 0)
        self._holds = Holds(keys)

    def open(self, page: "Shown | None") -> None:
        """Shows a page until the party moves on. None goes back to the party's own page."""
        self._holds.clear()
        self._following = (self.party.table, self.party.phase)
        self._turn_to(page or self._page_for_party())

    def abandon_page(self) -> None:
        """Goes back to the party's own page without another call to this one, which has failed."""
        self.page = Page(self)
        self.open(None)

    def drop_page(self) -> None:
        """Lets its code go. The next update loads the party's own page afresh."""
        self._turn_to(Page(self))
        self._following = None

    def redraw(self) -> None:
        self._dirty = True

    def redraw_calmly(self) -> None:
        """For what a pad alone changes in play, which mashing could otherwise make flash."""
        self._page_due = soonest(self._page_due, self._drawn_at + CALM_MS)
        self.due = soonest(self.due, self._page_due)

    def seat_of(self, pad: int) -> int | None:
        """The seat of the person who plays on this pad."""
        table = self.party.table
        seats = self.party.lobby.people() if table is None else table.seats
        for index, seat in enumerate(seats):
            if seat.pad == pad and not seat.bot:
                return index
        return None

    def held_alone(self, pad: int, button: int) -> int | None:
        """For how long this has been the only button in use. Mashing never gets far here."""
        t, last_pad, last_button = self._last_press
        if (last_pad, last_button) == (pad, button) and self.keys.held(pad) == 1 << button:
            return self.now - t
        return None

    def presses(self, presses: "Sequence[tuple[int, int, int]]") -> None:
        """The presses of one millisecond. Several from one pad count as one, drawn by lot."""
        self.motion.stop()
        table = self.party.table
        if table is not None:
            table.touch()
        for t, pad, button in presses:
            if self._holds.note_press(t, pad, button):
                self.due = soonest(self.due, self._holds.due)
        if len(presses) > 1:
            pads = sorted({press[1] for press in presses})
            groups = [[press for press in presses if press[1] == pad] for pad in pads]
            presses = [table.lots.pick(group) if table else group[0] for group in groups]
        for press in presses:
            self.now, pad, button = self._last_press = press
            self._follow_party()
            page = self.page
            page.pressed_at = self.now
            if pad == HUB:
                page.hub()
            else:
                page.press(pad, button, self.now)
            if page.REDRAWS_ON_PRESS:
                self._dirty = True

    def hear(self, event: "Event") -> None:
        if event["event"] == "deal":
            self._calm_until = -CALM_MS
        self._follow_party()
        self.page.hear(event)
        self._dirty = True

    def update(self, now: int) -> bool:
        """Runs the timers. Returns whether the screens need a new pass."""
        self.now = now
        party = self.party
        versions = party.settings.version + (0 if party.table is None else party.table.version)
        if versions != self._versions:
            self._versions = versions
            self._dirty = True
        if not self._dirty and (self.due is None or now < self.due):
            return False
        while hold := self._holds.take(now):
            self._act_on_hold(*hold)
        hold_due = self._holds.due
        self._follow_party()
        redraw = self._dirty or (self._page_due is not None and now >= self._page_due)
        if redraw:
            self._tick_page(now)
        racing = party.table is not None and party.table.phase == PLAYING
        if redraw and not racing and now < self._calm_until:
            self._dirty = False
            self._page_due = soonest(self._page_due, self._calm_until)
            self.painter.stop()
            redraw = False
        elif redraw:
            self._dirty = False
            self._drawn_at = now
            self._calm_until = 0 if racing else now + CALM_MS
        self.due = self._page_due if hold_due is None else soonest(self._page_due, hold_due)
        return redraw

    def _tick_page(self, now: int) -> None:
        page = None
        while page is not self.page:
            page = self.page
            self._page_due = page.tick(now)
            self._follow_party()
        language = self.party.settings.get("language")
        if language != self.words.language:
            self.words = Words(language)

    def _follow_party(self) -> None:
        following = (self.party.table, self.party.phase)
        if following != self._following:
            self.drop_page()  # the old page's code must go before the new one's comes
            self._following = following
            self._turn_to(self._page_for_party())

    def _turn_to(self, page: "Shown") -> None:
        self.motion.forget()
        self.page.close()
        self.page = page
        self._dirty = True

    def _page_for_party(self) -> Page:
        self._make_room()
        table = self.party.table
        if self._screen and self._screen.table is not table:
            self._screen = None
        phase = self.party.phase
        if table is None:
            from pondside_fw.menus.lobby import LobbyPage

            return LobbyPage(self)
        if phase == PLAYING:
            screen = self._screen or registry.module(table.game.NAME, "screen").Screen(self, table)
            self._screen = screen
            self._score_icon = screen.SCORE_ICON
            return self._for_its_pads(screen)
        if phase == PAUSED:
            from pondside_fw.menus.pause import PausePage

            return PausePage(self, table)
        if self._screen and self._screen.lingers():
            return self._for_its_pads(self._screen)
        self._screen = None  # and with it go the game's screens, which take much memory
        from pondside_fw.menus.over import OverPage

        return OverPage(self, table, self._score_icon)

    def _for_its_pads(self, screen: "GameScreen") -> Page:
        if not screen.table.shared:
            return screen
        from pondside_fw.menus.handheld import SharedPage

        return SharedPage(self, screen)

    def _act_on_hold(self, pad: int, length: int) -> None:
        """On a board with no hub button, a pad's two arrows stand in for it."""
        is_hub = pad == HUB or not self.has_hub
        if is_hub and length == LONG_HOLD_MS:
            self.page.hub_held()
        elif pad == HUB or length == LONG_HOLD_MS:
            return
        elif is_hub:
            self.page.hub()
        elif not self.party.lesson:
            self.party.pause()
        self._dirty = True
