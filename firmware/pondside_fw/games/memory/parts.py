"""Memory's pictures, for the game and its tutorial.

The grid's columns lie over the colour buttons. A turned card shows large above the grid, and a
strip of the same picture marks its place.
"""

from pondside_fw.draw.tiles import (
    COLOURS,
    DEEP,
    INK,
    PAPER,
    SUN,
    TINTS,
    WATER,
    card,
    label,
    picture,
    ring,
)
from pondside_fw.games.memory.rules import WIDTH
from pondside_fw.table import badges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pondside_fw.draw.painter import Rect, Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.parts import Stack

STAGE_HEIGHT = 56
GRID_HEIGHT = 72
CARDS = ((24, 0, 56, 56), (80, 0, 56, 56))
SIDES = ((0, 0, 24, 56), (136, 0, 24, 56))


def big_card(character: str | None) -> "Content":
    if character is None:
        return WATER, card(1, 0, 54, 55, DEEP), picture("icon-question", 28, 28)
    return WATER, card(1, 0, 54, 55, PAPER), picture(character + "-big", 28, 27)


def cell(at: int, places: int) -> "Rect":
    h = GRID_HEIGHT * WIDTH // places
    return 40 * (at % WIDTH), STAGE_HEIGHT + at // WIDTH * h, 40, h


def grid(
    mask: int,
    places: int,
    down: "Sequence[int]",
    up: dict[int, str],
    row: int | None = None,
    caps: tuple[str, ...] = (),
    pointed: "Sequence[int]" = (),
) -> "Tiles":
    """`up` has the characters on show, by place, and `row` is the chosen row."""
    h = GRID_HEIGHT * WIDTH // places
    for at in range(places):
        colour = at % WIDTH
        chosen = at // WIDTH == row
        tile: Stack = (SUN if chosen else DEEP,)  # without colour, purple is lost on water
        if at in up:
            tile += (card(1, 0, 38, h, PAPER), picture(up[at], 20, h // 2 - 1))
            tile += (ring(0, 0, 40, h, INK if chosen else SUN),)
        elif at not in down:
            tile += (card(3, 1, 34, h - 2, DEEP),)
        elif not chosen:
            tile += (card(3, 1, 34, h - 2, COLOURS[colour]), picture("castle", 20, h // 2))
        else:
            tile += (card(2, 0, 36, h, INK), card(3, 1, 34, h - 2, TINTS[colour]))
            shape = "shape-" + badges.COLOURS[colour] + ("" if h > 20 and not caps else "-small")
            aside = 6 if caps or at in pointed else 0
            tile += (picture(shape, 20 - aside, h // 2),)
            if at in pointed:
                tile += (picture("icon-finger-small", 30, max(7, h // 2)),)
            elif caps:
                tile += (label(caps[colour], 27, h // 2, INK, TINTS[colour], width=14),)
        yield mask, cell(at, places), tile
