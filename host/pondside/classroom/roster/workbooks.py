"""The cells of Excel and OpenDocument workbooks. Rows come lazily, so the caller can stop."""

import io
import itertools
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

# Each visible sheet's title, with the number and cells of its rows.
Lines = Iterable[tuple[int, list[str]]]
Sheets = Iterator[tuple[str, Lines]]

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_EXCEL = "{urn:schemas-microsoft-com:office:spreadsheet}"
_DECIMAL = r"-?\d+\.\d+(E-\d+)?"


def xlsx_sheets(data: bytes, height: int, width: int) -> Sheets:
    import openpyxl  # Slow to load, and most rosters are text.

    with warnings.catch_warnings(action="ignore"):
        values, typed = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
            for cached in (True, False)
        )
        for sheet in values.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _xlsx_rows(sheet, typed[sheet.title], height, width)


def _xlsx_rows(values: Any, typed: Any, height: int, width: int) -> Lines:
    # Some exporters state a wrong size, which would hide rows.
    values.reset_dimensions()
    typed.reset_dimensions()
    rows = zip(
        *(s.iter_rows(values_only=True, max_col=width) for s in (values, typed)), strict=False
    )
    blank = (None,) * width
    for line, (cached, formulas) in enumerate(itertools.islice(rows, height), 1):
        if tuple(formulas) != blank:
            yield line, [_cell_text(*pair) for pair in zip(cached, formulas, strict=False)]


def _cell_text(cached: object, typed: object) -> str:
    """A formula that gives text stands for that text; any other stays as it was typed."""
    if isinstance(cached, str):
        return cached
    if isinstance(typed, float):
        # Arithmetic leaves dust in the last digits, which a spreadsheet does not show.
        return str(int(typed)) if typed.is_integer() else f"{typed:.12g}"
    return "" if typed is None else str(typed)


def xls_sheets(data: bytes, width: int, encoding: str | None) -> Sheets:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 < cell.value < 100_000:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else _cell_text(None, cell.value)

    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),  # It would write its warnings to standard output.
        encoding_override=encoding,
        on_demand=True,
        ragged_rows=True,
    )
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        if not sheet.visibility:
            rows = (
                sheet.row_slice(row, 0, min(width, sheet.row_len(row)))
                for row in range(sheet.nrows)
            )
            yield sheet.name, enumerate((list(map(text, row)) for row in rows), 1)
        book.unload_sheet(index)


def is_opendocument(root: Element) -> bool:
    return root.tag.startswith(_OFFICE)


def opendocument_sheets(root: Element, width: int) -> Sheets:
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    for table in root.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}style-name", "") not in hidden:
            yield table.get(f"{_TABLE}name", "Sheet"), _opendocument_rows(table, width)


def _opendocument_rows(table: Element, width: int) -> Lines:
    line = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            paragraphs = " ".join(map(_paragraph, cell.findall(f"{_TEXT}p")))
            text = cell.get(f"{_OFFICE}date-value") or paragraphs
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [text] * min(repeats, width - len(cells))
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if any(map(str.strip, cells)):
            yield from ((line + n, cells) for n in range(repeats))
        line += repeats


def _paragraph(node: Element) -> str:
    if node.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (node.text or "") + "".join(_paragraph(part) + (part.tail or "") for part in node)


def is_spreadsheetml(root: Element) -> bool:
    return root.tag.rpartition("}")[2] == "Workbook"


def spreadsheetml_sheets(root: Element, width: int) -> Sheets:
    """Excel 2003's XML, which many school systems save as .xls."""
    for number, sheet in enumerate(root.findall("{*}Worksheet"), 1):
        if "Hidden" not in sheet.findtext("{*}WorksheetOptions/{*}Visible", ""):
            yield _setting(sheet, "Name") or f"Sheet {number}", _spreadsheetml_rows(sheet, width)


def _setting(node: Element, name: str) -> str | None:
    return node.get(_EXCEL + name) or node.get(name)


def _spreadsheetml_rows(sheet: Element, width: int) -> Lines:
    line = 0
    for row in sheet.iterfind("{*}Table/{*}Row"):
        line = int(_setting(row, "Index") or line + 1)
        cells, column = [""] * width, 0
        for cell in row.iterfind("{*}Cell"):
            column = int(_setting(cell, "Index") or column + 1)
            if 0 < column <= width and (data := cell.find("{*}Data")) is not None:
                text = "".join(data.itertext())
                is_decimal = _setting(data, "Type") == "Number" and re.fullmatch(_DECIMAL, text)
                cells[column - 1] = _cell_text(None, float(text)) if is_decimal else text
            column += int(_setting(cell, "MergeAcross") or 0)
        yield line, cells
