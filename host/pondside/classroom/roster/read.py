"""Reads a roster. Only each pupil's name and class get past this module."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pondside import textfile
from pondside.classroom.roster import grid, notes, words
from pondside.classroom.roster.columns import Ambiguous, Layout, find_layout
from pondside.classroom.roster.grid import Row
from pondside.classroom.roster.notes import Note
from pondside.classroom.roster.sifting import Entry, sift
from pondside.classroom.roster.words import Kind, squash
from pondside.errors import BadInput, printable

MAX_NAME = 120
# Up to this many pupils under several class names are one mixed-age class, not a school.
ONE_ROOM = 36
FLAG_ADVICE = " For one alone, use --class NAME."
_ADDRESS = re.compile(r" <?[^ @]+@[^ @]+$")  # after a name, in a list pasted from an email
_LIST_MARK = re.compile(r"(\d{1,4}[.):] ?|\d{1,4} (- )?|[-*•–·] |•)(?=\D)")


@dataclass(frozen=True)
class Hints:
    """What settles an ambiguous file. Each field is a flag of `class seat`."""

    columns: str | None = None
    sheet: str | None = None
    class_name: str | None = None
    everyone: bool = False
    encoding: str | None = None
    # The header's line, or 0 if there is none.
    header: int | None = None
    keep_all: bool = False


@dataclass
class Roster:
    names: list[str]
    class_name: str | None = None
    notes: list[str] = field(default_factory=list)


def read_roster(path: Path, hints: Hints | None = None) -> Roster:
    return parse_roster(textfile.read_bytes(path, grid.MAX_BYTES), str(path), hints)


def parse_roster(data: bytes, source: str, hints: Hints | None = None) -> Roster:
    hints = hints or Hints()
    with named(source):
        document = grid.read_document(data, hints.encoding)
        sheet = pick_sheet(document.sheets, hints)
        layout = find_layout(document.sheets[sheet], hints.columns, hints.header)
        return pupils_of(document, sheet, layout, hints)


@contextmanager
def named(source: str) -> Iterator[None]:
    """Starts each refusal with the file's name."""
    try:
        yield
    except Ambiguous as doubt:
        cause = f"{source}: {printable(doubt.cause)}"
        raise Ambiguous(cause, doubt.flag, doubt.choices, doubt.question) from None
    except BadInput as error:
        raise BadInput(f"{source}: {printable(str(error))}") from error


def pick_sheet(sheets: dict[str, list[Row]], hints: Hints) -> str:
    filled = [title for title, rows in sheets.items() if rows]
    if not filled:
        raise BadInput("it is empty. Put one pupil on each line.")
    if hints.sheet and "" not in filled:
        for title in filled:
            if title.casefold() == hints.sheet.casefold():
                return title
        raise BadInput(f'no sheet is called "{hints.sheet}". It has {", ".join(filled)}.')
    for title in filled:
        if hints.class_name and _class_key(title) == _class_key(hints.class_name):
            return title
    # A cover sheet or a page of notes has no column of names.
    likely = [
        title
        for title in filled
        if any(grid.names_a_column(row.cells) for row in sheets[title][: grid.HEADER_REACH])
    ] or filled
    if len(likely) > 1:
        question = Note.of(notes.WHICH_SHEET, sheets=", ".join(likely))
        raise Ambiguous(question, "sheet", {title: title for title in likely})
    return likely[0]


def pupils_of(document: grid.Document, sheet: str, layout: Layout, hints: Hints) -> Roster:
    if len(layout.body) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    if Kind.ONEROSTER in layout.others and Kind.ROLE not in layout.others and not hints.everyone:
        question = Note.of(notes.WHO_ARE_PUPILS)
        raise Ambiguous(question, "everyone", {"": "Everyone in it is a pupil"})
    said = [*document.notes]
    others = [title for title, rows in document.sheets.items() if rows and title != sheet]
    if others and not hints.sheet:
        advice = " For another, use --sheet NAME."
        said.append(Note.of(notes.SHEET, advice, sheet=sheet, others=", ".join(others)))
    said += [Note.of(notes.TITLE, line=row.line, text=row.cells[-1]) for row in layout.titles]
    said += layout.notes
    entries, passed_over = entries_of(layout, hints.keep_all)
    said += passed_over
    chosen = _in_class(entries, layout, hints.class_name or "") if entries else None
    kept, left_out = sift(chosen or entries, layout, hints.keep_all)
    if not kept:
        if left_out:
            raise BadInput(f"it lists no pupils who stay. {left_out[0]}")
        raise BadInput("it lists no pupils. Check that this is the class list.")
    classes = classes_of(kept)
    if not chosen and not hints.everyone:
        said += _class_doubts(kept, layout, hints.class_name)
    names = _unnumbered([_checked(entry) for entry in kept])
    said += _odd_names(names, kept)
    return Roster(names, classes[0] if len(classes) == 1 else None, [*said, *left_out])


def entries_of(layout: Layout, keep_all: bool = False) -> tuple[list[Entry], list[Note]]:
    """The rows that name somebody, and a note for each line that was passed over."""
    rows = [row for row in layout.body if _name_parts(row, layout) and not _is_header(row, layout)]
    headings = set() if keep_all else _heading_lines(rows)
    section = next(
        filter(None, (words.class_heading(r.cells[-1]) for r in layout.titles[::-1])), ""
    )
    if not any(words.class_heading(row.cells[-1]) for row in rows if row.line in headings):
        section = ""  # A title alone does not name the class.
    entries, said = [], []
    for row in rows:
        name = _ADDRESS.sub("", " ".join(_name_parts(row, layout))[:500])
        is_heading = row.line in headings and _is_heading(row)
        if is_heading or (not keep_all and _is_summary(row, layout)):
            section = (is_heading and words.class_heading(name)) or section
            said.append(Note.of(notes.NOT_PUPIL, line=row.line, text=name))
        else:
            entries.append(Entry(row, name, row.at(layout.others.get(Kind.CLASS)) or section))
    entries, parted = _parted_at_and(entries)
    return entries, said + parted


def _parted_at_and(entries: list[Entry]) -> tuple[list[Entry], list[Note]]:
    """Names in a row may end as a sentence does: "Ada, Ben and Cleo."."""
    parted, said = [], []
    for line, on_line in itertools.groupby(entries, lambda entry: entry.row.line):
        *others, last = on_line
        names = [last.name]
        if others:
            names = words.last_names_of_row(last.name, min(len(e.name.split()) for e in others))
        if len(names) > 1:
            said.append(Note.of(notes.TWO_NAMES, line=line, text=last.name))
        parted += others + [last._replace(name=name) for name in names]
    return parted, said


def _odd_names(names: list[str], entries: list[Entry]) -> list[Note]:
    with_digit = [name for name in names if re.search(r"\d", name)]
    unlike = set(with_digit) if len(with_digit) * 2 < len(names) else set()
    return [
        Note.of(notes.ODD_NAME, name=name, line=entry.row.line)
        for name, entry in zip(names, entries, strict=True)
        if name in unlike or words.is_odd_name(name)
    ]


def _is_header(row: Row, layout: Layout) -> bool:
    """A header comes again on each printed page."""
    return layout.header is not None and row.cells == layout.header.cells


def _heading_lines(rows: list[Row]) -> set[int]:
    lines = [row.line for row in rows if _is_heading(row)]
    # In "Table 1", "Table 2" and so on, with no names between, no line is a heading.
    return set(lines) if len(lines) < len(rows) else set()


def _is_heading(row: Row) -> bool:
    """A line among the names such as "Boys:", "Table 2" or "Teacher: Ms Roe"."""
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and (words.is_group(filled[0]) or words.is_label(filled[0]))


def _name_parts(row: Row, layout: Layout) -> list[str]:
    """Leaves out cells that only hold a rule, such as "-----"."""
    return [cell for cell in map(row.at, layout.name) if cell.strip("-–—_=*:.| ")]


def _is_summary(row: Row, layout: Layout) -> bool:
    """A gradebook's own row, a comment, a placeholder, or a footer such as "Printed 3 May"."""
    parts, filled = _name_parts(row, layout), [cell for cell in row.cells if cell]
    parts = [part for part in parts if not part.isdigit()] or parts
    if len(parts) == 1 and (words.is_summary(parts[0]) or words.is_summary(filled[0])):
        return True
    if all(map(words.is_placeholder, parts)):
        return True
    wide = layout.header is not None and len(layout.header.cells) > 1
    footer = wide and len(filled) == 1 and row in layout.body[-3:] and words.is_title(filled[0])
    return footer or filled[0].startswith("# ")


def _checked(entry: Entry) -> str:
    row, name = entry.row, entry.name
    if len(name) > MAX_NAME:
        raise BadInput(
            f"the name on line {row.line} is longer than the limit of {MAX_NAME} letters. "
            "Put one pupil on each line."
        )
    if "\ufffd" in name:
        raise BadInput(
            f'the name "{name}" on line {row.line} has a damaged letter. '
            'Retype it and save the file as "CSV UTF-8", or try another --encoding.'
        )
    return name


def _unnumbered(names: list[str]) -> list[str]:
    """Takes off the numbers or bullets of a list pasted from a document."""
    marks = [_LIST_MARK.match(name) for name in names]
    if sum(map(bool, marks)) * 2 <= len(names):
        return names
    return [n[mark.end() :].strip() if mark else n for n, mark in zip(names, marks, strict=True)]


def _class_key(name: str) -> str:
    """The same for "1º A", "1-a" and "Class 1A"."""
    return squash(re.sub("[ºª]", "", words.class_heading(name) or name))


def classes_of(entries: list[Entry]) -> list[str]:
    named_classes = {_class_key(entry.class_name): entry.class_name for entry in entries}
    return [name for key, name in named_classes.items() if key]


def _in_class(entries: list[Entry], layout: Layout, class_name: str) -> list[Entry] | None:
    """Looks in the class's own column, then in others and in pairs, such as "3" beside "A"."""
    if not (wanted := _class_key(class_name)):
        return None
    readings = [[entry.class_name for entry in entries]]
    for column in layout.columns_of(Kind.CLASS, Kind.GROUP, None):
        cells = [entry.row.at(column) for entry in entries]
        labelled = layout.header and words.heading_kind(layout.header.at(column))
        if labelled or len(set(cells)) < len(cells):
            readings += [cells, [e.row.at(column) + e.row.at(column + 1) for e in entries]]
    for cells in readings:
        fitting = {cell for cell in set(cells) if _class_key(cell) == wanted}
        if fitting:
            return [entry for entry, cell in zip(entries, cells, strict=True) if cell in fitting]
    return None


def _class_doubts(entries: list[Entry], layout: Layout, wanted: str | None) -> list[Note]:
    classes = classes_of(entries)
    shown = ", ".join(classes[:12])
    if len(classes) > 1 and len(entries) > ONE_ROOM:
        question = Note.of(notes.WHICH_CLASS, count=len(classes), classes=shown)
        raise Ambiguous(question, "class", {name: name for name in classes})
    not_found = Note.of(notes.NO_SUCH_CLASS, name=wanted, count=len(entries))
    if len(classes) > 1 and wanted:
        advice = " For one alone, give its name to --class."
        return [not_found, Note.of(notes.TOGETHER, advice, classes=shown)]
    if len(classes) > 1:
        return [Note.of(notes.TOGETHER, FLAG_ADVICE, classes=shown)]
    if wanted and len(entries) > ONE_ROOM and layout.columns_of(Kind.GROUP, None):
        return [not_found]
    return []
