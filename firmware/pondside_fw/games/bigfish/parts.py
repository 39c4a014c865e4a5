"""Big Fish's columns and its pictures of fouls, for the game and its tutorials.

A pad has a strip with the top card, and under it four columns. A column is a fish, its numeral,
its size bar and its button's shape, each a tile of its own, so a play redraws little.
"""

from pondside_fw.draw import tiles
from pondside_fw.draw.tiles import (
    INK,
    PAPER,
    RED,
    SUN,
    TINTS,
    WATER,
    box,
    card,
    picture,
    ring,
    veil,
)
from pondside_fw.games.bigfish.rules import BIGGEST, COLOURS, colour_of, size_of
from pondside_fw.kit.parts import button_mark, icon, pip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.parts import Layers, Stack

UNDER_STRIP = (0, 40, 160, 2)
BANNER = (0, 0, 160, 76)
FISH = tuple([(40 * n, 42, 40, 34) for n in range(4)])
NUMERALS = tuple([(40 * n + 5, 76, 30, 22) for n in range(4)])
BARS = tuple([(40 * n, 98, 40, 9) for n in range(4)])
BUTTONS = tuple([(40 * n, 107, 40, 21) for n in range(4)])
# Without colour, the buttons' own orange is too pale against the white track.
_BAR_INKS = tiles.COLOURS[:3] + (tiles.rgb(232, 128, 16),)
# The top card's frame, in four pieces, each a window on the same rounded card.
_FRAME = ((0, 0, 80, 3), (0, 3, 3, 34), (77, 3, 3, 34), (0, 37, 80, 3))


def gaps(mask: int) -> "Tiles":
    """The strips on either side of each numeral."""
    yield mask, (0, 76, 5, 22), TINTS[0]
    for n in range(3):
        yield mask, (35 + 40 * n, 76, 10, 22), (TINTS[n], box(5, 0, 5, 22, TINTS[n + 1]))
    yield mask, (155, 76, 5, 22), TINTS[3]


def sprite(kind: str, number: int) -> str:
    if number <= BIGGEST:
        return "%s%d" % (kind, number)  # one new string, where + and str() would make two
    return "%spuffer-%s" % (kind, COLOURS[colour_of(number)])


def top_card(number: int) -> "Iterator[tuple[int, int, Content]]":
    """The left, width and content of each piece inside the frame. The fish is the hand's own."""
    for x, w, kind in ((3, 40, "fish-"), (43, 34, "top-")):
        # An empty pond comes in the same pieces, so that the first card has nothing to clear.
        yield x, w, sprite(kind, number) if number else (PAPER, picture("top-empty", 40 - x, 17))


def frame(mask: int, left: int, top: int) -> "Tiles":
    for x, y, w, h in _FRAME:
        yield mask, (left + x, top + y, w, h), (_frame_piece, x, y)


def _frame_piece(x: int, y: int) -> "Content":
    return WATER, card(-x, -y, 80, 40, PAPER)


def numeral(number: int, colour: int, dim: bool) -> "Content":
    if not number:
        return TINTS[colour]
    name = sprite("numeral-", number)
    return (PAPER, picture(name, 15, 11), veil(TINTS[colour])) if dim else name


def fish(number: int, colour: int, dim: bool) -> "Content":
    if not number:
        return TINTS[colour]
    name = sprite("fish-", number)
    return (PAPER, picture(name, 20, 17), veil(TINTS[colour])) if dim else name


def bar(number: int, top: int, colour: int) -> "Content":
    """A fish's size, and a line at the top card's. Only a bigger fish gets past the line."""
    size, line = size_of(number), size_of(top)
    if not size:
        return TINTS[colour]
    ink = _BAR_INKS[colour]
    length = 2 + size * 2 // 3
    track = TINTS[colour], box(2, 2, 36, 5, PAPER)
    if not line:
        return track + (box(2, 2, length, 5, ink),)
    # Sizes are closer than pixels, so a near thing is drawn clearly on its own side.
    mark = 2 + line * 2 // 3
    length = max(length, mark + 3) if size > line else min(length, mark - 4)
    return track + (box(2, 2, length, 5, ink), box(mark, 0, 2, 9, INK))


def button(colour: int, cards: int, pointed: bool, caps: tuple[str, ...]) -> "Content":
    """The button's shape, beside a dot for each other card of the column."""
    if pointed:
        lit = INK, card(2, 2, 36, 18, SUN), pip("finger", 31, 11)
        return lit + button_mark(colour, 14, 11, caps)
    dots = [box(2 + 3 * (n // 5), 17 - 4 * (n % 5), 2, 2, INK) for n in range(min(cards - 1, 10))]
    return (TINTS[colour],) + button_mark(colour, 20, 11, caps) + tuple(dots)


def foul(reason: str, played: int, top: int, who: "Layers") -> "Content":
    """Why a card was wrong: the top card on the left, and the card that was played on the right."""
    tile: Stack = (WATER, card(1, 1, 158, 73, PAPER), ring(1, 1, 158, 73, RED))
    for number, cx in ((top, 27), (played, 103)):
        tile += (card(cx - 22, 5, 44, 65, TINTS[colour_of(number)]),)
        tile += (picture(sprite("fish-", number), cx, 25),)
        if reason in ("not-bigger", "paused"):
            tile += (picture(sprite("numeral-", number), cx, 56),)
        else:
            tile += (picture("shape-" + COLOURS[colour_of(number)], cx, 57),)
    if reason == "not-bigger":
        for number, x in ((top, 56), (played, 67)):
            tile += (box(x, 66 - number, 7, number + 2, _BAR_INKS[colour_of(number)]),)
        tile += (box(51, 64 - top, 28, 2, INK),)
    elif reason == "paused":
        tile += (icon("pause", 65, 39),)
    else:
        # The shapes are equal, or for a puffer they are not.
        tile += (picture("sign-unequal" if reason == "puffer-colour" else "sign-equal", 65, 56),)
    return tile + (icon("cross", 141, 21),) + who


def freeze(dealt: bool, dealer: "Layers") -> "Content":
    """The pond is dealt out again, or leaves by the door."""
    tile: Stack = (WATER, card(1, 1, 158, 73, TINTS[1]), picture("frozen", 35, 41))
    tile += (pip("snowflake", 78, 13), pip("next", 75, 40))
    return tile + (icon("cards" if dealt else "door", 100, 40), pip("finger", 138, 26)) + dealer
