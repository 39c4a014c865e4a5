"""Draws tiles with the firmware's composer, as pictures to examine."""

from pondside.art.packs import Assets
from pondside.emulator.canvas import Canvas
from pondside.emulator.pictures import to_image
from pondside_fw.draw.compose import Composer


def composer(game="bigfish", assets=None):
    made = Composer(assets or Assets(), Canvas)
    made.use(game)
    return made


def pixels(content, w, h, band=None, using=None):
    using = using or composer()
    band = band or h
    return b"".join(
        bytes(using.render(content, w, h, top, min(band, h - top), bytearray(b"?" * 2 * w * band)))
        for top in range(0, h, band)
    )


def draw(content, w, h, using=None):
    return to_image(pixels(content, w, h, using=using), (w, h))


def colours_of(image):
    data = image.tobytes()
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))
