"""The pages for one pad alone: options, badges and tutorials."""

from pondside_fw.kit.describe import Describer, ExerciseDescriber, Region, sentences
from pondside_fw.kit.page import Page
from pondside_fw.kit.parts import BUTTONS, DOWN, UP
from pondside_fw.kit.tutorial import HINT, RIGHT
from pondside_fw.menus import leave
from pondside_fw.menus.badges import BadgeSheet
from pondside_fw.menus.describe.forms import arrow_regions, form_buttons, form_regions, tell_form
from pondside_fw.menus.options import KEYS, OptionsSheet
from pondside_fw.menus.tutorial import TutorialSheet
from pondside_fw.rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.kit.page import Choices


class OptionsDescriber(Describer):
    page: OptionsSheet

    def text(self, screen: int) -> str:
        return sentences(tell_form(self.page.menu()), self.tell_keys(KEYS))

    def choices(self, pad: int) -> "Choices":
        return KEYS

    def regions(self, screen: int) -> list[Region]:
        stage = form_regions(self.page.menu(), screen, self.page.left_handed(screen))
        return stage + super().regions(screen)

    def buttons(self, pad: int) -> dict[int, str]:
        return super().buttons(pad) | form_buttons(self.page.menu())


class BadgeDescriber(Describer):
    page: BadgeSheet

    def text(self, screen: int) -> str:
        ask = "badge.animal" if self.page.animal is None else "badge.shape"
        return sentences(
            self.tell(ask), self.tell_keys(self.page.choices()), self.tell("badge.more")
        )

    def choices(self, pad: int) -> "Choices":
        return self.page.choices()

    def regions(self, screen: int) -> list[Region]:
        return arrow_regions(screen, self.page.left_handed(screen)) + super().regions(screen)

    def buttons(self, pad: int) -> dict[int, str]:
        more = self.tell("do.more-choices" if self.page.animal is None else "do.back")
        return super().buttons(pad) | {UP: more, DOWN: more}


class LeaveDescriber(Describer):
    def text(self, screen: int) -> str:
        return sentences(self.tell("leave"), self.tell_keys(leave.KEYS[:2]))

    def choices(self, pad: int) -> "Choices":
        return leave.KEYS


class TutorialDescriber(Describer):
    page: TutorialSheet

    def text(self, screen: int) -> str:
        page = self.page
        if page.at == len(page.exercises):
            return self.tell("learn.done")
        if page.mood == RIGHT:
            return self.tell("learn.right")
        right = page.exercises[page.at].right
        hint = ""
        if page.mood == HINT and right:
            hint = self.tell("learn.hint", button=self.tell("button." + BUTTONS[right[0]]))
        return sentences(self._exercise().exercise_text(page.mood), hint, self.tell("learn.leave"))

    def regions(self, screen: int) -> list[Region]:
        page = self.page
        if page.at == len(page.exercises):
            return []
        ups = 3 if page.answers(UP) else 1 if page.leaving else 2
        door = Region(page.door(), screen, *[UP] * ups)
        return [door] + (self._exercise().exercise_regions(screen) if page.asking else [])

    def buttons(self, pad: int) -> dict[int, str]:
        answers = {region.buttons[-1]: self.tell("do.answer") for region in self.regions(pad)[1:]}
        return {UP: self.tell("do.stop-learning")} | answers

    def _exercise(self) -> ExerciseDescriber:
        game = self.page.art or self.party.plan.game
        kind = ExerciseDescriber
        if registry.has(game, "describe"):
            kind = getattr(registry.module(game, "describe"), "TutorialDescriber", kind)
        return kind(self.page, self.page.exercises[self.page.at])


SHEETS: "dict[type[Page], type[Describer]]" = {
    OptionsSheet: OptionsDescriber,
    BadgeSheet: BadgeDescriber,
    leave.LeaveSheet: LeaveDescriber,
    TutorialSheet: TutorialDescriber,
}
