"""The methods and functions that `names.py` gives back. Each passes its call on.

Their modules are named in text, because this one is loaded while theirs are still loading.
"""

from pkgutil import resolve_name
from typing import Any

_PARTS = {"bots": "bot", "table": "referee", "ui": "screen", "ui.learn": "learn"}


def _call(place: str, *arguments: object) -> Any:
    return resolve_name("pondside_fw." + place)(*arguments)


def _describer(page: object) -> Any:
    return _call("menus.describe.pages:describer_of", page)


def _words(page: object) -> Any:
    return _call("kit.describe:Describer", page)


def load(layer: str, game: str) -> Any:
    return _call("rules.registry:module", game, _PARTS.get(layer, layer))


def tell_top(page: object, top: list[str]) -> Any:
    return _call("games.snap.describe:tell_top", _words(page), top)


class Page:
    def describe(self, screen: int) -> Any:
        return _describer(self).text(screen)

    def tell(self, key: str, **values: object) -> Any:
        return _words(self).tell(key, **values)

    def name(self, seat: object) -> Any:
        return _words(self).name(seat)

    def tell_keys(self, choices: object) -> Any:
        return _words(self).tell_keys(choices)

    def tell_key(self, button: int, action: str) -> Any:
        return _words(self).tell_key(button, action)


class GameScreen:
    def describe_game(self, seat: int | None) -> Any:
        return _describer(self).game_text(seat)

    def tell_scores(self) -> Any:
        return _describer(self).tell_scores()


class StageScreen:
    def tell_turn(self, seat: int | None, turn: int) -> Any:
        return _describer(self).tell_turn(seat, turn)


class SeatingPage:
    def headline(self, screen: int) -> Any:
        return _describer(self).headline(screen)


class Exercise:
    def describe(self: Any, mood: int) -> Any:
        describe = _call("rules.registry:module", type(self).__module__.split(".")[2], "describe")
        return describe.TutorialDescriber(self.page, self).exercise_text(mood)


class Form:
    def describe(self) -> Any:
        return _call("menus.describe.forms:tell_form", self)


class OptionsSheet:
    def _form(self: Any) -> Any:
        return self.menu()


class Shell:
    def describe(self: Any, screen: int) -> Any:
        return self.page.describe(screen)


class Tally:
    @property
    def wrong(self: Any) -> Any:
        return self.own.setdefault("wrong", [])

    @wrong.setter
    def wrong(self: Any, pairs: list[list[int]]) -> None:
        self.own["wrong"] = pairs

    def add_wrong(self, played: int, top: int) -> None:
        _call("games.bigfish.referee:count_wrong", self, played, top)


class Party:
    @property
    def game(self: Any) -> Any:
        return self.plan.game

    @property
    def sound(self: Any) -> Any:
        return self.plan.sound

    def options(self: Any) -> Any:
        return self.plan.options()

    def choose(self: Any, key: str, value: object) -> None:
        self.plan.choose(key, value)

    def configure(self: Any, values: object) -> None:
        self.plan.configure(values)

    def status(self) -> Any:
        return _call("link.commands:party_status", self)
