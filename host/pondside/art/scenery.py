"""The games' covers, the card backs, the logo and the pond's decorations."""

from functools import partial

from pondside.art import colours as c
from pondside.art import fish, games, signs
from pondside.art.pen import Drawing, Pen
from pondside.art.shapes import oval, rect, star, symmetric, turned
from pondside_fw.rules import registry

# A castle, since a crown could be taken for the king or the queen.
_CASTLE = symmetric(
    "M50 2 L38 36 L38 52 L30 52 L30 44 L34 44 L18 18 L2 44 L6 44 L6 90 L41 90 L41 76 Q42 67 50 67"
)
_BACK = c.blend(c.PURPLE, c.LILAC, 0.25)


def playing_card(
    pen: Pen, x: float, y: float, size: float, turn: float, face: Drawing | None
) -> None:
    """With no face, its back."""
    with pen.at(x, y, size, turn=turn):
        pen.solid(c.WHITE if face else _BACK, rect(10, 0, 90, 100, 11))
        with pen.at(50, 50, 68, fine=True):
            if face:
                face(pen)
            else:
                back_emblem(pen)


def cover(game: str, pen: Pen) -> None:
    """A game's own cover, or else a plain one. It is 133 units wide."""
    if not games.draw_cover(game, pen):
        playing_card(pen, 66, 50, 80, -8, signs.star)


COVERS: dict[str, Drawing] = {game: partial(cover, game) for game in registry.GAMES}


def back_emblem(pen: Pen) -> None:
    pen.patch(c.SUN, _CASTLE)


def card_back(pen: Pen) -> None:
    pen.use_pixels()
    pen.solid(_BACK, rect(1, 1, 34.8, 18.8, 3))
    with pen.at(18, 10, 15.6):
        back_emblem(pen)


def card_mark(pen: Pen) -> None:
    """A card so small that a row of them can count a hand."""
    pen.use_pixels()
    pen.patch(c.WHITE, rect(0, 0, 7.9, 11.9, 1.5))
    pen.patch(_BACK, rect(1, 1, 6.9, 10.9, 0.5))
    pen.patch(c.SUN, star(4, 6, 3, 1.6, 4))


def castle(pen: Pen) -> None:
    pen.use_pixels()
    towers = (rect(x, 1, x + 1.9, 7.9) for x in (0, 7))
    walls = (rect(0, 4, 2.9, 7.9), rect(3, 4, 5.9, 5.9), rect(6, 4, 8.9, 7.9))
    pen.patch(c.WHITE, *towers, *walls, "M4.5 0 L6.5 4 L2.5 4")


def weed(pen: Pen, flip: bool) -> None:
    with pen.at(30, 50, 100, flip):
        pen.solid(
            c.GREEN, "M44 100 C30 70 58 56 44 30 Q38 14 48 1 C48 22 68 36 60 62 Q52 82 56 100"
        )
        pen.solid(c.GOOD, "M34 100 C20 84 34 66 23 42 C46 56 36 78 46 100")
        pen.solid(c.LIME, "M52 100 C52 80 70 76 76 54 C82 78 66 86 64 100")


def bubbles(pen: Pen) -> None:
    for x, y, radius in ((22, 84, 9), (46, 57, 13), (25, 20, 18)):
        pen.solid(c.SHALLOW, oval(x, y, radius))
        pen.patch(c.WHITE, oval(x - radius * 0.35, y - radius * 0.35, radius * 0.28))


def confetti(pen: Pen) -> None:
    pen.solid(c.SUN, star(24, 22, 17, 8), star(80, 80, 12, 6))
    pen.solid(c.PINK, turned(rect(64, 8, 86, 17), 35, 75, 12), oval(12, 60, 5))
    pen.solid(c.GOOD, turned(rect(22, 80, 44, 89), -30, 33, 84), oval(90, 42, 5))
    pen.stick(c.ORANGE, 5, "M42 60 Q42 46 54 50 Q66 54 66 38")


def logo(pen: Pen) -> None:
    pen.use_pixels()
    wave = " ".join(f"Q{x + 4} {34 + 5 * (x // 8 % 2)} {x + 8} 36.5" for x in range(8, 112, 8))
    pen.stick(c.SKY, 1.6, f"M8 36.5 {wave}")
    pen.text("Pondside", 60, 31, 27, c.WHITE)
    with pen.at(37, 7, 15, turn=-8, fine=True):
        fish.fish(pen, fish.ORANGE)
    pen.solid(c.SKY, oval(49, 4.5, 1.5))
