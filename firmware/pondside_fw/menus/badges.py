"""In a lesson a child takes a seat by picking their badge: its animal, then its shape."""

from pondside_fw.draw.tiles import MEDIUM, PAPER, SHALLOW, SUN, WATER, card, label, picture
from pondside_fw.kit.parts import DOWN, STAGE, UP, arrows, icon
from pondside_fw.menus.sheet import Sheet
from pondside_fw.table.badges import ANIMALS, COLOURS, make_badge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.kit.page import Choices
    from pondside_fw.menus.sheet import SheetHolder

GUEST_PAGE = len(ANIMALS) // 4


class BadgeSheet(Sheet):
    WORTH_WAITING_FOR = True

    def __init__(self, parent: "SheetHolder", pad: int, little: bool = False) -> None:
        super().__init__(parent, pad)
        self._little = little
        self.page = 0
        self.animal: int | None = None

    def press(self, pad: int, button: int, t: int) -> None:
        if button >= UP:
            if self.animal is None:
                self.page = (self.page + (1 if button == DOWN else -1)) % (GUEST_PAGE + 1)
            self.animal = None
        elif self.animal is not None:
            self._sit(make_badge(self.animal, button))
        elif self.page == GUEST_PAGE:
            self._sit(None)
        else:
            self.animal = self.page * 4 + button

    def tiles(self) -> "Tiles":
        shift = 16 if self.left_handed(self.pad) else 0
        stage = (WATER,) + arrows(8 if shift else 151, 24, 52)
        if self.animal is None:
            ask = "badge.guest" if self.page == GUEST_PAGE else "badge.animal"
            stage += (icon("question", 22 + shift, 32),)
            for page in range(GUEST_PAGE + 1):
                stage += (card(54 + 14 * page, 64, 9, 9, SUN if page == self.page else SHALLOW),)
        else:
            ask = "badge.shape"
            stage += (picture("animal-" + ANIMALS[self.animal] + "-big", 24 + shift, 34),)
        stage += (label(self.say(ask), 95 + shift, 32, PAPER, WATER, MEDIUM, 94),)
        yield 1 << self.pad, STAGE, stage
        yield from self.keys(1 << self.pad, self.choices())

    def choices(self) -> "Choices":
        if self.animal is not None:
            return [("animal-" + ANIMALS[self.animal], "button." + colour) for colour in COLOURS]
        if self.page == GUEST_PAGE:
            return [("icon-guest", "badge.guest")] * 4
        animals = ANIMALS[self.page * 4 : self.page * 4 + 4]
        return [("animal-" + animal, "animal." + animal) for animal in animals]

    def _sit(self, badge: int | None) -> None:
        self.party.lobby.take_badge(self.pad, badge)
        self.party.lobby.join(self.pad).little = self._little
        self.close()
        self.shell.tune = "join"
