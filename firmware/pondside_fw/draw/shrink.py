"""Shrinks pixels by a whole divisor. It is loaded only by a scene that shows a thumbnail."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.typed import CanvasFactory, Strided

_RGB565 = 1
_HIGH_BITS = b"\xf7\xde"  # all but the lowest bit of red, of green and of blue


def shrunk(pixels: memoryview, w: int, divisor: int, canvas: "CanvasFactory") -> "Strided":
    """Works in place, on rows of big-endian RGB565 whose width and count the divisor divides.

    A loop over pixels would be slow, so they are averaged all at once, as one long number.
    """
    size = len(pixels)
    number = int.from_bytes(pixels, "big")
    high_bits = int.from_bytes(_HIGH_BITS * (size // 2), "big")
    for _ in range(divisor - 1):
        for neighbour in (1, w):
            other = number << 16 * neighbour
            number = (number & other) + (((number ^ other) & high_bits) >> 1)
    blurred = number.to_bytes(size, "big")
    count = size // 2 // divisor
    # Seen as one column with a stride, a bitmap gives every second or third pixel.
    canvas(pixels, 1, count).blit((blurred, 1, count, _RGB565, divisor), 0, 0, -1, None)
    return pixels, w // divisor, count // w, _RGB565, w
