"""Makes sprites from drawings and from PNG files."""

import warnings
from collections import Counter
from pathlib import Path

from PIL import Image

from pondside.art.colours import INK, Colour
from pondside.art.packing import Record, opaque, transparent
from pondside.art.pen import Drawing, Pen
from pondside.decks.photos import to_8_bits
from pondside.errors import BadInput
from pondside_fw.draw.pack import MAX_HEIGHT

MAX_WIDTH = 160
MAX_COVER_SIDE = 1024
MAX_PNG_BYTES = 1024 * 1024
_MOST_SOLID_COLOURS = 128


def sprite(drawing: Drawing, width: int, height: int, edge: Colour = INK) -> Record:
    """A drawing of 100 units high, in so many pixels. `edge` is the colour of its outlines."""
    if not (0 < width <= MAX_WIDTH and 0 < height <= MAX_HEIGHT):
        raise ValueError(f"a sprite is at most {MAX_WIDTH} by {MAX_HEIGHT} pixels")
    pen = Pen(width, height, edge)
    drawing(pen)
    return transparent(pen.finish(), edge)


def open_png(path: Path, width: int = MAX_WIDTH, height: int = MAX_HEIGHT) -> Image.Image:
    """As RGBA, if it is no bigger than that."""
    too_big = f"{path} must be at most {width} pixels wide and {height} high. Shrink it."
    try:
        if path.stat().st_size > MAX_PNG_BYTES:
            raise BadInput(f"{path} is larger than the limit of {MAX_PNG_BYTES >> 20} MB.")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG"]) as image:
            if image.width > width or image.height > height:
                raise BadInput(f"{too_big} It is {image.width} by {image.height}.")
            return to_8_bits(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise BadInput(too_big) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path} is damaged, or is not a PNG file. Save it again as one.") from error


def from_png(path: Path) -> Record:
    image = open_png(path)
    data = image.tobytes()
    if min(data[3::4]) == 255:
        few = image.convert("RGB").quantize(_MOST_SOLID_COLOURS, dither=Image.Dither.NONE)
        return opaque(few)
    # A pack gives all the half-covered pixels one colour, so take the commonest.
    pixels = zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True)
    fringe = Counter((red, green, blue) for red, green, blue, alpha in pixels if 32 <= alpha < 224)
    return transparent(image, fringe.most_common(1)[0][0] if fringe else INK)
