"""What one game means for the next: wins, the help that each seat gets, and what to try next."""

from pondside_fw.rules.checks import Data
from pondside_fw.table.balance import MAX_DELAY_MS, move_help, needs_guide, rebalance
from pondside_fw.table.progress import Standing
from pondside_fw.table.seat import FIRST_HELP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.table.referee import BaseReferee
    from pondside_fw.table.seat import Seat
    from pondside_fw.table.settings import Settings
    from pondside_fw.table.table import Table
    from pondside_fw.table.typed import Result


class Scorekeeper:
    def __init__(self) -> None:
        self.balancing = False
        self.game = ""  # that the seats' help was worked out for
        self._standing = Standing()

    def set_help(
        self, game: str, referee: "type[BaseReferee]", seats: "list[Seat]", settings: "Settings"
    ) -> None:
        """Before a deal. What balancing has learnt holds only for the same game."""
        little_one = any(seat.little for seat in seats)
        for seat in seats:
            if game != self.game or not self.balancing:
                seat.handicap = seat.losses = 0
                seat.help = FIRST_HELP
            if little_one:
                seat.handicap = seat.losses = 0
            delay = settings.get("delay")[seat.pad] + seat.handicap
            seat.delay = min(MAX_DELAY_MS, delay) if referee.RACES else 0
            seat.guide = referee.GUIDES and (settings.get("guide")[seat.pad] or needs_guide(seat))
        self.game = game

    def count(self, table: "Table", winners: list[int]) -> None:
        for seat in winners:
            table.seats[seat].wins += 1
        if self.balancing and any(seat.little for seat in table.seats):
            move_help(table.seats, winners)
        elif self.balancing:
            rebalance(table.seats, winners, table.referee.BALANCE_STEP_MS)

    def next_level(self, result: "Result") -> int | None:
        """The people at the table are judged together, since they move up together."""
        level: int | None = result["options"].get("level")
        if level is None:
            return None
        people = [seat for seat in result["seats"] if not seat["bot"]]
        fouls = sum([sum(seat["fouls"].values()) for seat in people])
        self._standing.add(level, sum([seat["moves"] for seat in people]), {"any": fouls})
        return level + 1 if self._standing.next_level() > level else None


def next_step(table: "Table") -> Data | None:
    """The options of the next size up, if this was one of the game's small first sizes."""
    game = table.game
    played = {key: values[0] for key, values in game.choices(game.players).items()}
    played.update(game.options)
    played["bell"] = table.bell_ms // 1000
    steps = table.referee.STEPS
    for step, bigger in zip(steps, steps[1:]):
        if all(played[key] == step[key] for key in step):
            return bigger
    return None
