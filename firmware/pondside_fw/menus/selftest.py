"""The maker's self-test: every button ticks its box, and each screen shows colours."""

from pondside_fw.draw.painter import EVERYWHERE, POND, POND_MASK
from pondside_fw.draw.tiles import (
    DEEP,
    LARGE,
    MEDIUM,
    PAPER,
    SUN,
    TINTS,
    WATER,
    card,
    label,
    picture,
)
from pondside_fw.kit.parts import BUTTONS, GREEN, ORANGE, STAGE, pip
from pondside_fw.menus.hub import HubPage
from pondside_fw.menus.testcard import TestCardPage, colour_bars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Rect, Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.menus.typed import Shell

LOOK_MS = 200  # a release is no event, so a held button is looked at again


def column(index: int) -> "Rect":
    """A button's box on a pad, or a pad's on the pond."""
    left, right = 160 * index // POND, 160 * (index + 1) // POND
    return left, 76, right - left, 52


class SelfTestPage(HubPage):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.tested = [0] * (POND + 1)  # a mask of buttons for each pad, then the hub

    def press(self, pad: int, button: int, t: int) -> None:
        self.tested[pad] |= 1 << button
        self.shell.tune = "join"
        self.holding = (pad, button) if button in (GREEN, ORANGE) else None

    def hub(self) -> None:
        """The first press tests the hub button, and the second leaves."""
        first = self.shell.has_hub and not self.tested[POND]
        self.tested[POND] = 1
        self.shell.tune = "join"
        if not (first or self.stays_open):
            super().hub()

    def confirmed(self, button: int) -> None:
        if button == GREEN:
            self.shell.open(TestCardPage(self.shell))
        else:
            self.shell.open(None)

    def tick(self, now: int) -> int | None:
        due = super().tick(now)
        if any(self.shell.keys.held(pad) for pad in range(POND + 1)):
            return min(due or now + LOOK_MS, now + LOOK_MS)
        return due

    def tiles(self) -> "Tiles":
        if self.held_ms > 500:
            yield EVERYWHERE, STAGE, self.hold_stage()
        else:
            text = label(self.say("selftest.hold"), 80, 18, PAPER, WATER)
            yield EVERYWHERE, (40, 0, 120, 40), (WATER,) + colour_bars(0, 4, 38, 32)
            yield EVERYWHERE, (0, 40, 160, 36), (WATER, text)
            for pad in range(POND):
                number = label(str(pad + 1), 20, 20, PAPER, WATER, LARGE, 40)
                yield 1 << pad, (0, 0, 40, 40), (WATER, number)
            hub = card(4, 4, 32, 32, self._shade(POND, 0))
            yield POND_MASK, (0, 0, 40, 40), (WATER, hub, pip("pause", 20, 20))
        for index in range(POND):
            rect = column(index)
            yield POND_MASK, rect, self._port(index)
            for pad in range(POND):
                yield 1 << pad, rect, self._button(pad, index)

    def _shade(self, pad: int, button: int) -> int:
        if self.shell.keys.held(pad) >> button & 1:
            return SUN
        return TINTS[0] if self.tested[pad] >> button & 1 else DEEP

    def _button(self, pad: int, button: int) -> "Content":
        name = BUTTONS[button]
        mark = picture("shape-" + name, 13, 16) if button <= ORANGE else pip(name, 13, 16)
        tile = (WATER, card(1, 2, 24, 48, self._shade(pad, button)), mark)
        if self.shell.keys.held(pad) >> button & 1:
            return tile + (pip("finger", 13, 39),)
        return tile + (pip("tick", 13, 39),) if self.tested[pad] >> button & 1 else tile

    def _port(self, pad: int) -> "Content":
        if pad >= self.shell.device.profile.pads:
            return WATER
        present = self.shell.keys.present >> pad & 1
        mark = "cross" if not present else "tick" if self.tested[pad] == 63 else "plug"
        number = label(str(pad + 1), 13, 16, PAPER, DEEP, MEDIUM, 24)
        return WATER, card(1, 2, 24, 48, DEEP), number, pip(mark, 13, 38)
