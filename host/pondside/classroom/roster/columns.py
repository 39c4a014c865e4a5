"""Finds the header, and which columns hold the name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pondside.classroom.roster import notes
from pondside.classroom.roster.grid import Row
from pondside.classroom.roster.header import (
    Top,
    find_top,
    holds_names,
    looks_like_names,
    stands_out,
)
from pondside.classroom.roster.notes import Note
from pondside.classroom.roster.words import NAME_KINDS, Kind, heading_kind, squash
from pondside.errors import BadInput


class Ambiguous(BadInput):
    """The file can be read in several ways. `choices` maps each value of `flag` to a label."""

    def __init__(
        self, cause: str, flag: str, choices: dict[str, str], question: Note | None = None
    ) -> None:
        example = next(iter(choices))
        example = f'"{example}"' if " " in example else example
        if flag == "header":
            example += " for a header, or --header 0 for a pupil"
        super().__init__(f"{cause} Settle it with --{flag} {example}".rstrip() + ".")
        self.question = question or (
            cause if isinstance(cause, Note) else Note.of("{text}", text=cause)
        )
        self.cause, self.flag, self.choices = cause, flag, choices


@dataclass
class Layout:
    body: list[Row]
    # Joined in this order, these columns give "Given Family".
    name: list[int]
    header: Row | None = None
    others: dict[Kind, int] = field(default_factory=dict)
    titles: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def columns_of(self, *kinds: Kind | None) -> list[int]:
        """The columns, other than the name's, whose heading is of one of these kinds."""
        cells = self.header.cells if self.header else [""] * max(len(r.cells) for r in self.body)
        return [
            n for n, cell in enumerate(cells) if heading_kind(cell) in kinds and n not in self.name
        ]


def find_layout(rows: list[Row], columns: str | None, header_line: int | None = None) -> Layout:
    top = find_top(rows, columns, header_line)
    layout = Layout(top.body, [], top.header, titles=top.titles)
    found: dict[Kind, list[int]] = {}
    for column, cell in enumerate(top.header.cells if top.header else ()):
        if kind := heading_kind(cell):
            found.setdefault(kind, []).append(column)
    layout.others = {kind: places[0] for kind, places in found.items()}
    if columns:
        layout.name = _chosen(columns, top.header, top.body)
    elif top.header and not found.keys().isdisjoint(NAME_KINDS):
        layout.name = _name_columns(found, top.header, top.body)
        layout.notes += _unused_names(layout, top.header)
    else:
        layout.name = _only_column(top, told=header_line is not None)
    if header_line is None:
        layout.notes += _header_doubts(top, layout.name)
    return layout


def _header_doubts(top: Top, name: list[int]) -> list[Note]:
    row = top.header or top.body[0]
    text = " ".join(filter(None, map(row.at, name)))
    if top.header:
        advice = " If it is a pupil, use --header 0."
        return [Note.of(notes.HEADER, advice, line=row.line, text=text)] if top.guessed else []
    if stands_out(top.body, name):
        question = Note.of(notes.HEADER_OR_PUPIL, line=row.line, text=text)
        raise Ambiguous(question, "header", {str(row.line): "A header", "0": "A pupil"})
    advice = f" If it is a header, use --header {row.line}."
    wide = sum(map(bool, row.cells)) > 1
    return [Note.of(notes.NOT_HEADER, advice, line=row.line, text=text)] if wide else []


def _unused_names(layout: Layout, header: Row) -> list[Note]:
    """Beside one-word names, an unknown column may well be the rest of them."""
    if len(layout.name) > 1 or any(" " in row.at(layout.name[0]) for row in layout.body):
        return []
    return [
        Note.of(notes.UNUSED_COLUMN, " To add it, use --columns.", heading=header.at(column))
        for column in layout.columns_of(None)
        if looks_like_names(column, layout.body)
    ]


def _chosen(columns: str, header: Row | None, body: list[Row]) -> list[int]:
    headings = [squash(cell) for cell in header.cells] if header else []
    width = max((len(row.cells) for row in body), default=0)
    chosen = []
    for part in (part.strip() for part in columns.split(",")):
        if part.isdecimal() and len(part) < 4 and 1 <= int(part) <= width:
            chosen.append(int(part) - 1)
        elif squash(part) and squash(part) in headings:
            chosen.append(headings.index(squash(part)))
        else:
            raise BadInput(
                f'--columns: there is no column "{part}". Give a heading, or 1 to {width}.'
            )
    return chosen


def _name_columns(found: dict[Kind, list[int]], header: Row, body: list[Row]) -> list[int]:
    def one(kind: Kind) -> list[int]:
        places = found.get(kind, [])
        if len(places) > 1 or kind is Kind.PUPIL:
            places = [column for column in places if holds_names(column, body)]
        if len({tuple(row.at(column) for row in body) for column in places}) > 1:
            headings = " and ".join(f'"{header.at(column)}"' for column in places)
            raise _which(Note.of(notes.RIVAL_COLUMNS, headings=headings), places, body)
        return places[:1]

    given, family = one(Kind.GIVEN), one(Kind.FAMILY)
    if family:
        family = one(Kind.INFIX) + family + one(Kind.SECOND_FAMILY)
    if given and family:
        return given + family
    if full := one(Kind.FULL):
        return full
    name = one(Kind.NAME) or one(Kind.PUPIL)
    if not given and (not name or found.keys() >= {Kind.PUPIL, Kind.FAMILY}):
        given = one(Kind.SPARE_GIVEN)
    part = given or one(Kind.FAMILY)
    if name and part and _contains(name[0], part[0], body):
        return name
    if given:
        family = family or (one(Kind.INFIX) + name if name else [])
        return given + family
    places = [column for column in range(len(header.cells)) if holds_names(column, body)]
    unknown = [column for column in places if not heading_kind(header.at(column))]
    if family and not name and unknown:
        cause = Note.of(notes.MAYBE_GIVEN, heading=header.at(unknown[0]))
        raise _which(cause, unknown[:1] + family, body)
    if columns := name + family:
        return columns
    raise _which(Note.of(notes.NO_NAME_HEADING, line=header.line), places, body)


def _contains(whole: int, part: int, body: Sequence[Row]) -> bool:
    inside = sum(f" {row.at(part)} " in f" {row.at(whole)} ".replace(",", " ") for row in body)
    return inside * 4 > len(body) * 3


def _which(cause: Note, places: list[int], body: Sequence[Row]) -> BadInput:
    if not places or not body:
        return BadInput("no column holds names. Check that this is the class list.")
    orders = [[column] for column in places[:6]]
    if len(places) > 1:
        orders = [places[:2], places[1::-1], *orders]
    sample = body[len(body) // 2]
    choices = {
        ",".join(str(column + 1) for column in order): " ".join(map(sample.at, order))
        for order in orders
    }
    return Ambiguous(cause, "columns", choices)


def _only_column(top: Top, told: bool) -> list[int]:
    """With no heading for the name, there must be just one column that could hold it."""
    body, header = top.body, top.header
    width = max((len(row.cells) for row in body), default=0)
    places = [column for column in range(width) if holds_names(column, body)]
    if len(places) > 1:
        # A class such as "3A", or a remark beside a few names, is not part of the name.
        places = [column for column in places if _varies(column, body)] or places
    if header and (len(places) != 1 or not (told or top.guessed)):
        raise _which(Note.of(notes.NO_NAME_HEADING, line=header.line), places, body)
    if len(places) != 1:
        raise _which(Note.of(notes.NO_HEADER), places, body)
    return places


def _varies(column: int, body: Sequence[Row]) -> bool:
    cells = [row.at(column) for row in body if row.at(column)]
    codes = sum(len(cell) < 5 and any(map(str.isdigit, cell)) for cell in cells)
    return len(cells) * 2 > len(body) and codes * 2 < len(cells) and len(set(cells)) > 1
