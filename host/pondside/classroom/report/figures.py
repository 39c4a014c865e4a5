"""Adds up a class's plays. Every figure keeps the amount of play that it rests on."""

import functools
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from pondside.classroom import classes
from pondside.classroom.classes import Pupil, SchoolClass
from pondside.classroom.database import Database
from pondside_fw.table.progress import CARDS_TO_JUDGE, GAMES_TO_JUDGE, RECENT_GAMES, Standing

NEAR = 3
# The same few tallies of fouls come up again and again.
_parse_fouls = functools.lru_cache(1024)(json.loads)


@dataclass
class Cards:
    """Cards that children chose themselves, in a game with levels."""

    games: int = 0
    good: int = 0
    fouls: int = 0
    think_ms: int = 0
    levels: set[int] = field(default_factory=set)

    def add(self, level: int, good: int, fouls: int, think_ms: int) -> None:
        self.games += 1
        self.good += good
        self.fouls += fouls
        self.think_ms += think_ms
        self.levels.add(level)

    def include(self, other: "Cards") -> None:
        self.games += other.games
        self.good += other.good
        self.fouls += other.fouls
        self.think_ms += other.think_ms
        self.levels |= other.levels

    @property
    def tries(self) -> int:
        return self.good + self.fouls

    @property
    def percent_right(self) -> float | None:
        return 100 * self.good / self.tries if self.tries else None

    @property
    def seconds(self) -> float | None:
        return self.think_ms / self.good / 1000 if self.good else None


@dataclass(frozen=True)
class Suggestion:
    level: int
    next_level: int
    basis: Cards

    @property
    def too_early(self) -> bool:
        return self.basis.games < GAMES_TO_JUDGE or self.basis.tries < CARDS_TO_JUDGE


@dataclass
class Figures:
    """One child's, or a whole class's."""

    games: Counter[str] = field(default_factory=Counter)
    tries: Counter[str] = field(default_factory=Counter)  # by game
    fouls: Counter[tuple[str, str]] = field(default_factory=Counter)  # by game and rule
    pairs: Counter[tuple[int, int]] = field(default_factory=Counter)  # fish played, top fish
    cards: Cards = field(default_factory=Cards)
    by_lesson: dict[int, Cards] = field(default_factory=lambda: defaultdict(Cards))
    guided: int = 0
    auto: int = 0

    def add(
        self,
        lesson: int,
        game: str,
        level: int | None,
        guide: int,
        moves: int,
        think_ms: int,
        auto: int,
        fouls: str,
        wrong: str,
    ) -> None:
        """One play, with its fouls and wrong pairs still as stored."""
        by_rule = _parse_fouls(fouls)
        foul_count = sum(by_rule.values())
        self.games[game] += 1
        self.tries[game] += moves + foul_count
        self.guided += guide
        self.auto += auto
        for rule, times in by_rule.items():
            self.fouls[game, rule] += times
        if wrong != "[]":
            for played, top in json.loads(wrong):
                self.pairs[played, top] += 1
        if level:
            self.cards.add(level, moves, foul_count, think_ms)
            self.by_lesson[lesson].add(level, moves, foul_count, think_ms)

    def include(self, child: "Figures") -> None:
        """Adds all but the child's games, which were shared with others."""
        self.tries += child.tries
        self.fouls += child.fouls
        self.pairs += child.pairs
        self.cards.include(child.cards)
        for lesson, cards in child.by_lesson.items():
            self.by_lesson[lesson].include(cards)

    def patterns(self) -> list[tuple[str, int]]:
        """The kinds of wrong pair, commonest first."""
        kinds: Counter[str] = Counter()
        for (played, top), times in self.pairs.items():
            kinds[pair_kind(played, top)] += times
        return kinds.most_common()


@dataclass
class Lesson:
    number: int
    day: date
    exact: bool


@dataclass
class ClassFigures:
    school_class: SchoolClass
    lessons: dict[int, Lesson]
    whole: Figures
    pupils: list[tuple[Pupil, Figures, Suggestion | None]]
    in_doubt: int


def pair_kind(played: int, top: int) -> str:
    if played > 9 and str(played) == str(top)[::-1]:
        return "digits swapped"
    if top - played <= NEAR:
        return "close together"
    if played % 10 > top % 10:
        return "bigger last digit"
    return "far apart"


def lessons_of(db: Database, school_class: SchoolClass) -> dict[int, Lesson]:
    """The lessons in which a game was finished, by id, in order."""
    rows = db.rows(
        "SELECT id, at, sent FROM lessons WHERE class_id = ? AND EXISTS (SELECT 1 FROM sittings"
        " JOIN games ON sitting_id = sittings.id WHERE lesson_id = lessons.id) ORDER BY position",
        school_class.id,
    )
    return {
        row["id"]: Lesson(number, date.fromtimestamp(row["at"]), bool(row["sent"]))
        for number, row in enumerate(rows, 1)
    }


def plays_of(db: Database, school_class: SchoolClass) -> Iterator[sqlite3.Row]:
    """The plays that count for a pupil, oldest first."""
    return db.stream(
        "SELECT pupil_id, lesson_id, game_id, game, level, guide, moves, think_ms, auto, fouls,"
        " wrong FROM lessons JOIN sittings ON lesson_id = lessons.id"
        " JOIN games ON sitting_id = sittings.id JOIN plays ON game_id = games.id"
        " WHERE lessons.class_id = ? AND pupil_id IS NOT NULL ORDER BY position, games.id",
        school_class.id,
    )


def class_figures(db: Database, school_class: SchoolClass) -> ClassFigures:
    with db.transaction():
        pupils = classes.pupils_of(db, school_class)
        lessons = lessons_of(db, school_class)
        whole, own = Figures(), {pupil.id: Figures() for pupil in pupils}
        shared: dict[int, str] = {}
        for pupil_id, lesson, game_id, game, *play in plays_of(db, school_class):
            shared[game_id] = game
            own[pupil_id].add(lesson, game, *play)
        next_levels = suggestions(db, pupils)
        in_doubt = db.value(
            "SELECT count(DISTINCT game_id) FROM plays JOIN games ON games.id = game_id"
            " JOIN sittings ON sittings.id = sitting_id WHERE doubt IS NOT NULL AND class_id = ?",
            school_class.id,
        ) + db.value(
            "SELECT count(*) FROM sittings JOIN games ON sitting_id = sittings.id"
            " WHERE class_id IS NULL AND decision IS NULL AND symbol = ?",
            school_class.symbol,
        )
    whole.games.update(shared.values())
    for figures in own.values():
        whole.include(figures)
    rows = [(pupil, own[pupil.id], next_levels.get(pupil.id)) for pupil in pupils]
    return ClassFigures(school_class, lessons, whole, rows, in_doubt)


def suggestions(db: Database, pupils: list[Pupil]) -> dict[int, Suggestion]:
    """By pupil id, for those who have played a game with levels. The hub reckons alike."""
    found = {}
    for pupil in pupils:
        newest = db.rows(
            "SELECT level, moves, fouls, think_ms FROM plays JOIN games ON games.id = game_id"
            " JOIN sittings ON sittings.id = sitting_id JOIN lessons ON lessons.id = lesson_id"
            " WHERE pupil_id = ? AND level IS NOT NULL ORDER BY position DESC, games.id DESC"
            " LIMIT ?",
            *(pupil.id, RECENT_GAMES),
        )
        standing, basis = Standing(), Cards()
        for level, moves, fouls, think_ms in reversed(newest):
            by_rule = json.loads(fouls)
            standing.add(level, moves, by_rule)
            basis = basis if level in basis.levels else Cards()
            basis.add(level, moves, sum(by_rule.values()), think_ms)
        if newest:
            found[pupil.id] = Suggestion(standing.level, standing.next_level(), basis)
    return found
