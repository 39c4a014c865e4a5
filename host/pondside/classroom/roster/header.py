"""Parts a sheet into titles, a header and a body, without taking a child for either."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pondside.classroom.roster.grid import HEADER_REACH, Row, names_a_column
from pondside.classroom.roster.words import (
    class_heading,
    could_be_a_child,
    could_be_a_given_name,
    heading_kind,
    is_group,
    is_title,
    squash,
)
from pondside.errors import BadInput

_NO_NAME = re.compile(r"(?!=)[\d\W]+|[^ @]+@[^ @]+")  # a number, a date, an address
_CODE = re.compile(r".*[\d@].*|\w")  # any of those, a class such as 3A, or M and F


class Top(NamedTuple):
    # The lines above the body that might have been children, and so must be reported.
    titles: list[Row]
    header: Row | None
    body: list[Row]
    guessed: bool = False


def find_top(rows: list[Row], columns: str | None, line: int | None) -> Top:
    if line:
        for index, row in enumerate(rows):
            if row.line == line:
                return Top([], row, rows[index + 1 :])
        raise BadInput(f"--header: line {line} is empty. Give the header's line, or 0 for none.")
    if line is None and (at := _known_header(rows, columns)) is not None:
        header = rows[at]
        filled = [cell for cell in header.cells if cell]
        headings = [cell for cell in filled if heading_kind(cell)]
        guessed = could_be_a_child(headings) or (len(headings) == 1 and _may_be_a_child(rows, at))
        # Above a table, a row as full as the header may be a pupil too.
        titles = [row for row in rows[:at] if sum(map(bool, row.cells)) >= len(filled)]
        return Top(titles, header, rows[at + 1 :], guessed)
    start = _title_count(rows)
    if line is None and _heads_codes(rows[start], rows[start + 1 :]):
        return Top(rows[:start], rows[start], rows[start + 1 :], guessed=True)
    return Top(rows[:start], None, rows[start:])


def _known_header(rows: list[Row], columns: str | None) -> int | None:
    asked = {squash(part) for part in (columns or "").split(",") if not part.strip().isdigit()}
    best, best_score = None, 0
    for index, row in enumerate(rows[:HEADER_REACH]):
        if asked - {""} and asked <= {squash(cell) for cell in row.cells}:
            return index
        headings = [cell for cell in row.cells if heading_kind(cell)]
        score = len(headings)
        if could_be_a_child(headings) and _may_be_a_child(rows, index):
            continue
        wide = sum(map(bool, row.cells)) > 1
        if (
            score == 1
            and wide
            and _follows_its_like(rows, index)
            and not _heads_codes(row, rows[index + 1 :])
        ):
            continue
        # "Pupils" may be a title just above the real header, or a child far down the list.
        narrow_title = best is not None and index == best + 1 and score == best_score
        among_names = score == 1 and index > 5 and len(row.cells) == 1
        # "Ana, student" above "Ben, student" is a role, and no heading.
        beside = rows[index + 1 : index + 2] + rows[max(0, index - 1) : index]
        own = [
            c
            for n, c in enumerate(row.cells)
            if all(c != other.at(n) or other.cells == row.cells for other in beside)
        ]
        if names_a_column(own) and (score > best_score or narrow_title) and not among_names:
            best, best_score = index, score
    first = [cell for cell in rows[0].cells if heading_kind(cell)]
    if best is None and len(first) > 1 and not could_be_a_child(first):
        return 0
    return best


def _may_be_a_child(rows: list[Row], index: int) -> bool:
    """For a row whose headings are also names: is it like the rows around it?"""
    row, below = rows[index], rows[index + 1 :]
    own = next(n for n, cell in enumerate(row.cells) if heading_kind(cell))
    others = [n for n, cell in enumerate(row.cells) if cell and n != own]
    if not others and could_be_a_given_name(row.at(own)):
        return True
    above_whole_names = sum(" " in each.at(own) for each in below) * 2 > len(below)
    if (above_whole_names and index < 3) or _heads_codes(row, below):
        return False
    return _follows_its_like(rows, index) or any(looks_like_names(n, below) for n in others)


def _follows_its_like(rows: list[Row], index: int) -> bool:
    """Whether a row as full as this one, and no title, stands above it."""
    filled = sum(map(bool, rows[index].cells))
    above = rows[_title_count(rows[: index + 1]) : index]
    return any(
        sum(map(bool, row.cells)) >= filled and not is_title(" ".join(filter(None, row.cells)))
        for row in above
    )


def _title_count(rows: list[Row]) -> int:
    texts = [next(cell for cell in row.cells if cell) for row in rows[:200]]
    # In "Year 1 pupil 1", "Year 1 pupil 2" and so on, no line is a title.
    if (
        len(rows) > 1
        and all(map(is_title, texts[len(texts) // 2 :]))
        and is_title(texts[0])
        and not names_a_column(texts[-1:])
    ):
        return 0
    start = 0
    for index, text in enumerate(texts[:-1]):
        # The school's name often stands just above a line that is plainly a title.
        if sum(map(bool, rows[index].cells)) > 1 or index > max(start, 1):
            break
        if is_title(text) and (index == start or not _parts_a_list(text)):
            start = index + 1
    return start


def _parts_a_list(text: str) -> bool:
    return is_group(text) and not class_heading(text)


def _heads_codes(row: Row, below: Sequence[Row]) -> bool:
    """A word above a column of numbers, dates or codes is a heading, in any language."""
    if sum(map(bool, row.cells)) < 2 or len(below) < 2:
        return False
    worded = False
    for column, cell in enumerate(row.cells):
        cells = [each.at(column) for each in below if each.at(column)]
        if (
            cell
            and len(cells) > 1
            and sum(bool(_CODE.fullmatch(c)) for c in cells) >= 0.9 * len(cells)
        ):
            if _NO_NAME.fullmatch(cell) and any(map(str.isdigit, cell)):
                return False
            worded = worded or not _CODE.fullmatch(cell)
    return worded


def stands_out(body: Sequence[Row], name: list[int]) -> bool:
    """Whether the first name is so unlike all the others that it may be an unknown header."""
    texts = [" ".join(filter(None, map(row.at, name))) for row in body]
    first, rest = texts[0], [text for text in texts[1:] if text and not is_title(text)]
    if could_be_a_given_name(first) or first.endswith(" Class"):  # A title, or Ivy Class?
        return True
    if len(rest) < 3 or not first[:1].isalpha():
        return False
    traits: tuple[Callable[[str], bool], ...] = (
        lambda text: " " in text,
        lambda text: "," in text,
        lambda text: not text.split()[-1].islower(),
        lambda text: not text.isupper(),
        lambda text: text[0].isdigit(),
    )
    return any(not has(first) and sum(map(has, rest)) >= 0.9 * len(rest) for has in traits)


def holds_names(column: int, body: Sequence[Row]) -> bool:
    cells = [row.at(column) for row in body if row.at(column)]
    return sum(not _NO_NAME.fullmatch(cell) for cell in cells) * 2 > len(cells)


def looks_like_names(column: int, body: Sequence[Row]) -> bool:
    """Stricter than `holds_names`: most rows have a capitalised word, and many differ."""
    cells = [row.at(column) for row in body]
    names = [cell for cell in cells if cell and not cell.islower() and not _CODE.fullmatch(cell)]
    return len(names) * 2 > len(cells) and len(set(names)) * 3 > len(cells)
