"""Big Fish's cast. Each colour is a species of its own, and every fish swims to the right."""

from pondside.art import colours as c
from pondside.art.pen import Pen
from pondside.art.shapes import Shape, arc, oval, path, polar, rect, star

GREEN, BLUE, PURPLE, ORANGE = range(4)
_SIZES = 48

# Every species fills the same box, 100 by 84, so that sizes compare across colours.
_BODIES = (
    "M20 50 C30 30 48 22 64 23 C82 24 96 38 100 52 C94 68 80 77 62 77 C44 77 30 68 20 50",
    "M20 50 C28 30 46 21 66 21 C88 21 100 36 100 52 C100 70 84 79 64 79 C44 79 28 68 20 50",
    "M22 50 C28 28 44 19 60 19 C78 19 90 34 100 52 C90 70 78 81 60 81 C44 81 28 72 22 50",
    "M24 50 C28 30 44 20 63 20 C86 20 100 35 100 51 C100 68 86 80 63 80 C44 80 28 70 24 50",
)
_TAILS = (
    "M30 50 L1 26 Q9 50 1 74",
    "M32 50 Q22 26 0 20 Q3 38 13 50 Q3 62 0 80 Q22 74 32 50",
    "M32 50 L12 26 Q0 24 4 38 Q-4 50 4 62 Q0 76 12 74",
    "M34 50 C22 18 -2 18 1 36 Q3 46 12 50 Q3 54 1 64 C-2 82 22 82 34 50",
)
_FINS = (
    ("M32 38 L31 18 L42 23 L46 9 L56 18 L64 8 L76 28", "M46 70 L44 91 L68 74"),
    ("M44 32 Q46 18 38 8 Q64 8 76 26", "M50 72 Q50 84 44 92 Q62 90 70 76"),
    ("M32 36 Q28 18 22 9 Q56 4 72 24", "M32 64 Q28 82 22 91 Q56 96 72 76"),
    ("M38 32 C32 4 68 2 78 26", "M46 72 C40 98 68 96 70 76"),
)


def _markings(pen: Pen, species: int, pale: c.Colour) -> None:
    if species == GREEN:
        pen.patch(pale, oval(64, 84, 44, 24))
        zigzags = (f"M{x} 20 L{x + 9} 20 L{x + 3} 52" for x in (33, 46, 59))
        pen.patch(c.darker(c.GREEN, 0.4), *zigzags)
    elif species == BLUE:
        pen.patch(pale, oval(66, 84, 46, 27))
        pen.patch(c.WHITE, oval(40, 42, 3.4), oval(51, 33, 4), oval(55, 45, 3.2), oval(64, 30, 3))
    elif species == PURPLE:
        pen.stroke(pale, 6, "M42 20 Q30 50 42 80", "M60 16 Q46 50 60 84")
    else:
        pen.patch(c.lighter(c.SUN), oval(68, 86, 42, 24))
        scales = ((42, 42), (42, 57), (54, 34), (54, 49))
        if not pen.tiny:
            pen.stroke(c.RUST, 2.6, *(arc(x, y, 7, 7, 110, 250) for x, y in scales))


def fish(pen: Pen, species: int, mood: int = 0) -> None:
    colour = c.COLOURS[species]
    fin = (c.LIME, c.blend(c.BLUE, c.WATER, 0.45), c.LILAC, c.RUST)[species]
    body = _BODIES[species]
    pen.solid(fin, _TAILS[species], *_FINS[species])
    pen.solid(colour, body)
    with pen.inside(body):
        if not pen.tiny or species != BLUE:
            _markings(pen, species, c.lighter(c.LIME if species == GREEN else colour, 0.55))
    if pen.tiny:
        pen.patch(c.WHITE, oval(76, 44, 14))
        pen.patch(c.INK, oval(79, 44, 8))
        return
    pen.patch(fin, "M62 57 Q50 54 43 62 Q48 72 56 68 Q61 64 62 57")
    pen.patch(c.INK, oval(77, 42, 12.5))
    pen.patch(c.WHITE, oval(77, 42, 10.5))
    pen.eye(79, (42, 40.5, 43)[mood % 3], 6)
    if mood % 3 == 1:
        pen.patch(c.INK, "M78 59 Q88 62 97 58 Q92 72 84 69 Q79 66 78 59")
        pen.patch(c.ROSE, oval(86, 67, 4, 2.4))
    else:
        pen.line("M79 60 Q86 67 95 61")
    if mood % 3 == 2:
        pen.patch(c.PINK, oval(71, 60, 5, 3.6))


def to_scale(pen: Pen, number: int) -> None:
    """The fish of that card. Only the biggest fills the drawing."""
    with pen.at(50, 50, 34 + 66 * (number - 1) / (_SIZES - 1)):
        fish(pen, (number - 1) % 4, mood=(number - 1) // 4)


def puffer(pen: Pen, colour: c.Colour) -> None:
    """Blown up, bristling and staring straight out, so that nobody takes it for a plain fish."""
    fin = c.darker(colour, 0.2)
    pen.solid(c.lighter(colour, 0.5), star(54, 50, 48, 31, 14 if pen.detailed else 12))
    pen.solid(fin, "M26 52 L6 34 Q-3 52 6 70")
    body = oval(54, 50, 35)
    pen.solid(colour, body)
    with pen.inside(body):
        pen.patch(c.lighter(colour, 0.75), oval(60, 84, 42, 27))
    if pen.detailed:
        for angle in (-150, -120, -90, 55, 90, 125):
            base = [polar(54, 50, 23, angle - 8), polar(54, 50, 23, angle + 8)]
            pen.patch(c.darker(colour, 0.45), [*base, polar(54, 50, 33, angle)])
    pen.patch(fin, "M38 57 Q28 52 24 58 Q26 70 33 67")
    for x, radius in ((76, 9), (51, 11)):
        pen.patch(c.INK, oval(x, 42, radius + 2))
        pen.patch(c.WHITE, oval(x, 42, radius))
        pen.eye(x + 1, 43, radius * 0.52)
    pen.patch(c.ROSE, oval(66, 61, 8, 7))
    pen.patch(c.INK, oval(66.5, 61, 3.8))


def suit_shape(species: int) -> Shape:
    return (
        path("M50 8 L96 90 L4 90"),
        oval(50, 50, 44),
        star(50, 54, 50, 25),
        rect(10, 10, 90, 90, 6),
    )[species]


def suit(pen: Pen, species: int) -> None:
    """The dark rim keeps a pale shape in sight on a pale key, even without colour."""
    pen.solid(c.darker(c.COLOURS[species], 0.5), suit_shape(species))
    with pen.at(50, (53, 50, 51, 50)[species], (76, 86, 80, 84)[species]):
        pen.patch(c.COLOURS[species], suit_shape(species))
