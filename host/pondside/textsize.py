"""Measures text in the device's fonts, as only the host and the browser need to."""

from pondside_fw.draw.fonts import MAX_OVERHANG, UNKNOWN, Font, glyph_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.typed import File


def lacking(text: str) -> list[str]:
    """The letters that no font has."""
    return sorted({letter for letter in text if glyph_of(letter) == UNKNOWN} - {"?", "\n"})


def ink_rows(font: Font, file: "File", text: str) -> tuple[int, int]:
    """The first row of ink and the row after the last, counted from the top of the line."""
    tops, bottoms = [], []
    for letter in set(text) - {" ", "\u00a0"}:
        file.seek(font.base + font.starts[glyph_of(letter)])
        top, rows = file.read(2)
        tops.append(top - MAX_OVERHANG)
        bottoms.append(top - MAX_OVERHANG + rows)
    return min(tops or [0]), max(bottoms or [0])
