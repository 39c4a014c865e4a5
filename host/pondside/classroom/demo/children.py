"""Pretend children. Each thinks like an easy bot, and makes a child's slips on top."""

import random
from dataclasses import dataclass
from typing import Any, cast

from pondside_fw.rules import registry
from pondside_fw.rules.chance import Chance
from pondside_fw.rules.typed import Move, View
from pondside_fw.table.bots import Player
from pondside_fw.table.party import Party
from pondside_fw.table.table import Table
from pondside_fw.table.typed import Event

Json = dict[str, Any]


@dataclass(frozen=True)
class Manner:
    slowness: float  # times an easy bot's thinking time
    slips: float  # the chance of a wrong card, where there is one to choose


def manner_of(badge: int, lessons_had: int) -> Manner:
    """Children differ, and all get better with practice."""
    talent = random.Random(badge)
    return Manner(
        slowness=talent.uniform(1.0, 1.5) * (0.65 + 0.35 * 0.75**lessons_had),
        slips=talent.choice((0.1, 0.2, 0.35, 0.8)) * (0.15 + 0.85 * 0.75**lessons_had),
    )


class Children:
    """Plays for everyone who has a badge at one table. Call `act` as its time moves on."""

    def __init__(self, seed: int = 0, lessons_had: int = 0) -> None:
        self.lessons_had = lessons_had
        self._random = random.Random(seed)
        self._table: Table | None = None
        self._minds: dict[int, Player] = {}
        self._views: dict[int, object] = {}
        self._plans: dict[int, tuple[int, Move]] = {}

    def hear(self, event: Event) -> None:
        for mind in self._minds.values():
            mind.observe(event)

    @property
    def due(self) -> int | None:
        return min((when for when, _ in self._plans.values()), default=None)

    def act(self, party: Party) -> None:
        table = party.table
        if table is not self._table:
            self._sit_down(table)
        if table is None:
            return
        for seat, (when, move) in list(self._plans.items()):
            if when <= party.now:
                del self._plans[seat]
                self._views.pop(seat, None)
                table.touch()
                table.press(seat, move)
                party.advance(party.now)
        for seat in self._minds:
            view = table.view(seat) if table.open else None
            if view != self._views.get(seat):
                self._views[seat] = view
                self._plans.pop(seat, None)
                if view:
                    self._think(table, seat, view, party.now)

    def _sit_down(self, table: Table | None) -> None:
        self._table = table
        self._minds, self._views, self._plans = {}, {}, {}
        for index, seat in enumerate(table.seats if table else ()):
            if table and seat.badge is not None:
                chance = Chance(self._random.getrandbits(32), "child")
                self._minds[index] = registry.module(table.game.NAME, "bot").Bot(
                    "easy", index, chance
                )

    def _think(self, table: Table, seat: int, view: View, now: int) -> None:
        manner = manner_of(table.seats[seat].badge or 0, self.lessons_had)
        for delay, move in self._minds[seat].plan(view)[:1]:
            if table.game.NAME == "bigfish" and self._random.random() < manner.slips:
                move = _near_miss(view) or move
            self._plans[seat] = (now + round(delay * manner.slowness), move)


def _near_miss(view: View) -> Move | None:
    bigfish = registry.module("bigfish", "rules")
    shown = [bigfish.column(view, colour) for colour in range(4)]
    wrong = [card for card in shown if card and bigfish.objection(view, card)]
    if not wrong:
        return None
    top = cast(Json, view)["top"]
    nearest = min(wrong, key=lambda card: abs(card - top))
    return cast(Move, {"move": "play", "card": bigfish.name_of(nearest)})


def play_round(party: Party, children: Children) -> Json:
    """Deals, and plays to the end on virtual time, with no screens. Gives the result."""
    party.begin()
    while party.result is None:
        party.resume()
        assert party.table
        party.advance(min(due for due in (party.table.due, children.due) if due is not None))
        for event in party.events:
            children.hear(event)
        party.events = []
        children.act(party)
    return dict(party.result)
