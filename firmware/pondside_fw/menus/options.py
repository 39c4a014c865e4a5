"""A pad's menu of the game's options and the table's settings. A change holds at once."""

from pondside_fw.kit.page import Page
from pondside_fw.kit.parts import GREEN, ORANGE, STAGE
from pondside_fw.menus import form
from pondside_fw.menus.form import Form, Row
from pondside_fw.menus.sheet import Sheet
from pondside_fw.rules import registry
from pondside_fw.table.badges import ANIMALS
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.settings import CHOICES, ON_OFF, PER_PAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.menus.form import Look
    from pondside_fw.menus.sheet import SheetHolder

KEYS = (("icon-tick", "do.done"), form.LESS, form.MORE, ("icon-door", "do.leave"))
DELAYS = (0, 250, 500, 750, 1000, 1500, 2000, 3000)
SHARED_ICONS = {"house": "house", "dealer": "dealer", "level": "star"}
PACE_ICONS = {"normal": "hare", "relaxed": "snail"}


class OptionsSheet(Sheet):
    def __init__(self, parent: "SheetHolder", pad: int) -> None:
        super().__init__(parent, pad)
        self.at = 0

    def press(self, pad: int, button: int, t: int) -> None:
        if button in (GREEN, ORANGE):
            self.close()
            if button == ORANGE:
                self.party.lobby.leave(pad)
            return
        menu = self.menu()
        row = menu.press(button)
        self.at = menu.at
        if row and row.key in PER_PAD:
            self.party.settings.set_for_pad(row.key, pad, row.value)
        elif row:
            self.party.plan.choose(row.key, row.value)

    def tiles(self) -> "Tiles":
        yield 1 << self.pad, STAGE, self.menu().stage(self.left_handed(self.pad))
        yield from self.keys(1 << self.pad, KEYS)

    def menu(self) -> Form:
        """Built anew each time, because other pads change the same settings."""
        party = self.party
        get = party.settings.get
        pad = self.pad
        rows = [Row("game", "cards", registry.GAMES, party.plan.game, form.as_game)]
        if party.plan.playable:
            rows += self._game_rows()
        rows += [
            Row("fill", "person", sorted(CHOICES["fill"]), get("fill")),
            Row("bot_level", "robot", LEVELS, get("bot_level"), _as_skill),
            Row("pace", "clock", CHOICES["pace"], get("pace"), form.pictured(PACE_ICONS)),
            Row("balance", "scales", ON_OFF, get("balance")),
            Row("guide", "lamp", ON_OFF, get("guide")[pad]),
            Row("delay", "snail", DELAYS, get("delay")[pad], _as_seconds),
            Row("left_handed", "hand-left", ON_OFF, get("left_handed")[pad]),
            Row("sound", "sound-on", ON_OFF, party.plan.sound),
        ]
        return Form(self, rows, self.at)

    def _game_rows(self) -> list[Row]:
        party = self.party
        rules = registry.rules_of(party.plan.game)
        referee = registry.module(party.plan.game, "referee").Referee
        icons = dict(SHARED_ICONS)
        icons.update(registry.module(party.plan.game, "screen").Screen.OPTION_ICONS)
        chosen = party.plan.options()
        seats = len(party.seats())
        choices = rules.choices(seats)
        rows = []
        for key in sorted(choices, key=lambda key: (key != "level", key in SHARED_ICONS, key)):
            values = choices[key]
            value = chosen.get(key, values[0])
            if key in rules.SEAT_OPTIONS:
                row = Row(key, icons.get(key, "person"), values, value % seats, _as_seat)
            else:
                look = form.as_level if key == "level" else None
                row = Row(key, icons.get(key, "gear"), sorted(values), value, look)
            if key != referee.OLDEST_SETS:
                rows.append(row)
        bell = chosen.get("bell", referee.BELL_SECONDS if chosen.get("house", True) else 0)
        return rows + [Row("bell", "bell", form.BELLS, bell, form.as_bell)]


def _as_skill(page: Page, level: str) -> "Look":
    return ("icon-robot-small",) * (LEVELS.index(level) + 1), page.say("skill." + level)


def _as_seconds(page: Page, ms: int) -> "Look":
    return ((), "%d.%02d" % (ms // 1000, ms % 1000 // 10)) if ms else form.plain(page, False)


def _as_seat(page: Page, seat: int) -> "Look":
    return ("animal-" + ANIMALS[page.party.seats()[seat].animal],), str(seat + 1)
