"""Measures and wraps text. Glyphs stay in the pack, and are read as they are drawn.

The record "font-<line height>" holds a width for each glyph (1 byte, 0 if the font lacks it),
a start for each (2 bytes), then the glyphs: a line high, 4 bits a pixel, in quarters of ink.
The glyphs are printable ASCII, then ACCENTED.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.pack import Pack

ACCENTED = "áàâãäæçéèêëíîïñóôõöœúùûüÿßÁÀÂÃÄÆÇÉÈÊËÍÎÏÑÓÔÕÖŒÚÙÛÜŸ¡¿«»ºª’…·×–\u00a0"
ASCII_GLYPHS = 95
GLYPHS = ASCII_GLYPHS + len(ACCENTED)
UNKNOWN = 31  # the question mark


def glyph_of(letter: str) -> int:
    code = ord(letter) - 32
    if 0 <= code < ASCII_GLYPHS:
        return code
    place = ACCENTED.find(letter)
    return UNKNOWN if place < 0 else ASCII_GLYPHS + place


class Font:
    def __init__(self, pack: "Pack", line: int) -> None:
        if not pack.find("font-" + str(line)):
            raise ValueError("no font has a line of " + str(line))
        self.widths: bytes = pack.file.read(GLYPHS)
        self.starts = array("H", pack.file.read(2 * GLYPHS))
        self.base: int = pack.file.tell()

    def measure(self, text: str) -> int:
        widths = self.widths
        total = 0
        for letter in text:
            code = ord(letter) - 32
            total += widths[code if 0 <= code < ASCII_GLYPHS else glyph_of(letter)]
        return total

    def wrap(self, text: str, room: int) -> "list[tuple[str, int]]":
        """Each line with its width. A word is never split, even if it is wider than the room."""
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            width = 0
            for word in paragraph.split(" "):
                extra = self.measure(word)
                longer = width + self.widths[0] + extra
                if line and longer <= room:
                    line += " " + word
                    width = longer
                else:
                    if line:
                        lines.append((line, width))
                    line = word
                    width = extra
            lines.append((line, width))
        return lines
