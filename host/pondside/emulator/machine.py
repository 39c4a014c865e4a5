"""A whole device on virtual time, which stands still while the firmware runs."""

import heapq
from collections import Counter, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pondside.art.packs import Assets
from pondside.emulator import pictures
from pondside.emulator.cable import Cable
from pondside.emulator.hardware import VirtualHardware
from pondside.emulator.panel import Panel
from pondside_fw.app import App
from pondside_fw.board.board import Board
from pondside_fw.board.keys import HUB, REARM_MS
from pondside_fw.board.profiles import BUTTONS
from pondside_fw.describe import Description
from pondside_fw.store.files import Folder, MemoryFiles
from pondside_fw.table.party import Party
from pondside_fw.table.table import Table

if TYPE_CHECKING:
    from PIL.Image import Image

    from pondside_fw.rules.typed import Line
    from pondside_fw.table.typed import (
        Event,
    )

Json = dict[str, Any]
Quirks = tuple[int, int, bool, bool, bool]

HOLD_MS = 30
KEPT_EVENTS = 20_000
MAX_PASSES = 100_000  # in one millisecond; more means that the firmware is stuck


class Emulator:
    """`seed` feeds the chip's random source. `quirks` gives screens look-alike modules.

    A button is a name from BUTTONS or its index; the hub's is "hub", on pad HUB.
    """

    def __init__(
        self,
        board: str = "table",
        *,
        seed: int = 0,
        files: Folder | MemoryFiles | None = None,
        device_id: str | None = None,
        start_ticks: int = 0,
        quirks: dict[int, Quirks] | None = None,
    ) -> None:
        self.files = MemoryFiles() if files is None else files
        self.events: deque[Json] = deque(maxlen=KEPT_EVENTS)
        self.record: list[Json] = []  # of the latest game: its header, then its moves
        self.reboots: list[str] = []  # those that the firmware asked for
        self.cable: Cable | None = None
        self._quirks = quirks or {}
        self._earlier_ms = 0  # spent before the last power-on
        self._edges: list[tuple[int, int, int, int]] = []  # (age, fingers added, pad, button)
        self._fingers: Counter[tuple[int, int]] = Counter()
        self._recorded: Table | None = None
        hardware = VirtualHardware(board, seed=seed, start_ticks=start_ticks)
        hardware.device_id = device_id or hardware.device_id
        self._boot(hardware)

    @property
    def party(self) -> Party:
        return self.app.party

    @property
    def now(self) -> int:
        """Milliseconds since the last power-on: the firmware's own clock."""
        return self.hardware.now

    @property
    def age(self) -> int:
        """Milliseconds since the first power-on."""
        return self._earlier_ms + self.hardware.now

    @property
    def screens(self) -> list[int]:
        return sorted(self.hardware.panels)

    def start(
        self,
        game: str,
        players: int,
        bots: int | list[str] = 0,
        options: Json | None = None,
        seed: int | None = None,
        stack: list[str] | None = None,
    ) -> None:
        """Deals now, skipping the lobby. Bad arguments raise ValueError."""
        self.app.start(game, players, bots, options, seed, stack)
        self.settle()

    # Time

    def settle(self) -> None:
        """Lets the firmware do all that it can in this millisecond."""
        while self._edges and self._edges[0][0] <= self.age:
            _, change, pad, button = heapq.heappop(self._edges)
            self._fingers[pad, button] += change
            self.hardware.set_button(pad, button, self._fingers[pad, button] > 0)
        for _ in range(MAX_PASSES):
            busy = self.app.step()
            if self.cable and self.cable.carry(self.hardware):
                busy = True
            if self.hardware.rebooted:
                self.reboots.append(self.hardware.rebooted)
                self.power_cycle()
                return
            if not busy:
                return
        raise RuntimeError(f"the firmware never comes to rest at {self.now} ms")

    def run_until(self, done: Callable[[], object], limit_ms: int = 3_600_000) -> bool:
        """Skips from one busy millisecond to the next. False if the limit came first."""
        end = self.age + limit_ms
        self.settle()
        while not done():
            if self.age >= end:
                return False
            due = min(end, self._edges[0][0]) if self._edges else end
            due = min(due - self._earlier_ms, self.app.next_due())
            self.hardware.advance_to(max(due, self.now + 1))
            self.settle()
        return True

    def run(self, ms: int) -> None:
        self.run_until(lambda: False, ms)

    def run_to(self, now: int) -> None:
        self.run(now - self.now)

    # Fingers, plugs and power

    def schedule(self, now: int, pad: int, button: str | int, down: bool) -> None:
        """Puts one finger on a button, or takes one off, when the clock reaches `now`."""
        index = self._button_index(pad, button)
        if now < self.now:
            raise ValueError(f"{now} ms has passed: it is {self.now} ms")
        heapq.heappush(self._edges, (self._earlier_ms + now, 1 if down else -1, pad, index))

    def press_at(self, now: int, pad: int, button: str | int, hold: int = HOLD_MS) -> None:
        """Plans a press. No time passes."""
        self.schedule(now, pad, button, True)
        self.schedule(now + hold, pad, button, False)

    def press(self, pad: int, button: str | int, hold: int = HOLD_MS) -> None:
        self.hold(pad, [button], hold)

    def press_hub(self, hold: int = HOLD_MS) -> None:
        self.press(HUB, "hub", hold)

    def hold(self, pad: int, buttons: list[str | int], ms: int) -> None:
        """Holds these together, lets go, and runs on until they could be pressed again."""
        for button in buttons:
            self.press_at(self.now, pad, button, ms)
        self.run(ms + REARM_MS)

    def plug(self, pad: int, present: bool = True) -> None:
        self.hardware.plug(pad, present)
        self.settle()

    def connect(self) -> Cable:
        """Plugs in the USB cable, whose other end `device.client.Client` takes."""
        self.cable = Cable(self.settle)
        return self.cable

    def power_cycle(self) -> None:
        """Off and on, with the same files, plugs and fingers. `now` starts again at 0."""
        old = self.hardware
        self._earlier_ms += old.now
        hardware = VirtualHardware(old.profile.name, seed=old.random32())
        hardware.device_id = old.device_id
        hardware.serial.outgoing = old.host_read()
        for screen in hardware.panels:
            if not old.plugged >> screen & 1:
                hardware.plug(screen, False)
        for pad, button in +self._fingers:
            hardware.set_button(pad, button, True)
        self._boot(hardware)

    # What the players see

    def pixels(self, screen: int) -> bytes:
        """160 x 128 of big-endian RGB565."""
        return self.hardware.panels[screen].rgb565()

    def screenshot(self, screen: int) -> "Image":
        return pictures.to_image(self.pixels(screen))

    def contact_sheet(self, scale: int = 2) -> "Image":
        """Every screen in one picture, the pond first."""
        return pictures.contact_sheet({n: self.screenshot(n) for n in self.screens}, scale)

    def text(self, screen: int) -> str:
        return Description(self.app).text(screen)

    def _boot(self, hardware: VirtualHardware) -> None:
        for screen, quirks in self._quirks.items():
            hardware.panels[screen] = Panel(*quirks)
        self.hardware = hardware
        self.board = Board(hardware)
        self.app = App(self.board, self.files, Assets())
        self.app.party.recorder = self._note_move
        self.app.listeners.append(self._note_event)
        self.settle()

    def _note_event(self, event: "Event") -> None:
        self._follow_table()
        self.events.append(dict(event))

    def _note_move(self, line: "Line") -> None:
        self._follow_table()
        self.record.append(dict(line))

    def _follow_table(self) -> None:
        table = self.party.table
        if table and table is not self._recorded:
            self._recorded = table
            self.record = [dict(table.header())]

    def _button_index(self, pad: int, button: str | int) -> int:
        profile = self.hardware.profile
        names: tuple[str, ...] = BUTTONS if 0 <= pad < profile.pads else ()
        if pad == HUB and profile.hub_button is not None:
            names = ("hub",)
        for index, name in enumerate(names):
            if button in (index, name):
                return index
        raise ValueError(f"the {profile.name} board has no button {button} on pad {pad}")
