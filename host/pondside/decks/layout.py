"""Fits a face's text on a card, in the biggest font that will do."""

from pondside.textsize import ink_rows
from pondside_fw.draw.fonts import Font
from pondside_fw.draw.pack import BOX_STEP, Pack
from pondside_fw.draw.tiles import BIG, LARGE, MEDIUM, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pondside_fw.draw.pack import Assets

    # What to draw (see DRAWING in draw/pack.py), its x and y from the middle, and its bytes.
    Step = tuple[int, int, int, bytes]

_VOWELS = "aeiouyáàâãäéèêëíîïóôõöúùûüAEIOUYÁÀÂÃÄÉÈÊËÍÎÏÓÔÕÖÚÙÛÜ"
_SIGNS = "+-–×÷"
_CAPITAL_HEIGHTS = {LARGE: 24, BIG: 14, MEDIUM: 10, SMALL: 8}


def fraction_of(text: str) -> tuple[str, str] | None:
    top, _, under = text.partition("/")
    return (top, under) if top.isdigit() and under.isdigit() else None


def split_words(text: str, steps: "list[Step]") -> list[str]:
    """The words of `text` that `steps` break, other than at a hyphen of their own."""
    lines = [step[3].decode() for step in steps if step[0] != BOX_STEP]
    whole = " ".join(lines).replace("-", " ").split()
    words = text.replace("-", " ").split()
    return [word for word in words if word not in whole and word.lower() != word.upper()]


class Typesetter:
    def __init__(self, assets: "Assets") -> None:
        self._pack = Pack(assets, "common")
        self._fonts = {line: Font(self._pack, line) for line in _CAPITAL_HEIGHTS}

    def steps(self, text: str, w: int, h: int, largest: int = LARGE) -> "list[Step] | None":
        """None if it cannot fit."""
        fraction = fraction_of(text)
        if fraction:
            return self._fraction(fraction[0], fraction[1], w, h)
        for line, lines in self._ways(text, w):
            if line <= largest and all(self._fonts[line].measure(part) <= w for part in lines):
                steps = self._stack(lines, line, h)
                if steps and lines == _column_sum(text):
                    return self._to_the_right(steps)
                if steps:
                    return steps
        return None

    def _to_the_right(self, steps: "list[Step]") -> "list[Step]":
        """Puts ones under ones."""
        widths = [self._fonts[step[0]].measure(step[3].decode()) for step in steps]
        return [
            (line, max(widths) // 2 - (widths[n] + 1) // 2, y, text)
            for n, (line, _, y, text) in enumerate(steps)
        ]

    def _fraction(self, top: str, under: str, w: int, h: int) -> "list[Step] | None":
        for line in (LARGE, BIG, MEDIUM, SMALL):
            wide = max(self._fonts[line].measure(top), self._fonts[line].measure(under))
            tall = _CAPITAL_HEIGHTS[line]
            if wide <= w and 2 * tall + 4 <= h:
                reach = tall // 2 + (3 if 2 * tall + 8 <= h else 2)
                low = line == BIG  # its capitals stand a pixel above the middle of its line
                bar = min(w, wide + 6)
                return [
                    (line, 0, low - reach, top.encode()),
                    (BOX_STEP, -(bar // 2), -1, bytes((bar, 2))),
                    (line, 0, low + reach, under.encode()),
                ]
        return None

    def _ways(self, text: str, w: int) -> "Iterator[tuple[int, list[str]]]":
        """Fonts and lines to try, the best first. A whole small word beats a broken big one."""
        for line in (LARGE, BIG, MEDIUM, SMALL):
            yield line, [text]
            if _column_sum(text):
                yield line, _column_sum(text)
            if text.strip("0123456789 /"):  # 1 000 and 1 1/2 stay on one line
                yield line, [words for words, _ in self._fonts[line].wrap(text, w)]
        if text.lower() == text.upper() and text[-1].isdigit():
            return  # a broken number reads as two
        for at, line in _breaks(text):
            joined = " " in text[at - 1 : at + 1] or text[at - 1] == "-"
            yield line, [text[:at].strip() + ("" if joined else "-"), text[at:].strip()]
        for hyphen in ("-", ""):
            yield SMALL, self._chopped(text, w, hyphen)

    def _chopped(self, text: str, w: int, hyphen: str) -> list[str]:
        measure = self._fonts[SMALL].measure
        lines = []
        for word in text.split():
            while measure(word) > w:
                at = max([n for n in range(1, len(word)) if measure(word[:n] + hyphen) <= w])
                lines.append(word[:at] + hyphen)
                word = word[at:]
            lines.append(word)
        return lines

    def _stack(self, lines: list[str], line: int, h: int) -> "list[Step] | None":
        """Centres the lines by their capitals, then nudges tails and accents onto the card."""
        top = ink_rows(self._fonts[line], self._pack.file, lines[0])[0]
        bottom = ink_rows(self._fonts[line], self._pack.file, lines[-1])[1]
        closest = _CAPITAL_HEIGHTS[line] + (1 if line == SMALL else 3)
        widest = closest if lines[0].isdigit() else line  # digits have no tails to keep clear
        for pitch in range(widest, closest - 1, -1):
            span = pitch * (len(lines) - 1)
            if span + bottom - top <= h:
                first = (line == BIG) - span // 2
                first = max(first, line // 2 - top - h // 2)
                first = min(first, h // 2 - span - bottom + line // 2)
                return [(line, 0, first + pitch * n, text.encode()) for n, text in enumerate(lines)]
        return None


def _column_sum(text: str) -> list[str]:
    """A sum on two lines, or nothing if it is not one."""
    signs = [at for at in range(1, len(text) - 1) if text[at] in _SIGNS]
    if not (signs and text[0].isdigit() and text[-1].isdigit()):
        return []
    return [text[: signs[0]].strip(), text[signs[0] :].replace(" ", "")]


def _breaks(text: str) -> list[tuple[int, int]]:
    """Where to break it, and in which font, the best first: at a gap, then before a syllable."""
    vowels = [letter in _VOWELS for letter in text]
    ranked = []
    for at in range(2, len(text) - 1):
        gap = text[at - 1] in " -"
        before_vowel = vowels[at + 1] or text[at + 1] in "hH"  # ch, sh and th are one sound
        syllable = not vowels[at] and before_vowel and text[at] not in "hH"
        for line in (MEDIUM, SMALL):
            ranked.append((not gap, not syllable, -line, abs(2 * at - len(text)), (at, line)))
    return [rank[-1] for rank in sorted(ranked)]
