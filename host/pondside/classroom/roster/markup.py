"""The tables in HTML and XML, which school systems often save under the name .xls."""

import email
import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from pondside.classroom.roster import workbooks
from pondside.classroom.roster.workbooks import Sheets
from pondside.errors import BadInput

_MAX_HTML_ROWS = 20_000
_HTML = re.compile(r"<(!doctype html|html|head|body|meta|table|style|div|ul|ol)[\s>]", re.I)
_XML = re.compile(r"<\?xml|<[\w:]+ xmlns|<\w+>\s*<\w")
_BLOCKS = {"br", "p", "div", "li", "h1", "h2", "h3", "h4"}


def unwrapped(data: bytes) -> bytes:
    """The pages inside a "single file web page". Any other file stays as it is."""
    if not data.startswith(b"MIME-Version:"):
        return data
    parts = email.message_from_bytes(data).walk()
    pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
    return b"".join(page for page in pages if isinstance(page, bytes))


def is_markup(text: str) -> bool:
    start = text.lstrip()[:4000]
    return start.startswith("<") and bool(_XML.match(start) or _HTML.search(start))


def markup_sheets(text: str, width: int) -> Sheets:
    if _HTML.search(text.lstrip()[:4000]) and not re.search(r"<(\w+:)?Worksheet\b", text):
        yield from _html_sheets(text, width)
    else:
        yield from xml_sheets(text.strip(), width)


def xml_sheets(source: str | bytes, width: int) -> Sheets:
    from defusedxml.ElementTree import fromstring

    root = fromstring(source)
    if workbooks.is_opendocument(root):
        return workbooks.opendocument_sheets(root, width)
    if workbooks.is_spreadsheetml(root):
        return workbooks.spreadsheetml_sheets(root, width)
    return _record_sheets(root, width)


def _record_sheets(root: Element, width: int) -> Sheets:
    """Plain XML: the commonest element that has fields is a row, and their names the header."""
    tags = Counter(node.tag for node in root.iter() if len(node) or len(node.attrib) > 1)
    for tag, _ in tags.most_common(1):
        records = [
            node.attrib | {part.tag: part.text or "" for part in node} for node in root.iter(tag)
        ]
        keys = list(dict.fromkeys(key for record in records for key in record))[:width]
        header = [key.rpartition("}")[2] for key in keys]
        rows = [header, *([record.get(key, "") for key in keys] for record in records)]
        yield "", enumerate(rows, 1)


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    # The pieces of the open cell's text, and the columns and rows that it spans.
    text: list[str] | None = None
    span: tuple[int, int] = (1, 1)
    # For a column that a cell above reaches into: how many rows it reaches to, and its text.
    above: dict[int, tuple[int, str]] = field(default_factory=dict)

    def close_cell(self, width: int) -> None:
        if not self.rows:
            return
        row = self.rows[-1]
        if self.text is not None:
            across, down = self.span
            cells = ["".join(self.text)] + [""] * (min(across, width) - 1)
            for cell in cells[: max(0, width - len(row))]:
                self.above[len(row)] = (len(self.rows) + down - 1, cell)
                row.append(cell)
            self.text = None
        while self.above.get(len(row), (0, ""))[0] >= len(self.rows):
            row.append(self.above[len(row)][1])


class _Page(HTMLParser):
    """Like a browser, it needs no end tags for rows and cells."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.tables: list[_Table] = []
        self.open: list[_Table] = []
        self.loose: list[str] = []
        self.unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unseen = tag in ("script", "style", "title")
        if tag == "table":
            self.open.append(_Table())
            self.tables.append(self.open[-1])
        elif tag in _BLOCKS:
            self.handle_data("\n")
        elif self.open and tag in ("tr", "td", "th"):
            table = self.open[-1]
            table.close_cell(self.width)
            if tag == "tr" or not table.rows:
                table.rows.append([])
            if tag != "tr":
                table.close_cell(self.width)
                given = dict(attrs)
                table.text, table.span = (
                    [],
                    (_span(given.get("colspan")), _span(given.get("rowspan"))),
                )

    def handle_endtag(self, tag: str) -> None:
        self.unseen = False
        if self.open and tag in ("td", "th", "table"):
            (self.open.pop() if tag == "table" else self.open[-1]).close_cell(self.width)

    def handle_data(self, data: str) -> None:
        pieces = self.open[-1].text if self.open else self.loose
        if pieces is not None and not self.unseen:
            pieces.append(data)


def _span(value: str | None) -> int:
    return max(1, int(value[:6])) if value and value.isdecimal() else 1


def _html_sheets(text: str, width: int) -> Sheets:
    if text.lower().count("<tr") > _MAX_HTML_ROWS:
        raise BadInput(f"it has more than the limit of {_MAX_HTML_ROWS:,} rows in all its tables.")
    page = _Page(width)
    page.feed(text)
    page.close()
    if page.open:
        raise ValueError("A table is cut short")
    lists: list[list[list[str]]] = []
    for rows in (table.rows for table in page.tables if table.rows):
        last = lists[-1] if lists else []
        # A report starts a new table on each page, or has its header in a table of its own.
        if last and (last[0] == rows[0] or (len(last) == 1 and len(last[0]) == len(rows[0]))):
            last += rows
        else:
            lists.append(rows)
    for number, rows in enumerate(lists, 1):
        yield f"Table {number}", enumerate(rows, 1)
    if not lists:
        yield "", enumerate(([line] for line in "".join(page.loose).split("\n")), 1)
