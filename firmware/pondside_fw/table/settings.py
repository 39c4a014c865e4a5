"""What the device remembers between power-ons, and the check of each value."""

from pondside_fw.rules import registry
from pondside_fw.rules.checks import Data, check_choice, check_number, spell
from pondside_fw.table.badges import CLASS_SYMBOLS
from pondside_fw.table.balance import MAX_DELAY_MS
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.progress import TOP_LEVEL
from pondside_fw.table.seat import PLACES
from pondside_fw.table.table import MAX_BELL_SECONDS, PACES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LANGUAGES = ("en", "es", "fr", "de", "pt")
ON_OFF = (True, False)
_MAX_DECK_NAME = 64

# The default comes first.
CHOICES: "dict[str, tuple[Any, ...]]" = {
    "game": registry.GAMES,  # those built in; a value is checked against the registry
    "language": LANGUAGES,
    "sound": ON_OFF,
    "pace": PACES,
    "balance": ON_OFF,
    "bot_level": LEVELS,
    "fill": (2, 3, 4, 5, 6, 1),  # bots fill the table up to this many seats
    "sharing": (1, 2, 3, 4),  # people who take turns with a board's only pad
    "pad_mhz": (8, 4),
    "fast_clock": ON_OFF,  # from the next power-on
    "motion": ON_OFF,
}
PER_PAD = ("left_handed", "guide", "delay", "little")  # a list with a value for each pad


class Settings:
    def __init__(self) -> None:
        self.values: Data = {key: choices[0] for key, choices in CHOICES.items()}
        for key in PER_PAD:
            self.values[key] = [0 if key == "delay" else False] * PLACES
        self.values.update({"deck": "", "options": {}, "lesson": None, "lessons": 0})
        self.changed = False  # since the last save
        self.version = 0

    def get(self, key: str) -> "Any":
        return self.values[key]

    def update(self, changes: Data) -> None:
        """Changes all of these settings, or raises ValueError and changes none."""
        if not isinstance(changes, dict):
            raise ValueError("settings must be an object of names and values")
        for key, value in [(key, self._checked(key, changes[key])) for key in changes]:
            self._set(key, value)

    def restore(self, stored: Data) -> None:
        """Takes what was saved. A bad value costs only itself, and a later release's is kept."""
        for key, value in stored.items():
            try:
                # Options are checked when their game is loaded, which keeps the boot short.
                later = key not in self.values or (key == "options" and isinstance(value, dict))
                self.values[key] = value if later else self._checked(key, value)
            except ValueError:
                pass
        self.version += 1

    def options(self, game: str, small: bool = True) -> Data:
        """The rule options, and the bell, that were last chosen for a game.

        Until some have been chosen, they are those of its smallest game, if `small`.
        """
        referee = registry.module(game, "referee").Referee
        options = dict(referee.FIRST_OPTIONS)
        stored = self.values["options"].get(game)
        if small and stored is None and referee.STEPS:
            options.update(referee.STEPS[0])
        for key in stored if isinstance(stored, dict) else ():
            try:
                check_options(game, {key: stored[key]})
                options[key] = stored[key]
            except ValueError:
                pass
        return options

    def set_option(self, game: str, key: str, value: object) -> None:
        options = self.options(game)
        options[key] = value
        check_options(game, options)
        everything = dict(self.values["options"])
        everything[game] = options
        self._set("options", everything)

    def set_for_pad(self, key: str, pad: int, value: object) -> None:
        values = list(self.values[key])
        values[pad] = value
        self.update({key: values})

    def _set(self, key: str, value: object) -> None:
        if self.values[key] != value:
            self.values[key] = value
            self.changed = True
            self.version += 1

    def _checked(self, key: str, value: "Any") -> "Any":
        if key in CHOICES:
            check_choice(key, value, registry.GAMES if key == "game" else CHOICES[key])
        elif key in PER_PAD:
            return _checked_per_pad(key, value)
        elif key == "options":
            if not isinstance(value, dict):
                raise ValueError("options must be an object, with an object for each game")
            for game, options in value.items():
                check_options(game, options)
        elif key == "lesson":
            return None if value is None else checked_lesson(value)
        elif key == "deck":
            _check_deck_name(value)
        elif key == "lessons":
            check_number(key, value, 0, 1 << 29)
        else:
            known = ", ".join(sorted(CHOICES) + list(PER_PAD) + ["deck"])
            raise ValueError(f"there is no setting {spell(key)}: there are {known}")
        return value


def option_names(game: str) -> list[str]:
    return list(registry.rules_of(game).choices(PLACES))


def check_options(game: str, options: Data) -> None:
    rules = registry.rules_of(game)
    if isinstance(options, dict) and "bell" in options:
        options = dict(options)
        check_number("bell", options.pop("bell"), 0, MAX_BELL_SECONDS)
    rules.settle(PLACES, options)


def checked_lesson(given: object) -> Data:
    """A lesson with its defaults filled in. Only the class must be given."""
    if not isinstance(given, dict):
        raise ValueError("a lesson must be an object of names and values")
    lesson = {"class": None, "game": registry.GAMES[0], "level": 1, "bell": 300}
    lesson.update({"sound": True, "locked": True, "number": 0})
    for key in given:
        check_choice("a lesson's key", key, tuple(sorted(lesson)) + ("deck",))
    lesson.update(given)
    check_choice("class", lesson["class"], CLASS_SYMBOLS)
    check_choice("game", lesson["game"], registry.GAMES)
    check_number("level", lesson["level"], 1, TOP_LEVEL)
    check_number("bell", lesson["bell"], 0, MAX_BELL_SECONDS)
    check_choice("sound", lesson["sound"], ON_OFF)
    check_choice("locked", lesson["locked"], ON_OFF)
    check_number("number", lesson["number"], 0, 1 << 29)
    _check_deck_name(lesson.get("deck", ""))
    return lesson


def _check_deck_name(name: object) -> None:
    if not isinstance(name, str) or len(name) > _MAX_DECK_NAME:
        raise ValueError(f"deck cannot be {spell(name)}: give a deck's name")


def _checked_per_pad(key: str, value: object) -> list[object]:
    """One value stands for every pad, and a short list leaves the last pads off."""
    values = value if isinstance(value, list) else [value] * PLACES
    if len(values) > PLACES:
        raise ValueError(f"{key} has more than {PLACES} values: give one for each pad")
    for each in values:
        if key == "delay":
            check_number(key, each, 0, MAX_DELAY_MS)
        else:
            check_choice(key, each, ON_OFF)
    return values + [0 if key == "delay" else False] * (PLACES - len(values))
