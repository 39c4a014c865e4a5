"""Go Fish's pictures, for the game and its tutorial: an ask and its answer, and the columns."""

from pondside_fw.draw.tiles import (
    DEEP,
    GREY,
    INK,
    MEDIUM,
    PAPER,
    SHALLOW,
    SUN,
    TINTS,
    WATER,
    box,
    card,
    label,
    picture,
)
from pondside_fw.kit.parts import badge, button_mark, icon, pip
from pondside_fw.table.seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.games.gofish.typed import Answer
    from pondside_fw.kit.parts import Layers, Stack

QUESTION = (0, 0, 160, 36)
ANSWER = (0, 36, 160, 36)
HAND = (0, 72, 160, 56)
COLUMNS = ((0, 72, 40, 56), (40, 72, 40, 56), (80, 72, 40, 56), (120, 72, 40, 56))
PAGERS = ((144, 0, 16, 72), (0, 0, 16, 72))  # right-handed, left-handed
PAGE = 4
_SET_WIDTH = 63
_BUBBLE = TINTS[1]


def face(character: str, x: int, y: int = 0) -> "Layers":
    """A card of 38 by 36."""
    return card(x, y, 38, 36, PAPER), picture(character, x + 19, y + 18)


def laid_set(character: str, x: int, y: int = 0) -> "Layers":
    """Four cards, fanned: 50 by 36."""
    layers: Layers = ()
    for under in (12, 8, 4):
        layers += (card(x + under, y, 38, 36, PAPER), card(x + under - 3, y, 38, 36, GREY))
    return layers + face(character, x, y)


def question(asker: Seat, target: Seat, event: "Answer") -> "Content":
    """Who asked whom for what, and whether they said yes. It shares one card with the answer."""
    tile: Stack = (WATER, card(0, 0, 160, 72, PAPER), card(33, 1, 57, 35, _BUBBLE))
    tile += (box(29, 21, 4, 3, _BUBBLE), picture(event["card"], 54, 18))
    tile += (pip("question", 80, 18), pip("next", 98, 18))
    tile += (icon("tick" if event["given"] else "cross", 145, 18),)
    return tile + badge(asker, 15, 18) + badge(target, 118, 18)


def answer(event: "Answer", words: str, drawn: str | None = None) -> "Content":
    """What the asker got. `drawn` is a missed draw, which only the asker's pad may show."""
    wanted, sets = event["card"], event["sets"]
    tile: Stack = (WATER, card(0, -36, 160, 71, PAPER))
    if event["given"]:
        step = 15 if sets else 38
        tile += (pip("plus", 15, 17),)
        tile += tuple([picture(wanted, 44 + step * n, 17) for n in range(event["given"])])
    else:
        tile += (icon("pond", 16, 17),)
        x = 50
        if event["lucky"] and len(sets) < 2:
            tile += (picture(wanted, x, 17),)
            if event["lucky"] > 1:
                tile += (label(str(event["lucky"]), x + 27, 26, INK, PAPER, MEDIUM, 12),)
            tile += (
                pip("clover", x + 27, 10) if event["lucky"] > 1 else icon("clover", x + 32, 17),
            )
            x += 70
        elif event["lucky"]:
            tile += (pip("clover", 22, 8),)
        if event["drew"] > event["lucky"] and not sets:
            tile += (picture(drawn or "card-back", x, 17),)
            if not event["lucky"]:
                tile += (label(words, 114, 17, INK, PAPER, MEDIUM, 88),)
    x = 160 - _SET_WIDTH * len(sets)
    for laid in sets:
        tile += (
            card(x, 0, _SET_WIDTH, 35, SUN),
            picture(laid, x + 19, 17),
            pip("star", x + 50, 9),
        )
        tile += (label("4", x + 50, 25, INK, SUN, MEDIUM, 12),)
        x += _SET_WIDTH
    return tile


def past_ask(asker: Seat, target: Seat, event: "Answer") -> "Content":
    """An ask in 54 by 72."""
    mark = "tick" if event["given"] else "clover" if event["lucky"] else "cross"
    tile: Stack = (WATER, card(1, 1, 51, 70, DEEP)) + face(event["card"], 1, 1)
    tile += (pip(mark, 46, 10), pip("next", 27, 44))
    if event["sets"]:
        tile += (pip("star", 46, 28),)
    return tile + badge(asker, 13, 58) + badge(target, 40, 58)


def dealt_set(owner: Seat, character: str) -> "Content":
    """A set that came with the deal, in the place of an ask."""
    tile: Stack = (WATER, card(1, 1, 52, 70, DEEP)) + laid_set(character, 2, 3)
    return tile + badge(owner, 16, 55) + (pip("star", 41, 55),)


def asking(character: str | None, prompting: bool = False) -> "Content":
    """One's own turn, in 54 by 72: which character, and then whom?"""
    tile: Stack = (WATER, card(1, 1, 52, 70, SUN))
    if character:
        return tile + face(character, 8, 3) + (icon("person", 18, 55), pip("question", 42, 55))
    tile += (card(8, 3, 38, 36, PAPER), icon("question", 27, 21))
    return tile + (icon("clock" if prompting else "finger", 27, 55),)


def pager(page: int, pages: int, goes_back: bool) -> "Content":
    """Beside the up and down buttons, in 16 by 72."""
    if pages == 1 and not goes_back:
        return WATER
    tile: Stack = (WATER, pip("back" if goes_back and not page else "up", 8, 9))
    tile += (pip("back" if goes_back and page == pages - 1 else "down", 8, 62),)
    for n in range(pages if pages > 1 else 0):
        tile += (card(5, 37 - 4 * pages + 8 * n, 6, 6, SUN if n == page else SHALLOW),)
    return tile


def hand_column(character: str, copies: int) -> "tuple[Layers, int]":
    return (picture(character, 20, 18),), copies


def seat_column(seat: Seat) -> "tuple[Layers, int]":
    return badge(seat, 20, 18), 0


def columns(
    mask: int, shown: "list[tuple[Layers, int]]", live: bool, pointed: int, caps: tuple[str, ...]
) -> "Tiles":
    """Lit if they are `live`, that is, can be pressed. `pointed` is a mask of columns."""
    for colour, rect in enumerate(COLUMNS):
        if colour >= len(shown):
            yield mask, rect, (WATER, card(1, 0, 38, 60, DEEP))
            continue
        layers, copies = shown[colour]
        if not live:
            tile: Stack = (WATER, card(1, 0, 38, 60, SHALLOW)) + layers
            for copy in range(copies):
                tile += (picture("card-mark", 25 - 5 * copies + 10 * copy, 46),)
        else:
            back = SUN if pointed >> colour & 1 else TINTS[colour]
            tile = (WATER, card(1, 0, 38, 60, back), card(1, 0, 38, 36, PAPER)) + layers
            tile += tuple([box(3, 50 - 6 * copy, 4, 4, INK) for copy in range(copies)])
            tile += button_mark(colour, 22 if caps else 20, 46, caps)
            if back == SUN and not caps:
                tile += (pip("finger", 33, 48),)
        yield mask, rect, tile
