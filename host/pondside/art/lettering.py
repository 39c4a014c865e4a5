"""Atkinson Hyperlegible: bitmap fonts for the device, and lettering for the pictures."""

import functools
import itertools
import math
import struct
import unicodedata
from typing import NamedTuple

import fontpkg_atkinson_hyperlegible as family  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from pondside.art.packing import SOLID, Record, bit_pairs, nibbles
from pondside_fw.draw import fonts, pack, tiles

ALPHABET = "".join(map(chr, range(32, 127))) + fonts.LETTERS
DIGITS = "0123456789"


class Face(NamedTuple):
    """Sizes are in pixels."""

    bold: bool
    size: int
    baseline: int
    cap_height: int
    x_height: int
    space: int
    letters: str
    overhang: int = 0  # how far tails and accents may reach beyond the line


FACES = {
    tiles.LARGE: Face(True, 35, 27, 24, 18, 6, ALPHABET, 4),
    tiles.BIG: Face(True, 20, 16, 14, 10, 5, ALPHABET, 2),
    tiles.MEDIUM: Face(True, 14, 13, 10, 8, 4, ALPHABET),
    tiles.SMALL: Face(False, 12, 10, 8, 6, 3, ALPHABET),
}
# The bigger fonts look smooth with 2 bits a pixel, in half the flash. A score's signs keep 4.
_FINE_LETTERS = {tiles.LARGE: DIGITS + ":+-.", tiles.BIG: DIGITS}
_GS4, _GS2 = 2, 5  # framebuf's formats
_THIRDS = bytes((0, 1, 2, 2, 3)).ljust(256, b"\0")  # for each count of quarters
_X_HEIGHT, _CAP_HEIGHT = 0.496, 0.668  # of the typeface, in ems
_ZOOM = 12
_BOX = Image.Resampling.BOX
# At 12 pixels, dots blur into their stems. These are set by the pixel: first row, then the rows.
_SMALL_MARKS = {
    "i": (1, "04 00 00 44 04 04 04 04 04"),
    "j": (1, "04 00 00 04 04 04 04 04 04 04 43"),
    "!": (2, "04 04 04 04 04 02 00 04"),
    "¡": (4, "4 0 2 4 4 4 4 4"),
    "?": (2, "2443 3004 0004 0042 0420 0400 0000 0400"),
    "¿": (4, "0040 0000 0040 0240 2400 4000 4003 3442"),
    ".": (9, "4"),
    ",": (9, "04 13 30"),
    ":": (5, "4 0 0 0 4"),
    "'": (1, "4 4 2"),
    ";": (5, "04 00 00 00 04 13 30"),
    "’": (1, "04 13 30"),
}
_SMALL_ACCENTS = {
    "\N{COMBINING ACUTE ACCENT}": "034 340",
    "\N{COMBINING GRAVE ACCENT}": "430 043",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "141 404",
    "\N{COMBINING TILDE}": "24303 30342",
    "\N{COMBINING DIAERESIS}": "000 404",
}
# Thin strokes get a little extra ink, or they would look grey.
_QUARTERS = [min(SOLID, int(value / 255 * 4.7 + 0.2)) for value in range(256)]


@functools.cache
def typeface(size: float, bold: bool = True) -> ImageFont.FreeTypeFont:
    path = family.ROOT / "files" / f"AtkinsonHyperlegible-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def write(
    mask: Image.Image, origin: tuple[float, float], text: str, size: int, bold: bool = True
) -> None:
    """Inks text from a point on its baseline, with a plain zero.

    The typeface slashes its zero, which a child who is learning numbers takes for an eight.
    """
    font = typeface(size, bold)
    x, y = origin
    for letter in text:
        if letter == "0":
            _, top, _, bottom = font.getbbox("8", anchor="ls")
            width, height = round(font.getlength("0") * (0.83 if bold else 0.8)), int(bottom - top)
            hoop = Image.new("L", (8 * width, 8 * height))
            stem = round(size * (1.15 if bold else 0.68))
            ImageDraw.Draw(hoop).ellipse((0, 0, hoop.width - 1, hoop.height - 1), None, 255, stem)
            mask.paste(255, (round(x + size / 24), int(y + top)), hoop.reduce(8))
        else:
            ImageDraw.Draw(mask).text((x, y), letter, 255, font, anchor="ls")
        x += font.getlength(letter)


def font_record(line: int) -> Record:
    widths, starts, data = bytearray(), [], bytearray()
    for letter in ALPHABET:
        glyph = _glyph(letter, line)
        widths.append(glyph.width)
        starts.append(len(data))
        data += _trimmed(glyph, letter in _FINE_LETTERS.get(line, ALPHABET), FACES[line].overhang)
    data[:0] = widths + struct.pack(f"<{len(starts)}H", *starts)
    box = (0, FACES[line].overhang, 0, 0)
    return Record(pack.FONT, box=box, palette_length=len(widths), data=bytes(data))


def _trimmed(glyph: Image.Image, fine: bool, overhang: int) -> bytes:
    _, top, _, bottom = glyph.getbbox() or (0, 0, 1, 1)
    quarters = glyph.crop((0, top, glyph.width, bottom)).tobytes()
    head = bytes((top - overhang + fonts.MAX_OVERHANG, bottom - top, _GS4 if fine else _GS2))
    if fine:
        return head + nibbles(quarters, glyph.width)
    return head + bit_pairs(quarters.translate(_THIRDS), glyph.width)


def _glyph(letter: str, line: int) -> Image.Image:
    """Quarters of ink, a line and two overhangs high, with the gap to the next letter included."""
    height = line + 2 * FACES[line].overhang
    if letter.isspace():
        return Image.new("L", (FACES[line].space, height))
    ink = _hinted(letter, line)
    if line == tiles.SMALL:
        _retouch(ink, letter)
    left, _, right, _ = ink.getbbox() or (0, 0, 1, 1)
    if max(ink.crop((left, 0, left + 1, height)).tobytes()) <= 1:
        left += 1
    long_tail = letter == "q" and not FACES[line].overhang
    if long_tail:
        right -= 1  # its tail would push the next letter away
    # A faint fringe on the right already looks like a gap.
    fringe = max(ink.crop((right - 1, 0, right, height)).tobytes()) <= 1
    gap = 2 if line == tiles.LARGE else 0 if fringe or long_tail else 1
    glyph = ink.crop((left, 0, right + gap, height))
    return glyph.crop((-1, 0, glyph.width, height)) if line == tiles.LARGE else glyph


def _hinted(letter: str, line: int) -> Image.Image:
    """An accented letter takes its plain letter's fit, so that the two look alike."""
    waist, stretch, slide = _best_fit(unicodedata.normalize("NFD", letter)[0], line)
    rows = _fit_rows(_master(letter, line), letter, line, waist)
    return _fit_columns(rows, stretch, slide).point(_QUARTERS)


def _master(letter: str, line: int) -> Image.Image:
    """The letter at `_ZOOM` times its size, with its baseline 1.25 lines down."""
    face = FACES[line]
    image = Image.new("L", (line * _ZOOM * 3 // 2, line * _ZOOM * 7 // 4))
    write(image, (3 * _ZOOM, line * _ZOOM * 1.25), letter, face.size * _ZOOM, face.bold)
    return image


@functools.cache
def _best_fit(letter: str, line: int) -> tuple[float, float, float]:
    """Nudges bars and stems by fractions of a pixel, until they fall on whole pixels."""
    master = _master(letter, line)
    tries = {waist: _fit_rows(master, letter, line, waist) for waist in (0, -0.2, 0.2, -0.4, 0.4)}
    waist = max(tries, key=lambda waist: _sharpness(tries[waist]))
    fits = itertools.product((1, 0.96, 1.04, 0.92, 1.08), (n / 6 for n in range(6)))
    return waist, *max(fits, key=lambda fit: _sharpness(_fit_columns(tries[waist], *fit)))


def _fit_rows(master: Image.Image, letter: str, line: int, waist: float) -> Image.Image:
    """Shrinks the height zone by zone, so that tops, tails and accents stay inside the line."""
    face = FACES[line]
    accented = unicodedata.normalize("NFD", letter)[1:] not in ("", "\N{COMBINING CEDILLA}")
    em = face.size * _ZOOM
    reach = 0 if letter in _FINE_LETTERS.get(line, "") else face.overhang
    if letter.islower():
        top, body, pixels = 0.74, _X_HEIGHT, face.x_height
        ceiling = face.baseline - face.cap_height - 1 - (accented and face.bold)
    else:
        top, body, pixels = 0.88, _CAP_HEIGHT, face.cap_height - accented
        ceiling = 0
    if reach:  # with room to spare, nothing need be squeezed
        pixels = face.x_height if letter.islower() else face.cap_height
        ceiling = max(-reach, face.baseline - round(top * face.size))
    middle = pixels // 2
    # Height above the baseline in ems, and the row that it lands on.
    knots = (
        (top, ceiling),
        (body, face.baseline - pixels),
        (body * (middle + waist) / pixels, face.baseline - middle),
        (0, face.baseline),
        (-0.19, line + reach),
    )
    base = line * _ZOOM * 1.25
    rows = Image.new("L", (master.width, line + 2 * face.overhang))
    for (upper, start), (lower, end) in itertools.pairwise(knots):
        zone = (0, base - upper * em, master.width, base - lower * em)
        shrunk = master.resize((master.width, end - start), _BOX, zone)
        rows.paste(shrunk, (0, face.overhang + start))
    return rows


def _fit_columns(rows: Image.Image, stretch: float, slide: float) -> Image.Image:
    step = _ZOOM / stretch
    count = int(rows.width / step) - 1
    zone = (slide * step, 0, (slide + count) * step, rows.height)
    return rows.resize((count, rows.height), _BOX, zone)


def _sharpness(image: Image.Image) -> float:
    inks = image.tobytes().replace(b"\0", b"")
    return math.hypot(*inks) ** 2 / sum(inks)


def _retouch(ink: Image.Image, letter: str) -> None:
    """Replaces a blurred mark or accent with one set pixel by pixel."""
    if letter in _SMALL_MARKS:
        top, rows = _SMALL_MARKS[letter]
        ink.paste(0, (0, 0, *ink.size))
        ink.paste(_bitmap(rows), (0, top))
    accent = _SMALL_ACCENTS.get(unicodedata.normalize("NFD", letter)[1:])
    if not accent:
        return
    body = 3 if letter.isupper() else 4
    ink.paste(0, (0, 0, ink.width, body))
    left, _, right, _ = ink.getbbox() or (0, 0, 1, 1)
    mark = _bitmap(accent)
    ink.paste(mark, ((left + right - mark.width + 1) // 2, body - 3))


def _bitmap(text: str) -> Image.Image:
    rows = text.split()
    return Image.frombytes("L", (len(rows[0]), len(rows)), bytes(map(int, "".join(rows))))
