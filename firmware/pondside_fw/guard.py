"""Keeps a game from outside from taking the device down with it.

A game that raises, or hangs until the watchdog restarts the board, is marked as broken, and none
of its code runs from the lobby again. The mark lasts until the next power-on, so a mended game
needs nothing undone.
"""

import io
import sys

from pondside_fw.rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pondside_fw.store.store import Store
    from pondside_fw.table.party import Party


class Guard:
    def __init__(self, party: "Party", store: "Store", hung: bool) -> None:
        self.on_fault: Callable[[BaseException], object] | None = None  # a host tells the maker
        self._party = party
        self._store = store
        self._suspect = store.load_suspect()
        if hung and self._suspect in registry.GAMES:
            self._mark(self._suspect)
            store.save_crash(self._suspect + " hung, and the watchdog restarted the board.\n")

    def watch(self, game: str) -> None:
        """Before a game's code runs: only the flash will remember which it was, after a hang."""
        suspect = game if registry.is_outside(game) else ""
        if suspect != self._suspect:
            self._suspect = suspect
            self._store.save_suspect(suspect)

    def blames_game(self, error: BaseException) -> bool:
        """Marks and ends the outside game in use. False if there is none, so the fault is ours."""
        party = self._party
        game = self._suspect
        if not game or (game in party.broken and not party.table):
            return False
        if self.on_fault:
            self.on_fault(error)
        party.abandon()
        self._mark(game)
        report = io.StringIO()
        if hasattr(sys, "print_exception"):
            sys.print_exception(error, report)
        else:
            report.write(f"{game}: {error!r}\n")
        self._store.save_crash(report.getvalue())
        return True

    def _mark(self, game: str) -> None:
        """The lobby shows the game with its mark, so that it is plain what happened."""
        plan = self._party.plan
        if game not in plan.broken:
            plan.broken.append(game)
        if not plan.lesson:
            plan.choose("game", game)
