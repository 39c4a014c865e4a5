"""A run of games at one table: starting, rematches, the running score, help and lessons."""

from pondside_fw.rules import registry
from pondside_fw.rules.checks import Data, check_choice, check_number, spell
from pondside_fw.table.balance import MAX_DELAY_MS, needs_guide, rebalance
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.lobby import Lobby
from pondside_fw.table.progress import Standing
from pondside_fw.table.seat import PLACES, Seat
from pondside_fw.table.settings import CHOICES, PER_PAD, Settings, checked_lesson, option_names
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
        self.lobby = Lobby()
        self.table: Table | None = None
        self.result: Result | None = None
        self.events: list[Event] = []  # public; whoever runs the party takes them away
        self.recorder: Callable[[Line], object] | None = None  # given to each new table
        self.now = 0
        self.finished = 0  # games since power-on, or since the lesson was set
        self.next_level: int | None = None  # on offer after the last game
        self._given: Data | None = None  # the options of a game that skipped the lobby
        self._balancing = False
        self._last_game = ""
        self._standing = Standing()
        self._lesson_counted = False

    @property
    def phase(self) -> str:
        if self.table is None:
            return LOBBY
        return PLAYING if self.table.phase == COUNTDOWN else self.table.phase

    @property
    def lesson(self) -> "Lesson | None":
        lesson: Lesson | None = self.settings.get("lesson")
        return lesson

    @property
    def game(self) -> str:
        """The game that the lobby would start."""
        name: str = (self.lesson or self.settings.values)["game"]
        return name

    @property
    def sound(self) -> bool:
        return bool((self.lesson or self.settings.values)["sound"])

    def options(self) -> Data:
        """The options that the lobby would start it with."""
        options = self.settings.options(self.game)
        if self.lesson:
            options["bell"] = self.lesson["bell"]
            referee = registry.module(self.game, "referee").Referee
            options.update(referee.level_options(self.lesson["level"]))
        options["pace"] = self.settings.get("pace")
        return options

    def seats(self) -> list[Seat]:
        """The seats that the lobby would start it with. A class gets bots only if it must."""
        least = registry.rules_of(self.game).SEATS[0]
        fill = 0 if self.lesson else self.settings.get("fill")
        return self.lobby.seats(max(least, fill), self.settings.get("bot_level"))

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
        seats = self.seats()
        options = self.options()
        options.update(chosen or {})
        for key in registry.rules_of(self.game).SEAT_OPTIONS:
            options[key] = options.get(key, 0) % len(seats)
        self._given = None
        self._balancing = self.settings.get("balance") and not self.lesson
        self._deal(self.game, seats, options, self.settings)

    def start(
        self,
        game: str,
        players: int,
        bots: int | list[str] = 0,
        options: Data | None = None,
        seed: int | None = None,
        stack: list[str] | None = None,
    ) -> None:
        """Skips the lobby: seat n is pad n, and the last seats are bots.

        `options` may hold rule options, the bell and any setting. Bad ones raise ValueError.
        """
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
        self._given = options
        self._balancing = options.get("balance", False)
        self.lobby.places = [seats[pad] if pad < players else None for pad in range(PLACES)]
        self.settings.update({key: options[key] for key in _OF_THE_DEVICE if key in options})

    def rematch(self, seed: int | None = None) -> None:
        """The same game again, with the deal passed left."""
        if self.table is None:
            raise ValueError("there is no game to play again")
        last = self.table.game
        passed = {key: last.options[key] + 1 for key in last.SEAT_OPTIONS}
        if self._given is None:
            self.begin(passed)
            return
        seats = [seat for seat in self.lobby.places if seat]
        if len(seats) < last.SEATS[0]:
            seats = self.lobby.seats(last.SEATS[0], self.settings.get("bot_level"))
        options, settings = _split(self._given)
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

    def status(self) -> Data:
        table = self.table
        status: Data = {"phase": self.phase, "lesson": self.lesson, "game": self.game}
        status["finished"] = self.finished
        status["seats"] = [
            {
                "pad": seat.pad,
                "bot": seat.bot,
                "animal": seat.animal,
                "badge": seat.badge,
                "wins": seat.wins,
                "guide": seat.guide,
                "delay": seat.delay,
            }
            for seat in (table.seats if table else self.lobby.people())
        ]
        if table:
            status["game"] = table.game.NAME
            status["ms_left"] = table.ms_left()
            status["scores"] = table.scores()
            status["winners"] = table.game.winners
            status["view"] = table.game.public()
        return status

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
        for seat in seats:
            if game != self._last_game or not self._balancing:
                seat.handicap = seat.losses = 0
            delay = settings.get("delay")[seat.pad] + seat.handicap
            seat.delay = min(MAX_DELAY_MS, delay) if referee.RACES else 0
            seat.guide = referee.GUIDES and (settings.get("guide")[seat.pad] or needs_guide(seat))
        seed = self.new_seed() if seed is None else seed
        table = Table(game, seats, seed, options, stack, self.now)
        table.recorder = self.recorder
        if self.lesson and not self._lesson_counted:
            self._count_lesson()
        self.table = table
        self.result = self.next_level = None
        self._last_game = game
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
        for seat in result["winners"]:
            table.seats[seat].wins += 1
        if self._balancing:
            rebalance(table.seats, result["winners"], table.referee.BALANCE_STEP_MS)
        if self._given is None and not lesson and "level" in result["options"]:
            self._consider_next_level(result)
        self.events.append({"event": "over", "result": result})

    def _consider_next_level(self, result: "Result") -> None:
        """The people at the table are judged together, since they move up together."""
        level = result["options"]["level"]
        people = [seat for seat in result["seats"] if not seat["bot"]]
        fouls = sum([sum(seat["fouls"].values()) for seat in people])
        self._standing.add(level, sum([seat["moves"] for seat in people]), {"any": fouls})
        if self._standing.next_level() > level:
            self.next_level = level + 1


def _split(options: Data) -> tuple[Data, Settings]:
    """What the table takes, and settings that hold for this game only."""
    if not isinstance(options, dict):
        raise ValueError(f"options cannot be {spell(options)}: give an object of names and values")
    names = _OF_THE_DEVICE + _OF_ONE_GAME
    settings = Settings()
    settings.update({key: options[key] for key in options if key in names})
    return {key: options[key] for key in options if key not in names}, settings
