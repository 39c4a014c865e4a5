"""Snap's pictures, for the game and its tutorial.

The top two cards lie side by side, and each flip replaces the older one. So one tile is all that
a race waits for, and the yellow frame changes sides even when the pictures do not change.
"""

from pondside_fw.draw.tiles import (
    DEEP,
    GOOD,
    INK,
    MEDIUM,
    PAPER,
    RED,
    SHALLOW,
    SUN,
    TINTS,
    WATER,
    box,
    card,
    label,
    picture,
    ring,
)
from pondside_fw.kit.parts import arrows, badge, button_mark, icon, pip
from pondside_fw.table.seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.parts import Layers, Stack

FACES = ((14, 7, 56, 56), (90, 7, 56, 56))
_AROUND = ((70, 7, 20, 56), (0, 0, 160, 7), (0, 63, 160, 9), (0, 7, 14, 56), (146, 7, 14, 56))
ROW_Y = 72
ROW_HEIGHT = 35
BUTTONS = tuple([(40 * n, 107, 40, 21) for n in range(4)])


def centre(mask: int, top: list[str], side: int, wrong: bool = False) -> "Tiles":
    """The last of `top` goes on `side`, and is drawn first."""
    for age in (0, 1):
        face = (PAPER, picture(top[-1 - age] + "-big", 28, 28)) if age < len(top) else DEEP
        yield mask, FACES[side ^ age], face
    for rect in _AROUND:
        x, y = rect[0], rect[1]
        tile: Stack = (WATER,)
        for age in (0, 1):
            left = FACES[side ^ age][0] - x
            if -62 < left < rect[2] + 6:
                if age < len(top) and (wrong or not age):
                    tile += (card(left - 6, 1 - y, 68, 68, RED if wrong else SUN),)
                tile += (card(left - 2, 5 - y, 60, 60, PAPER if age < len(top) else DEEP),)
        if wrong and rect is _AROUND[0]:
            tile += (card(1, 19, 18, 18, PAPER), pip("cross", 10, 28))
        yield mask, rect, tile


def won(winner: Seat, character: str, cards: int) -> "Content":
    tile: Stack = (WATER, card(1, 1, 158, 68, PAPER), ring(1, 1, 158, 68, GOOD))
    tile += (picture(character + "-big", 33, 35), pip("next", 69, 35), icon("cards", 141, 24))
    tile += badge(winner, 101, 35, True)
    return tile + (label("+" + str(cards), 141, 52, INK, PAPER, MEDIUM, 32),)


def me(seat: Seat, cards: int) -> "Content":
    count = label(str(cards), 39, 17, PAPER, SHALLOW, MEDIUM, 22)
    return (WATER, card(1, 0, 51, 33, SHALLOW), count) + badge(seat, 15, 16)


def reaction(mark: str, time: str) -> "Layers":
    return pip(mark, 25, 9), label(time, 25, 23, INK, PAPER, MEDIUM, 48)


def flip_cue(ready: bool, left_handed: bool, pointed: bool = False) -> "Content":
    """One's own turn: a card, and the arrows on the side where their buttons are."""
    x = 16 if left_handed else 1
    tile: Stack = (WATER, card(x, 0, 40, 33, SUN if ready else SHALLOW))
    tile += (picture("icon-finger" if pointed else "card-back", x + 20, 16),)
    return tile + arrows(8 if left_handed else 49, 8, 24) if ready else tile


def flipper(seat: Seat) -> "Content":
    """Somebody else's turn."""
    return (WATER, card(1, 0, 55, 33, DEEP), picture("card-mark", 44, 16)) + badge(seat, 20, 16)


def button(colour: int, benched: int, pointed: bool, caps: tuple[str, ...]) -> "Content":
    """Every colour calls. A benched seat sees instead the flips that it must sit out."""
    if benched:
        if not colour:
            return DEEP, pip("sleep", 20, 10)
        return (DEEP, picture("card-back", 20, 10)) if colour <= benched else DEEP
    if pointed:
        return (SUN, pip("finger", 32, 10)) + button_mark(colour, 15, 11, caps)
    return (TINTS[colour], box(0, 0, 40, 1, WATER)) + button_mark(colour, 20, 11, caps)
