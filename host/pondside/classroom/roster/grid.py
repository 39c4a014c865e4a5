"""A file's bytes as rows of tidy text: encodings, separators and workbooks end here."""

import csv
import io
import itertools
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pondside import textfile
from pondside.classroom.roster import markup, workbooks
from pondside.classroom.roster.encoding import decode
from pondside.classroom.roster.notes import Note
from pondside.classroom.roster.words import (
    NAME_KINDS,
    could_be_a_child,
    heading_kind,
    is_group,
    is_title,
)
from pondside.errors import BadInput

MAX_BYTES = 5 * textfile.MEGABYTE
MAX_ROWS = 5000
# The header must be among the first rows that hold anything.
HEADER_REACH = 30
MAX_COLUMNS = 100
_MAX_SHEETS = 100
_MAX_CELL = 1000
# A small workbook can repeat one cell without end. A cell counts as ten characters at least.
_MAX_TEXT = 2 * MAX_BYTES
EXCEL_ROWS = 1_048_576
SEPARATORS = "\t;,|"
SAVE_AS = "Save it as .xlsx or CSV, or paste the names."
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SOFT_BREAK = re.compile("[\x0b\x0c\x85\u2028\u2029]")  # Word's Shift+Enter, and its like
# Control codes, zero-width spaces, direction overrides and stray byte-order marks.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\ufeff]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def too_many_rows() -> BadInput:
    return BadInput(f"it has more than the limit of {MAX_ROWS:,} rows. Export one class only.")


@dataclass(frozen=True)
class Document:
    # The rows that hold anything, by sheet. A text file is one sheet with no name.
    sheets: dict[str, list[Row]]
    encoding: str | None = None
    # What was guessed about the encoding.
    notes: tuple[Note, ...] = ()

    @property
    def guessed(self) -> bool:
        return bool(self.notes)


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    return read_document(data).sheets


def read_document(data: bytes, encoding: str | None = None) -> Document:
    """Goes by what the file holds, since its name often lies."""
    if len(data) > MAX_BYTES:
        raise BadInput("it is larger than the limit of 5 MB. Export one class only.")
    if data.startswith(b"PK\x03\x04"):
        return Document(_gather(_zipped(data), "damaged, or is not an Excel workbook or .ods file"))
    if data.startswith(_OLD_OFFICE):
        sheets = workbooks.xls_sheets(data, MAX_COLUMNS, encoding)
        return Document(_gather(sheets, f"damaged, or {OTHER_FORMATS[_OLD_OFFICE]}"))
    for start, what in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadInput(f"it is {what}. {SAVE_AS}")
    text, encoding, notes = decode(markup.unwrapped(data), encoding)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")
    if re.search("[\x00-\x08]", text):
        raise BadInput(f"it is not text. {SAVE_AS}")
    if markup.is_markup(text):
        sheets = markup.markup_sheets(text, MAX_COLUMNS)
        return Document(
            _gather(sheets, "HTML or XML that is damaged or cut short"), encoding, notes
        )
    text = re.sub(r"(?m)^```\w*$", "", text)  # The fence around a list copied from a chat.
    return Document({"": _text_rows(text)}, encoding, notes)


def _zipped(data: bytes) -> workbooks.Sheets:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile stops reading a member at its stated size, so the sum can be trusted.
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise BadInput("it unpacks to more than the limit of 5 MB. Export one class only.")
        if "word/document.xml" in archive.namelist():
            raise BadInput("it is a Word document. Copy the names from it, and paste them.")
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as content:
                yield from markup.xml_sheets(content.read(MAX_BYTES), MAX_COLUMNS)
        else:
            yield from workbooks.xlsx_sheets(data, EXCEL_ROWS, MAX_COLUMNS)


def _gather(sheets: workbooks.Sheets, otherwise: str) -> dict[str, list[Row]]:
    room = _MAX_TEXT

    def metered(lines: workbooks.Lines) -> workbooks.Lines:
        nonlocal room
        for line, cells in lines:
            room -= 10 + sum(max(len(cell), 10) for cell in cells if cell)
            if room < 0:
                raise BadInput(
                    "its cells hold more than the limit of 10 MB. Export one class only."
                )
            yield line, cells

    gathered = {}
    try:
        for count, (title, lines) in enumerate(sheets):
            if count == _MAX_SHEETS:
                raise BadInput(f"it has more than the limit of {_MAX_SHEETS} sheets or tables.")
            gathered[title] = _filled(metered(lines))
    except BadInput:
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        raise BadInput(f"it is {otherwise}. {SAVE_AS}") from error
    return gathered


def _filled(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    kept = []
    for line, raw in rows:
        cells = [
            cell and tidy(cell.lstrip()[:_MAX_CELL]) for cell in itertools.islice(raw, MAX_COLUMNS)
        ]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
            if len(kept) > MAX_ROWS + HEADER_REACH:
                raise too_many_rows()
    return kept


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done, width = 0, 0
    try:
        for cells in reader:
            first, done = done, reader.line_num
            if done - first > 1 and _swallows(lines[first:done], separator, len(cells), width):
                raise BadInput(
                    f'a quotation mark (") on line {first + 1} is never closed. Remove it.'
                )
            if any(cells):
                width = len(cells)
                yield first + 1, cells
    except csv.Error as error:
        raise BadInput(f"line {reader.line_num} cannot be read ({error}). {SAVE_AS}") from error


def _swallows(lines: list[str], separator: str, width: int, width_above: int) -> bool:
    """Whether a row of several lines is a stray quotation mark's work, and so hides pupils."""
    unpadded = [re.sub(r'" +', '"', line) for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    if width == width_above == 1:
        return len(lines) > 2 or all(" " in line.strip() for line in lines)
    each_a_row = all(line.count(separator) + 1 == width_above for line in lines)
    return each_a_row and (width != width_above or len(lines) > 2)


def _text_rows(text: str) -> list[Row]:
    if hint := re.match(r'"?sep=([\t;,|])"?[;,]*(?=\n)', text, re.IGNORECASE):
        return _filled(_split(text[hint.end() :], hint[1]))
    broken = _SOFT_BREAK.sub("\n", text)
    sample = [m[0][:4000].rstrip() for m in itertools.islice(re.finditer(r"\S.*", broken), 60)]
    separator = _separator(sample)
    if separator and broken != text:
        broken = "\n".join(_broken_into_rows(line, separator) for line in text.split("\n"))
    if runs := _runs_of_names(broken):
        return runs
    # A tab never occurs in such a file, so this only takes the quotes off.
    rows = _filled(_split(broken, separator or "\t"))
    if len(rows) == 1 and len(rows[0].cells) > 1 and not _is_plainly_a_header(rows[0].cells):
        return [Row(rows[0].line, [name]) for name in rows[0].cells if name]
    return rows


def _broken_into_rows(line: str, separator: str) -> str:
    """In a table, a soft break between two whole rows parts them. Any other is inside a cell."""
    parts = _SOFT_BREAK.split(line)
    return "\n".join(parts) if len({part.count(separator) for part in parts}) == 1 else line


def _runs_of_names(text: str) -> list[Row] | None:
    """Lines such as "Girls: Ana, Cleo", as a row for each label and each name."""
    runs = itertools.islice(re.finditer(r"(?m)^([^:,\n]{1,30}): *\w[^,\n]*, *\w", text), 60)
    if not any(is_group(run[1]) for run in runs):
        return None
    rows = []
    for number, line in enumerate(text.split("\n", MAX_ROWS + HEADER_REACH), 1):
        label, colon, names = line.partition(":")
        parts = [label + colon, *names.split(",")] if colon and is_group(label) else [line]
        rows += [(number, [part]) for part in parts]
    return _filled(rows)


def _is_plainly_a_header(cells: list[str]) -> bool:
    """False for "Child, Ivy", whose only heading could be a surname."""
    headings = [cell for cell in cells if heading_kind(cell)]
    return names_a_column(cells) and not could_be_a_child(headings)


def names_a_column(cells: Iterable[str]) -> bool:
    return any(heading_kind(cell) in NAME_KINDS for cell in cells)


def _has_heading_on_top(table: list[list[str]]) -> bool:
    return _is_plainly_a_header(next(row for row in table if len(row) > 1))


def _separator(lines: list[str]) -> str | None:
    """The mark that reveals a header, else the one on most lines; None for a plain list."""
    tables = {
        mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]
        for mark in SEPARATORS
    }

    def headings(mark: str) -> int:
        rows = [
            row for row in tables[mark][:HEADER_REACH] if len(row) > 1 and _is_plainly_a_header(row)
        ]
        return max((sum(bool(heading_kind(cell)) for cell in row) for row in rows), default=0)

    def split_lines(mark: str) -> int:
        return sum(len(row) > 1 for row in tables[mark])

    best = max(SEPARATORS, key=lambda mark: (headings(mark), split_lines(mark)))
    # One heading on a later line is no proof: that line may be a child's.
    if headings(best) > 1 or (headings(best) and _has_heading_on_top(tables[best])):
        return best
    # "Smith, John" on every line is one name a line, as registers print them.
    columns = re.compile(r",(\S|$|.*,| *\d)")
    listed = [line for line in lines[:3] if not is_title(line)] + lines[3:]
    one_name = best == "," and len(listed) > 1 and not any(map(columns.search, listed))
    return None if one_name or split_lines(best) * 2 < len(lines) else best
