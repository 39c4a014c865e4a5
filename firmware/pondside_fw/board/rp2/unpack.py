"""Looks a strip's pixels up in its palette, in a fifth of the time that `framebuf` takes."""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.board.rp2.intrinsics import ptr8, ptr16


@micropython.viper
def unpack(pixels: object, width: int, chunk: object, colours: int, x: int, y: int, w: int, h: int):
    """`chunk` holds the palette and then the strip. One that lies outside `pixels` is left out."""
    size = int(len(pixels))  # type: ignore[arg-type]  # noqa: RUF046 (viper's own int)
    if x + w > width or 2 * width * (y + h) > size:
        return
    palette = ptr16(chunk)
    source = ptr8(int(palette) + 2 * colours)
    target = ptr16(int(ptr8(pixels)) + 2 * (width * y + x))
    while h:
        n = 0
        while n < w:
            target[n] = palette[source[n]]
            n += 1
        source = ptr8(int(source) + w)
        target = ptr16(int(target) + 2 * width)
        h -= 1
