"""The shades of a veil. Only a table with the guide on needs them."""

from pondside_fw.draw.tiles import mix, rgb


def _lightness(first_byte: int) -> int:
    """From 0 to 15, judged by the red and the high bits of green."""
    return ((first_byte >> 3) * 7 + (first_byte & 7) * 62) * 15 // 651


def faded(colour: int) -> bytes:
    """A veil's shade for each first byte. Under a pale veil, all that is as pale melts into it."""
    own = _lightness(colour >> 8)
    shades = []
    for level in range(16):
        shade = mix(mix(rgb(17 * level, 17 * level, 17 * level), colour, 2), colour, 3)
        shades.append((colour if level >= own > 7 else shade).to_bytes(2, "big"))
    return b"".join([shades[_lightness(byte)] for byte in range(256)])
