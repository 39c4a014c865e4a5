"""A run of games at one table: it deals them, and gathers their events and results."""

from pondside_fw.rules import registry
from pondside_fw.rules.checks import Data, check_choice, check_number, spell
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.lobby import Lobby
from pondside_fw.table.plan import Plan
from pondside_fw.table.scorekeeper import Scorekeeper
from pondside_fw.table.seat import Seat
from pondside_fw.table.settings import Settings, checked_lesson
from pondside_fw.table.table import COUNTDOWN, OVER, PAUSED, PLAYING, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.rules.typed import Line
    from pondside_fw.table.typed import (
        Event,
        Lesson,
        Result,
    )

LOBBY = "lobby"
# Settings that `start` takes among a game's options: those that stay, and those that do not.
_OF_THE_DEVICE = ("language", "sound", "left_handed")
_OF_ONE_GAME = ("balance", "bot_level", "guide", "delay")


class Party:
    def __init__(self, new_seed: "Callable[[], int]", settings: Settings | None = None) -> None:
        self.new_seed = new_seed
        self.settings = settings or Settings()
        self.plan = Plan(self.settings)
        self.lobby = Lobby()
        self.scorekeeper = Scorekeeper()
        self.table: Table | None = None
        self.result: Result | None = None
        self.events: list[Event] = []  # public; whoever runs the party takes them away
        self.recorder: Callable[[Line], object] | None = None  # given to each new table
        self.before_game: Callable[[str], None] | None = None  # is told before `start` loads one
        self.now = 0
        self.finished = 0  # games since power-on, or since the lesson was set
        self.next_level: int | None = None  # on offer after the last game
        self.given: Data | None = None  # the options of a game that skipped the lobby
        self._lesson_counted = False

    @property
    def phase(self) -> str:
        if self.table is None:
            return LOBBY
        return PLAYING if self.table.phase == COUNTDOWN else self.table.phase

    @property
    def lesson(self) -> "Lesson | None":
        return self.plan.lesson

    def seats(self) -> list[Seat]:
        """The seats that the lobby would start it with. A class gets bots only if it must."""
        least = self.plan.rules.SEATS[0]
        fill = 0 if self.lesson else self.settings.get("fill")
        return self.lobby.seats(max(least, fill), self.settings.get("bot_level"))

    def unplug(self, pad: int) -> None:
        """A pad has gone. Its game pauses; between games, its player leaves."""
        if self.phase not in (PLAYING, PAUSED):
            if self.lobby.person(pad):
                self.lobby.leave(pad)
        elif self.lobby.person(pad):
            self.pause("unplugged")

    def advance(self, now: int, presses_may_come: bool = False) -> None:
        if now > self.now:
            self.now = now
        if self.table:
            self.table.advance(self.now, presses_may_come)
            if self.table.events:
                self._collect()

    def begin(self, chosen: Data | None = None) -> None:
        """Starts the lobby's game for those who have joined."""
        if not self.lobby.people():
            raise ValueError("nobody has taken a seat: press a button on a pad first")
        if not self.plan.playable:
            raise ValueError(self.plan.game + " has failed: mend it, or choose another game")
        seats = self.seats()
        options = self.plan.options()
        options.update(chosen or {})
        for key in self.plan.rules.SEAT_OPTIONS:
            options[key] = options.get(key, 0) % len(seats)
        self.given = None
        self.scorekeeper.balancing = self.settings.get("balance") and not self.lesson
        self._deal(self.plan.game, seats, options, self.settings)

    def start(
        self,
        game: str,
        players: int,
        bots: int | list[str] = 0,
        options: Data | None = None,
        seed: int | None = None,
        stack: list[str] | None = None,
        as_lobby: bool = False,
    ) -> None:
        """Skips the lobby: seat n is pad n, and the last seats are bots.

        `options` may hold rule options, the bell and any setting. Bad ones raise ValueError.
        """
        if self.before_game:
            self.before_game(game)
        check_number("players", players, *registry.rules_of(game).SEATS)
        options = {} if options is None else options
        rules, settings = _split(options)
        if not isinstance(bots, list):
            bots = [settings.get("bot_level")] * check_number("bots", bots, 0, players)
        check_number("the number of bots", len(bots), 0, players)
        for level in bots:
            check_choice("a bot's level", level, LEVELS)
        people = players - len(bots)
        seats = [Seat(pad, bots[pad - people] if pad >= people else None) for pad in range(players)]
        self._deal(game, seats, rules, settings, seed, stack)
        self.given = options
        self.scorekeeper.balancing = options.get("balance", False)
        self.lobby.seat_all(seats)
        self.settings.update({key: options[key] for key in _OF_THE_DEVICE if key in options})

    def rematch(self, seed: int | None = None) -> None:
        """The same game again, with the deal passed left."""
        if self.table is None:
            raise ValueError("there is no game to play again")
        last = self.table.game
        passed = {key: last.options[key] + 1 for key in last.SEAT_OPTIONS}
        if self.given is None:
            self.begin(passed)
            return
        seats = [seat for seat in self.lobby.places if seat]
        if len(seats) < last.SEATS[0]:
            seats = self.lobby.seats(last.SEATS[0], self.settings.get("bot_level"))
        options, settings = _split(self.given)
        options.update({key: seat % len(seats) for key, seat in passed.items()})
        self._deal(last.NAME, seats, options, settings, seed)

    def pause(self, reason: str = "asked") -> None:
        if self.table:
            self.table.pause(reason)
            self._collect()

    def resume(self) -> None:
        if self.table:
            self.table.resume()
            self._collect()

    def stop(self) -> None:
        """Back to the lobby. An unfinished game leaves no result."""
        if self.table:
            self._collect()
            self.abandon()

    def abandon(self) -> None:
        """Back to the lobby, without another call to the game."""
        if self.table:
            self.table = None
            self.events.append({"event": "lobby"})

    def set_lesson(self, lesson: Data | None) -> None:
        """Starts a lesson, or with None ends it. Either way everyone takes their seat anew."""
        if lesson is not None:
            lesson = checked_lesson(lesson)
        self.stop()
        self.lobby = Lobby()
        self.finished = 0
        self.settings.update({"lesson": lesson})
        if lesson is not None:
            self._count_lesson()
        self.events.append({"event": "lesson", "lesson": self.lesson})

    def _deal(
        self,
        game: str,
        seats: list[Seat],
        options: Data,
        settings: Settings,
        seed: int | None = None,
        stack: list[str] | None = None,
    ) -> None:
        referee = registry.module(game, "referee").Referee
        self.scorekeeper.set_help(game, referee, seats, settings)
        seed = self.new_seed() if seed is None else seed
        self.take_table(Table(game, seats, seed, options, stack, self.now))

    def take_table(self, table: Table) -> None:
        """Makes a game that has been dealt the party's own."""
        table.recorder = self.recorder
        if self.lesson and not self._lesson_counted:
            self._count_lesson()
        self.table = table
        self.result = self.next_level = None
        self._collect()

    def _count_lesson(self) -> None:
        number = self.settings.get("lessons") + 1
        lesson: Data = dict(self.lesson or {})
        lesson["number"] = number
        self.settings.update({"lessons": number, "lesson": lesson})
        self._lesson_counted = True

    def _collect(self) -> None:
        table = self.table
        if table and table.events:
            self.events += table.events
            table.events = []
            if table.phase == OVER and self.result is None:
                self._finish(table)

    def _finish(self, table: Table) -> None:
        result = self.result = table.result()
        self.finished += 1
        lesson = self.lesson
        result["class"] = lesson["class"] if lesson else None
        result["lesson"] = lesson["number"] if lesson else None
        self.scorekeeper.count(table, result["winners"])
        if self.given is None and not lesson:
            self.next_level = self.scorekeeper.next_level(result)
        self.events.append({"event": "over", "result": result})


def _split(options: Data) -> tuple[Data, Settings]:
    """What the table takes, and settings that hold for this game only."""
    if not isinstance(options, dict):
        raise ValueError(f"options cannot be {spell(options)}: give an object of names and values")
    names = _OF_THE_DEVICE + _OF_ONE_GAME
    settings = Settings()
    settings.update({key: options[key] for key in options if key in names})
    return {key: options[key] for key in options if key not in names}, settings
