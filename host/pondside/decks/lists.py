"""Makes a deck from a list of words, numbers or pairs, as people type them."""

import re

from pondside.decks.deck import MAX_SETS, Deck, DeckError, Face, checked, quoted
from pondside_fw.draw.decks import MATCHING, ORDERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    Row = tuple[int, list[str]]  # its line, and its cells
    Value = tuple[int, int]  # a numerator, and a denominator above 0

MAX_TEXT_BYTES = 64 * 1024
_LONGEST_NUMBER = 16
_MOST_HEADINGS = 4
_TOO_FEW_ROWS = 5  # for any deck, at one card to a row

_HEADINGS = (
    "word words number numbers front back question answer pair pairs card cards spelling "
    "spellings term definition translation english spanish french german portuguese palabra "
    "palabras mot mots wort wörter palavra palavras número números nombres zahl zahlen no. nr. #"
)
# These make a heading only with a number, as in "Week 3".
_PERIODS = (
    "week semana semaine woche list lista liste unit unidad unidade unité einheit lesson lección "
    "leçon lektion lição year"
)
# What word processors and keyboards put in place of signs that the fonts have.
_PLAIN = {"‘": "’", "“": '"', "”": '"', "„": '"', "−": "–", "—": "–", "\u00a0": " ", "\u202f": " "}
_PLAIN["⁄"] = "/"
_FRACTIONS = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"
_BULLET = re.compile(r"^(\d+[.)]|-|\*|•)")
_DOTTED_THOUSANDS = re.compile(r"^-?[1-9]\d?\d?\.\d\d\d$")
# What a chat or a spreadsheet puts around a list.
_WRAPPING = re.compile(r"^(```\w*|sep=.)$")
_COMMA_NUMBER = re.compile(r"^-?\d+,\d+$")
_DATE = re.compile(r"^\d\d\d\d-\d\d-\d\d")


def from_text(
    name: str, text: str, kind: str | None = None, notes: list[str] | None = None
) -> Deck:
    """One card to a line, or all on one line with commas. Each guess is added to `notes`."""
    if len(text) > MAX_TEXT_BYTES:
        raise DeckError(f"The list is longer than the limit of {MAX_TEXT_BYTES >> 10} KB.")
    notes = [] if notes is None else notes
    typed = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(n + 1, _tidy(line)) for n, line in enumerate(typed)]
    lines = [(number, line) for number, line in lines if line and not _WRAPPING.match(line)]
    if len(lines) == 1:
        cells = _split(lines[0][1])
        words = [cell.strip() for cell in cells if cell.strip()]
        words = words if len(cells) > 1 else lines[0][1].split()
        return from_rows(name, [(lines[0][0], [word]) for word in _unbulleted(words)], kind, notes)
    bare = _unbulleted([line for _, line in lines])
    lines = [(number, bare[n]) for n, (number, _) in enumerate(lines)]
    with_commas = [line for _, line in lines if _COMMA_NUMBER.match(line)]
    numbers_follow = all(value_of(line) for _, line in lines[_MOST_HEADINGS:])
    if with_commas and kind != MATCHING and numbers_follow:
        notes.append(f"Took {quoted(with_commas[0])} for one number. Write a pair with =.")
        return from_rows(name, [(number, [line]) for number, line in lines], kind, notes)
    return from_rows(name, [(number, _split(line)) for number, line in lines], kind, notes)


def from_rows(
    name: str, rows: "list[Row]", kind: str | None = None, notes: list[str] | None = None
) -> Deck:
    """Numbers make an ordered deck, and anything else a matching one, unless `kind` says."""
    notes = [] if notes is None else notes
    rows = [(line, [_tidy(cell) for cell in cells if _tidy(cell)]) for line, cells in rows]
    rows = [row for row in rows if row[1]]
    in_long_rows = 1 < len(rows) <= _TOO_FEW_ROWS and any(len(cells) > 2 for _, cells in rows)
    if in_long_rows:
        notes.append("Took each entry on a line for a card of its own.")
    if in_long_rows or len(rows) == 1:
        rows = [(line, [cell]) for line, cells in rows for cell in cells]
    for _ in range(_count_headings(rows)):
        notes.append(f"Took {quoted(', '.join(rows.pop(0)[1]))} for a heading, and not a card.")
    rows = _unnumbered(rows, notes)
    numbers = bool(rows) and _all_numbers(rows)
    words = [cells[0] for _, cells in rows if not value_of(cells[0])]
    if not kind and 0 < 4 * len(words) < len(rows):
        notes.append(f"The deck is not ordered, because {quoted(words[0])} is not a number.")
    kind = kind or (ORDERED if numbers else MATCHING)
    problems = []
    for line, cells in rows[:MAX_SETS]:
        if len(cells) > (1 if kind == ORDERED else 2):
            allowed = "one face" if kind == ORDERED else "a word or a pair"
            problems.append(f"Line {line} has {len(cells)} entries, and a line holds {allowed}.")
        if any(_DATE.match(cell) for cell in cells):
            problems.append(
                f"Line {line} is a date. A spreadsheet makes dates of fractions, unless their "
                "cells are formatted as text."
            )
    sets = [cells[: 1 if kind == ORDERED else 2] for _, cells in rows]
    firsts: dict[str, str] = {}
    for cells in sets[:MAX_SETS]:
        first = firsts.setdefault(cells[0].lower(), cells[0])
        if first != cells[0]:
            notes.append(f"{quoted(first)} and {quoted(cells[0])} are two cards that do not match.")
    if kind == ORDERED and numbers and len(sets) <= MAX_SETS:
        sets = [[text] for text in _by_value([cells[0] for cells in sets], problems, notes)]
    return checked(name, kind, [[Face(cell) for cell in cells] for cells in sets], problems)


def _tidy(text: str) -> str:
    letters = [_PLAIN.get(letter, letter) for letter in text if letter not in _INVISIBLE]
    for at, letter in enumerate(letters):
        if letter in _FRACTIONS:  # 1½ is not 11/2
            letters[at] = (" " if at and letters[at - 1].isdigit() else "") + _FRACTIONS[letter]
    return " ".join([word for word in "".join(letters).split(" ") if word]).strip()


def _unbulleted(lines: list[str]) -> list[str]:
    """Without their bullets or numbers, if all have one. The first may be a heading."""
    bare = [_after_bullet(line) for line in lines]
    return [bare[n] or line for n, line in enumerate(lines)] if all(bare[1:]) else lines


def _after_bullet(line: str) -> str:
    """Nothing if it has no bullet: 1.5, -3 and -ing have none."""
    found = _BULLET.match(line)
    if not found:
        return ""
    bullet = found.group(0)
    rest = line[len(bullet) :]
    before_word = "a" <= rest[:1].lower() <= "z" or rest >= "À"
    if rest[:1] in " \t" or bullet[-1] in ")•" or (bullet[-1] == "." and before_word):
        return rest.strip()
    return ""


def _unnumbered(rows: "list[Row]", notes: list[str]) -> "list[Row]":
    """Drops a first column that counts the rows, unless it may be half of each pair: 1 = one."""
    counted = [
        len(cells) > 1 and cells[0].rstrip(".)") == str(n + 1) for n, (_, cells) in enumerate(rows)
    ]
    if not (rows and all(counted)):
        return rows
    first = rows[0][1]
    if first[0] == "1" and len(first) == 2:
        notes.append(f'Paired "1" with {quoted(first[1])}. If those are line numbers, delete them.')
        return rows
    notes.append("Took the first column for line numbers, and not cards.")
    return [(line, cells[1:]) for line, cells in rows]


def _split(line: str) -> list[str]:
    """At the first kind of separator that the line has outside quotation marks."""
    stretches = line.split('"')  # those at odd places are within quotation marks
    if len(stretches) % 2 == 0:
        stretches = [line]
    outside = "".join([text for place, text in enumerate(stretches) if place % 2 == 0])
    if "," not in line and value_of(line):  # "9 - 4" is no pair
        return [line]
    found = [separator for separator in ("\t", ";", "=", ",", " - ", " – ") if separator in outside]
    cells = [""]
    for place, text in enumerate(stretches):
        pieces = text.split(found[0]) if found and place % 2 == 0 else [text]
        cells[-1] += pieces[0]
        cells += pieces[1:]
    return cells


def _all_numbers(rows: "list[Row]") -> bool:
    return all(len(cells) == 1 and value_of(cells[0]) for _, cells in rows)


def _count_headings(rows: "list[Row]") -> int:
    """The first few rows are headings if they are unlike all the rest, or say that they are."""
    count = 0
    for start in range(min(_MOST_HEADINGS, len(rows) // 3), 0, -1):
        heads, rest = [cells for _, cells in rows[:start]], rows[start:]
        if _all_numbers(rest) and not any(value_of(cells[0]) for cells in heads):
            return start
        if all(len(cells) == 2 for _, cells in rest) and all(len(cells) == 1 for cells in heads):
            count = max(count, start)
    while count < min(_MOST_HEADINGS, len(rows) - 1) and _is_heading(rows[count][1], rows):
        count += 1
    return count


def _is_heading(cells: list[str], rows: "list[Row]") -> bool:
    """A lone word must stand out by its capital, since "back" is a spelling word too."""
    if cells[0].endswith(":") or cells[0].startswith("# "):
        return True
    words = cells[0].lower().split()
    if len(cells) == 1 and words[0] in _PERIODS.split() and any(word.isdigit() for word in words):
        return not rows[-1][1][0].lower().startswith(words[0] + " ")  # or all are weeks
    if not all(set(cell.lower().split()) & set(_HEADINGS.split()) for cell in cells):
        return False
    some_are_small = any("a" <= other[0][0] <= "z" for _, other in rows)
    return len(cells) > 1 or ("A" <= cells[0][0] <= "Z" and some_are_small)


def _without_thousands_dots(texts: list[str], notes: list[str]) -> list[str]:
    """1.000 is a thousand beside 700, and one beside 0.5 or 2."""
    doubtful = [text for text in texts if _DOTTED_THOUSANDS.match(text)]
    if not doubtful:
        return texts
    others = [text for text in texts if text not in doubtful]
    thousands = not any("." in text for text in others) and any(
        text.isdigit() and int(text) >= 100 for text in others
    )
    meaning = doubtful[0].replace(".", "") if thousands else "a decimal"
    notes.append(f"Took {quoted(doubtful[0])} for {meaning}.")
    return [text.replace(".", "") for text in texts] if thousands else texts


def _by_value(texts: list[str], problems: list[str], notes: list[str]) -> list[str]:
    values = [value_of(text) or (0, 1) for text in _without_thousands_dots(texts, notes)]
    common = 1
    for _, denominator in values:
        common *= denominator
    ranked = sorted([(top * (common // under), texts[n]) for n, (top, under) in enumerate(values)])
    for n in range(1, len(ranked)):
        (before, first), (value, second) = ranked[n - 1], ranked[n]
        if before == value and first != second:
            problems.append(f"{quoted(first)} and {quoted(second)} have the same value.")
    return [text for _, text in ranked]


def value_of(text: str) -> "Value | None":
    """The exact value of a number, a fraction, a percentage, or one sum of two such."""
    if len(text) > _LONGEST_NUMBER:
        return None
    text = text.replace("–", "-").strip()
    for at in range(1, len(text) - 1):
        if text[at] in "+-×x*÷":
            left, right = _number(text[:at].strip()), _number(text[at + 1 :].strip())
            return _worked_out(left, text[at], right) if left and right else None
    return _number(text)


def _worked_out(left: "Value", sign: str, right: "Value") -> "Value | None":
    (a, b), (c, d) = left, right
    if sign in "+-":
        return a * d + (c if sign == "+" else -c) * b, b * d
    if sign == "÷":
        return (a * d * c, b * c * c) if c else None
    return a * c, b * d


def _number(text: str) -> "Value | None":
    sign = -1 if text.startswith("-") else 1
    scale = 100 if text.endswith("%") else 1
    text = text[sign < 0 : len(text) - (scale > 1)].strip()
    if re.match(r"^[1-9]\d?\d?([, ]\d\d\d)+$", text):
        text = text.replace(",", "").replace(" ", "")
    if re.match(r"^([0-9]+ )?[0-9]+/[0-9]+$", text):
        units, top, under = [int(part) for part in ("0 " + text).replace("/", " ").split()[-3:]]
        return (sign * (units * under + top), scale * under) if under else None
    if re.match(r"^[0-9]*[.,]?[0-9]+$", text):
        whole, _, decimals = text.replace(",", ".").partition(".")
        return sign * int(whole + decimals), scale * 10 ** len(decimals)
    return None
