"""A run of games at one table: it deals them, and gathers their events and results."""

from pondside_fw.rules import registry
from pondside_fw.rules.checks import Data
from pondside_fw.table import fitting
from pondside_fw.table.lobby import Lobby
from pondside_fw.table.plan import Plan
from pondside_fw.table.scorekeeper import Scorekeeper, next_step
from pondside_fw.table.seat import Seat
from pondside_fw.table.settings import Settings, checked_lesson
from pondside_fw.table.table import COUNTDOWN, OVER, PAUSED, PLAYING, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.rules.typed import Line
    from pondside_fw.table.order import Order
    from pondside_fw.table.typed import Deck, Event, Lesson, Result

LOBBY = "lobby"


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
        self.next_step: Data | None = None  # likewise: the options of a bigger game
        self.one_pad = False  # whether the board has only one, which several people may share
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

    @property
    def can_share(self) -> bool:
        """Whether several people could play the lobby's game on the board's only pad."""
        return self.one_pad and not self.lesson and self.plan.referee.SHARING is not None

    def seats(self) -> list[Seat]:
        """The seats that the lobby would start it with. A class gets bots only if it must."""
        if self.one_pad:
            self.lobby.share(self.settings.get("sharing") if self.can_share else 1)
        for seat in self.lobby.people():
            seat.little = seat.little or self.settings.get("little")[seat.pad]
        least = self.plan.rules.SEATS[0]
        fill = 0 if self.lesson else self.settings.get("fill")
        return self.lobby.seats(max(least, fill), self.settings.get("bot_level"))

    def rematch_seats(self) -> list[Seat]:
        """Those who would play again, now that people may have joined or left."""
        if self.given is None or self.table is None:
            return self.seats()
        least = self.table.game.SEATS[0]
        seats = [seat for seat in self.lobby.places if seat]
        return (
            seats
            if len(seats) >= least
            else self.lobby.seats(least, self.settings.get("bot_level"))
        )

    def leave(self, pad: int) -> None:
        """Between games. When the last person goes, the winner's page goes too."""
        self.lobby.leave(pad)
        if self.one_pad:
            self.lobby.share(1)
        if not self.lobby.people():
            self.stop()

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
        self.take_table(
            self._deal(self.plan.game, seats, options, self.settings, self.plan.deck, True)
        )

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
        Those left out have the first release's defaults, or `as_lobby` what the lobby would use.
        """
        from pondside_fw.table.order import Order, lobby_options  # a device seldom needs it

        if self.before_game:
            self.before_game(game)
        given = {} if options is None else options
        if as_lobby:
            given = dict(lobby_options(self.plan, game), **given)
        order = Order(game, given)
        seats = order.seats(players, bots)
        table = self._deal_order(order, seats, as_lobby, seed, stack)
        self.given = given
        self.scorekeeper.balancing = given.get("balance", False)
        self.lobby.seat_all(seats)
        self.take_table(table)
        self.settings.update(order.lasting)
        if as_lobby and not self.lesson:
            self.plan.choose("game", game)

    def rematch(self, seed: int | None = None) -> None:
        """The same game again, with the deal passed left."""
        if self.table is None:
            raise ValueError("there is no game to play again")
        last = self.table.game
        passed = {key: last.options[key] + 1 for key in last.SEAT_OPTIONS}
        if self.given is None:
            self.begin(passed)
            return
        from pondside_fw.table.order import Order

        seats = self.rematch_seats()
        order = Order(last.NAME, self.given)
        order.options.update({key: seat % len(seats) for key, seat in passed.items()})
        self.take_table(self._deal_order(order, seats, self.table.from_lobby, seed))

    def take_next_step(self) -> None:
        """Plays again at the next size, which the lobby keeps from now on."""
        if self.table and self.next_step:
            for key, value in self.next_step.items():
                self.settings.set_option(self.table.game.NAME, key, value)
            if self.given is not None:
                self.given.update(self.next_step)
            self.rematch()

    def pause(self, reason: str = "asked") -> None:
        if self.table:
            self.table.pause(reason)
            self._collect()

    def resume(self) -> None:
        if self.table:
            self.table.resume()
            self._collect()

    def give_to_bot(self, seat: int) -> None:
        if self.table and not self.table.seats[seat].bot:
            self.lobby.lend(self.table.seats[seat])
            self.table.give_to_bot(seat, self.settings.get("bot_level"))

    def take_back(self, seat: int) -> None:
        if self.table:
            self.lobby.take_back(self.table.seats[seat])
            self.table.take_back(seat)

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

    def _deal_order(
        self,
        order: "Order",
        seats: list[Seat],
        from_lobby: bool,
        seed: int | None,
        stack: list[str] | None = None,
    ) -> Table:
        for seat in seats:
            seat.little = seat.little or order.settings.get("little")[seat.pad]
        deck = order.deck(self.plan)
        options = order.options
        if deck:
            options = fitting.shrunk(deck, order.rules, len(seats), options, fixed=not from_lobby)
        return self._deal(order.game, seats, options, order.settings, deck, from_lobby, seed, stack)

    def _deal(
        self,
        game: str,
        seats: list[Seat],
        options: Data,
        settings: Settings,
        deck: "Deck | None",
        from_lobby: bool,
        seed: int | None = None,
        stack: list[str] | None = None,
    ) -> Table:
        referee = registry.module(game, "referee").Referee
        self.scorekeeper.set_help(game, referee, seats, settings)
        if any(seat.little for seat in seats):
            options.update(referee.help_little_ones(seats, options))
        seed = self.new_seed() if seed is None else seed
        shared = self.one_pad and len([seat for seat in seats if not seat.bot]) > 1
        table = Table(game, seats, seed, options, stack, self.now, from_lobby, shared)
        table.deck = deck
        return table

    def take_table(self, table: Table) -> None:
        """Makes a game that has been dealt the party's own."""
        table.recorder = self.recorder
        if self.lesson and not self._lesson_counted:
            self._count_lesson()
        self.table = table
        self.result = self.next_level = self.next_step = None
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
        if table.deck:
            result["deck"], result["deck_hash"] = table.deck.name, table.deck.hash
        self.scorekeeper.count(table, result["winners"])
        if table.from_lobby and not lesson:
            step = next_step(table)
            if step is None:
                self.next_level = self.scorekeeper.next_level(result)
            elif self.plan.fits(step):
                self.next_step = step
        self.events.append({"event": "over", "result": result})
