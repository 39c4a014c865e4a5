"""What the reader made of a file, as far as it got, so that a teacher can put it right."""

from dataclasses import dataclass, field

from pondside.classroom.roster import grid, read
from pondside.classroom.roster.columns import find_layout
from pondside.classroom.roster.grid import Row
from pondside.classroom.roster.header import find_top
from pondside.classroom.roster.read import Hints, Roster
from pondside.errors import BadInput

_ROWS_SHOWN = 40


@dataclass
class Preview:
    # Exactly one of these two is set.
    roster: Roster | None = None
    problem: BadInput | None = None
    rows: list[Row] = field(default_factory=list)
    width: int = 0
    # As in `Hints`: a line, with 0 for no header, and columns that count from 1.
    header: int = 0
    columns: list[int] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    classes: list[str] = field(default_factory=list)
    encoding: str | None = None
    encoding_guessed: bool = False


def preview_roster(data: bytes, source: str, hints: Hints | None = None) -> Preview:
    preview = Preview()
    try:
        with read.named(source):
            _fill(preview, data, hints or Hints())
    except BadInput as problem:
        preview.problem = problem
    return preview


def _fill(preview: Preview, data: bytes, hints: Hints) -> None:
    # Each step may refuse, so what is known is set before the next. A wrong choice stays shown.
    preview.encoding = hints.encoding
    document = grid.read_document(data, hints.encoding)
    preview.encoding, preview.encoding_guessed = document.encoding, document.guessed
    preview.sheets = [title for title, rows in document.sheets.items() if title and rows]
    if preview.sheets:
        _show(preview, document.sheets[preview.sheets[0]])
    sheet = read.pick_sheet(document.sheets, hints)
    preview.sheet, rows = sheet or None, document.sheets[sheet]
    _show(preview, rows)
    header = find_top(rows, hints.columns, hints.header).header
    preview.header = header.line if header else 0
    layout = find_layout(rows, hints.columns, hints.header)
    preview.columns = [column + 1 for column in layout.name]
    preview.classes = read.classes_of(read.entries_of(layout, hints.keep_all)[0])
    preview.roster = read.pupils_of(document, sheet, layout, hints)


def _show(preview: Preview, rows: list[Row]) -> None:
    preview.rows = rows[:_ROWS_SHOWN]
    preview.width = max(len(row.cells) for row in rows)
