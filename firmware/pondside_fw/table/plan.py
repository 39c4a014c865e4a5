"""What the lobby would start: the game and its options, from the settings or the class's lesson."""

from pondside_fw.rules import registry
from pondside_fw.rules.base import Game
from pondside_fw.rules.checks import Data, spell
from pondside_fw.table.referee import BaseReferee
from pondside_fw.table.settings import CHOICES, PER_PAD, Settings, option_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.table.typed import Lesson


class Plan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.broken: list[str] = []  # games that have failed since power-on: none is loaded again

    @property
    def lesson(self) -> "Lesson | None":
        lesson: Lesson | None = self.settings.get("lesson")
        return lesson

    @property
    def game(self) -> str:
        name: str = (self.lesson or self.settings.values)["game"]
        return name

    @property
    def sound(self) -> bool:
        return bool((self.lesson or self.settings.values)["sound"])

    @property
    def playable(self) -> bool:
        return self.game not in self.broken

    @property
    def rules(self) -> type[Game]:
        return registry.rules_of(self.game) if self.playable else Game

    @property
    def referee(self) -> type[BaseReferee]:
        return registry.module(self.game, "referee").Referee if self.playable else BaseReferee

    def options(self) -> Data:
        options = self.settings.options(self.game) if self.playable else {}
        if self.lesson:
            options["bell"] = self.lesson["bell"]
            options.update(self.referee.level_options(self.lesson["level"]))
        options["pace"] = self.settings.get("pace")
        return options

    def choose(self, key: str, value: object) -> None:
        """Changes a setting, or an option of the lobby's game. A lesson has some of its own."""
        if self.lesson and key in ("game", "level", "bell", "sound"):
            lesson = dict(self.lesson)
            lesson[key] = value
            self.settings.update({"lesson": lesson})
        elif key in self.settings.values:
            self.settings.update({key: value})
        else:
            self.settings.set_option(self.game, key, value)

    def configure(self, values: Data) -> None:
        """Sets settings by name, and options for each game that has them."""
        for key, value in values.items():
            if key in self.settings.values:
                self.choose(key, value)
                continue
            games = [game for game in registry.GAMES if key == "bell" or key in option_names(game)]
            if not games:
                known = set(CHOICES) | set(PER_PAD) | {"bell"}
                for game in registry.GAMES:
                    known.update(option_names(game))
                names = ", ".join(sorted(known))
                raise ValueError(f"there is no option or setting {spell(key)}: there are {names}")
            for game in games:
                self.settings.set_option(game, key, value)
