"""A game's own timers and mercies, between the presses and the rules."""

from pondside_fw.rules.checks import Data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.table.table import Table


class BaseReferee:
    """A game's module names its subclass `Referee`. All times are on the table's game clock."""

    BELL_SECONDS = 0
    RACES: tuple[str, ...] = ()  # the moves that a seat's delay holds back
    REDRAWS: tuple[str, ...] = ()  # presses that change a screen with no event to tell of it
    BALANCE_STEP_MS = 0  # what a win adds to that delay; 0 where speed does not decide
    GUIDES = False  # whether the guide means anything in this game
    FIRST_OPTIONS: Data = {}  # a new device's choices, where they are not the rules' defaults
    OLDEST_SETS: str | None = None  # an option that the oldest player's press sets to their seat

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.since = 0  # when the players last got something new to answer

    @staticmethod
    def level_options(level: int) -> Data:
        """What a lesson's level, from 1 to 4, means in this game."""
        return {}

    def begin_turn(self) -> None:
        """Restarts the waits. The table calls it after each move, and after a reveal."""
        self.since = self.table.clock

    def is_race(self, seat: int, move: Data) -> bool:
        return move["move"] in self.RACES

    def press(self, seat: int, move: Data, pressed_at: int) -> None:
        """Drops the press, forgives it, or hands it to `table.submit`.

        `pressed_at` is earlier than the clock for a seat with a delay.
        """
        self.table.submit(seat, move)

    def moved(self, event: Data) -> None:
        """Hears of a move that the rules took, and may start a reveal with `table.show`."""

    def due(self) -> int | None:
        """When `expire` is next wanted. No timer runs during a reveal."""
        return None

    def expire(self) -> None:
        """Hints, or moves with `table.move_for`. Afterwards `due` must be later."""

    def view(self, seat: int | None) -> Data:
        """The rules' view. A referee may add what the table knows in public."""
        return self.table.game.view(seat)
