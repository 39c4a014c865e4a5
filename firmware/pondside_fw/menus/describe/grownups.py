"""The pages behind the hub button."""

from pondside_fw.draw.painter import POND
from pondside_fw.kit.describe import Describer, sentences
from pondside_fw.kit.parts import BUTTONS, UP
from pondside_fw.menus.describe.forms import tell_form
from pondside_fw.menus.grownups import MENU, GrownUpsPage
from pondside_fw.menus.hub import SAVE_KEYS, SavedForm
from pondside_fw.menus.progress import ProgressPage
from pondside_fw.menus.selftest import SelfTestPage


class GrownUpsDescriber(Describer):
    page: GrownUpsPage

    def text(self, screen: int) -> str:
        way_out = self.tell_key(UP, self.tell("do.back"))
        return sentences(self.tell("grownups"), self.tell_keys(MENU), way_out)


class SavedFormDescriber(Describer):
    page: SavedForm

    def text(self, screen: int) -> str:
        if self.page.holding:
            return self.tell("hold")
        return sentences(tell_form(self.page.form), self.tell_keys(SAVE_KEYS))


class ProgressDescriber(Describer):
    page: ProgressPage

    def text(self, screen: int) -> str:
        symbol = self.tell("class." + self.page.symbol)
        if self.page.unread or not self.page.standings:
            return sentences(symbol, self.tell(self.page.excuse()), self.tell("progress.keys"))
        seat, standing = self.page.current()
        fouls = [
            f"{self.tell('rule.' + rule)}: {count}" for rule, count in self.page.fouls(standing)
        ]
        level = standing.next_level()
        return sentences(
            symbol,
            self.name(seat),
            self.tell("progress.games", games=standing.games),
            ", ".join(fouls) or self.tell("progress.clean"),
            f"{self.tell('progress.next')}: {level}" if level else "",
            self.tell("progress.keys"),
        )


class SelfTestDescriber(Describer):
    page: SelfTestPage

    def text(self, screen: int) -> str:
        if screen == POND:
            pads = [str(pad + 1) for pad in range(POND) if self.page.shell.keys.present >> pad & 1]
            found = self.tell("selftest.pads", pads=", ".join(pads) or "0")
        else:
            tested = [name for n, name in enumerate(BUTTONS) if self.page.tested[screen] >> n & 1]
            names = ", ".join([self.tell("button." + name) for name in tested]) or "0"
            found = self.tell("selftest.buttons", pad=screen + 1, buttons=names)
        return sentences(self.tell("do.selftest"), found, self.tell("selftest.hold"))
