"""The paint box. Colours that the screens also use come from the firmware, to match exactly."""

from pondside_fw.draw import tiles

Colour = tuple[int, int, int]


def from_565(word: int) -> Colour:
    red, green, blue = word >> 11, word >> 5 & 63, word & 31
    return (red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return (red, green, blue)


WATER = from_565(tiles.WATER)
DEEP = from_565(tiles.DEEP)
SHALLOW = from_565(tiles.SHALLOW)
WHITE = from_565(tiles.PAPER)
INK = from_565(tiles.INK)
GREY = from_565(tiles.GREY)
SUN = from_565(tiles.SUN)
RED = from_565(tiles.RED)
GOOD = from_565(tiles.GOOD)
COLOURS = tuple(from_565(word) for word in tiles.COLOURS)
TINTS = tuple(from_565(word) for word in tiles.TINTS)
GREEN, BLUE, PURPLE, ORANGE = COLOURS

SKY = (150, 214, 255)
SILVER = (204, 214, 226)
SLATE = (78, 88, 116)
CREAM = (255, 240, 208)
SAND = (236, 190, 124)
BROWN = (164, 104, 58)
COCOA = (108, 66, 44)
RUST = (240, 116, 40)
PINK = (255, 164, 184)
ROSE = (236, 104, 144)
LILAC = (184, 136, 240)
LIME = (148, 214, 84)
PEACH = (255, 208, 168)


def lighter(colour: Colour, share: float = 0.4) -> Colour:
    return blend(colour, WHITE, share)


def darker(colour: Colour, share: float = 0.25) -> Colour:
    return blend(colour, INK, share)
