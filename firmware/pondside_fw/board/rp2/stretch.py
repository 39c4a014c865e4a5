"""Enlarges pixels by half, faster than the wire takes them. Only large panels load it."""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.board.rp2.intrinsics import ptr8


@micropython.viper
def stretch(out: object, pixels: object, x: int, y: int, w: int, h: int):
    target = ptr8(out)
    source = ptr8(pixels)
    at = 0
    for row in range(h):
        for _ in range(2 - ((y + row) & 1)):
            start = 2 * w * row
            for column in range(x, x + w):
                target[at] = source[start]
                target[at + 1] = source[start + 1]
                at += 2
                if not column & 1:
                    target[at] = source[start]
                    target[at + 1] = source[start + 1]
                    at += 2
                start += 2
