"""A game's tutorial, on the pad of the child who asked for it."""

from pondside_fw.draw.tiles import MEDIUM, PAPER, WATER, label, picture
from pondside_fw.kit.parts import WHOLE, icon
from pondside_fw.kit.tutorial import ASK, HINT, RIGHT, Exercise
from pondside_fw.menus.sheet import Sheet
from pondside_fw.rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.draw.painter import Tiles
    from pondside_fw.menus.sheet import SheetHolder


HINT_MS = 3000
GIVE_UP_MS = 12000
RIGHT_MS = 1200
WRONG_MS = 2000
FINISH_MS = 1500


class TutorialSheet(Sheet):
    WORTH_WAITING_FOR = True

    def __init__(
        self, parent: "SheetHolder", pad: int, then: "Callable[[int], None] | None"
    ) -> None:
        super().__init__(parent, pad)
        self.then = then
        parent.art = self.art = self.party.plan.game
        self.exercises: list[Exercise] = []
        if registry.has(self.party.plan.game, "learn"):
            learn = registry.module(self.party.plan.game, "learn")
            self.exercises = learn.exercises(self, self.party.plan.options())
        self.at = 0
        self.mood = ASK
        self._since = self.shell.now

    @property
    def asking(self) -> bool:
        return self.at < len(self.exercises) and self.mood in (ASK, HINT)

    def press(self, pad: int, button: int, t: int) -> None:
        self.shell.tune = None
        if self.asking:
            right = button in self.exercises[self.at].right
            self.mood = RIGHT if right else button
            self._since = t
            self.shell.tune = "match" if right else "miss"

    def tick(self, now: int) -> int | None:
        if self.art != self.party.plan.game:
            self.close()
            return None
        while self.at <= len(self.exercises):
            wait, step, mood = self._next()
            if now < self._since + wait:
                return self._since + wait
            self._since += wait
            self.at += step
            self.mood = mood
        self.close()
        if self.then:
            self.then(self.pad)
        return None

    def tiles(self) -> "Tiles":
        if self.at < len(self.exercises):
            yield from self.exercises[self.at].tiles(self.pad, self.mood)
        else:
            text = label(self.say("learn.done"), 80, 96, PAPER, WATER, MEDIUM)
            cheer = (picture("confetti", 36, 48), picture("confetti", 124, 48))
            yield 1 << self.pad, WHOLE, (WATER, icon("trophy", 80, 52), text) + cheer

    def _next(self) -> tuple[int, int, int]:
        """How long this mood lasts, how many exercises on the next one is, and which it is."""
        if self.at == len(self.exercises):
            return FINISH_MS, 1, ASK
        answerable = self.exercises[self.at].right
        if self.mood == ASK:
            return HINT_MS, 0, HINT if answerable else RIGHT
        if self.mood in (HINT, RIGHT):
            return GIVE_UP_MS if self.mood == HINT else RIGHT_MS, 1, ASK
        return (WRONG_MS, 0, HINT) if answerable else (WRONG_MS, 1, ASK)
