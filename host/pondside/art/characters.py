"""The thirteen characters of Go Fish, Snap and Memory.

Each has an outline that no other comes near: a child can name it from its shadow.
"""

from pondside.art import colours as c
from pondside.art.pen import Drawing, Pen
from pondside.art.shapes import oval, pair, rect, scallop, star, symmetric

TAN = (226, 160, 110)
UMBER = (196, 132, 88)


def _face(pen: Pen, x: float, y: float, radius: float, skin: c.Colour = c.PEACH) -> None:
    pen.solid(skin, oval(x, y, radius))
    pen.eyes(radius * 0.42, y, max(2.6, radius * 0.15), x)
    mouth, side = y + radius * 0.45, radius * 0.3
    pen.line(f"M{x - side} {mouth} Q{x} {mouth + side} {x + side} {mouth}")


def king(pen: Pen) -> None:
    """A huge crown, and a sceptre as tall as himself."""
    pen.stick(c.ORANGE, 4, "M82 96 L90 24")
    pen.solid(c.SUN, oval(91, 16, 8.5))
    pen.patch(c.RED, oval(91, 16, 4))
    pen.stick(c.RED, 9, "M56 90 L80 76")
    pen.solid(c.PEACH, oval(84, 74, 6))
    with pen.at(37, 50, 100):
        _crowned_head(pen)


def _crowned_head(pen: Pen) -> None:
    pen.solid(c.RED, symmetric("M50 68 C28 68 18 80 16 99 L50 99"))
    pen.solid(c.WHITE, symmetric("M50 68 Q32 68 24 77 Q32 93 50 93"))
    pen.solid(c.BROWN, symmetric("M50 34 L26 34 C20 70 34 86 50 88"))
    pen.patch(c.PEACH, symmetric("M50 34 L31 34 L31 54 Q34 64 50 60"))
    pen.eyes(10, 47, 3.4)
    pen.patch(c.PINK, oval(50, 56, 5, 4.5))
    pen.patch(c.WHITE, "M40 66 L60 66 Q50 80 40 66")
    pen.solid(c.SUN, symmetric("M50 3 L37 19 L17 7 L26 35 L50 35"))
    pen.solid(c.SUN, oval(50, 5, 4), *pair(oval(17, 8, 4)))
    pen.patch(c.RED, oval(50, 26, 5))
    pen.patch(c.BLUE, *pair(oval(34, 28, 3)))


def queen(pen: Pen) -> None:
    """A bell of a gown, with a small crown."""
    gown = symmetric("M50 44 L42 46 L43 61 C20 62 10 78 8 94 Q28 101 50 99")
    pen.solid(c.ROSE, gown)
    with pen.inside(gown):
        pen.patch(c.lighter(c.PINK), "M50 58 L30 102 L70 102")
    pen.solid(c.COCOA, oval(50, 32, 21, 19))
    pen.solid(c.PINK, *pair(oval(37, 57, 6)))
    _face(pen, 50, 36, 16.5, TAN)
    pen.solid(c.SUN, symmetric("M50 1 L45 10 L37 3 L40 18 L50 18"))
    pen.patch(c.RED, symmetric("M50 76 C44 68 36 78 50 89"))


def knight(pen: Pen) -> None:
    """A helmet and plume, between a raised sword and a shield."""
    pen.solid(c.WHITE, "M9 1 L14 10 L14 58 L4 58 L4 10")
    pen.stick(c.SILVER, 7, "M9 70 L36 70")
    pen.stick(c.SUN, 4, "M1 60 L18 60", "M9 60 L9 76")
    pen.solid(c.RED, "M52 20 C48 0 76 -4 86 16 C76 12 68 14 62 24")
    pen.solid(c.GREY, "M36 56 L68 56 L68 99 L56 99 L52 86 L48 99 L34 99")
    pen.solid(c.SILVER, "M32 58 L32 36 C32 12 72 12 72 36 L72 58 Q52 64 32 58")
    pen.patch(c.INK, rect(36, 33, 68, 45, 5))
    pen.patch(c.WHITE, oval(45, 39, 3.2), oval(59, 39, 3.2))
    if pen.detailed:
        pen.line("M45 50 L45 55", "M52 50 L52 56", "M59 50 L59 55")
    pen.solid(c.BLUE, "M62 58 Q80 52 98 58 C98 78 92 88 80 95 C68 88 62 78 62 58")
    pen.patch(c.SUN, star(80, 72, 12, 5.5))


def dragon(pen: Pen) -> None:
    """Side on, with a long snout, a bat's wing and an arrow of a tail."""
    hide = (232, 80, 64)
    pen.solid(c.ORANGE, "M50 62 Q52 28 72 10 Q84 24 99 30 Q88 36 90 48 Q78 46 74 58 Q62 54 50 62")
    pen.line("M72 12 L74 54", "M72 12 L88 45")
    pen.solid(c.CREAM, "M32 14 L46 1 L43 20")
    pen.solid(
        hide,
        "M2 28 Q2 20 14 20 Q20 10 32 11 C50 14 44 40 52 54 C70 58 72 80 86 78 L88 72 L83 70 L97 60"
        " L99 77 L95 75 C92 92 76 92 66 90 L66 99 L50 99 L52 92 L40 92 L38 99 L22 99 L28 88"
        " C16 74 24 56 26 42 Q2 44 2 28",
    )
    pen.patch(c.SUN, "M28 48 C22 66 22 84 38 90 C50 84 38 66 34 48")
    pen.patch(c.WHITE, oval(29, 23, 6.5))
    pen.eye(27.5, 23, 3.6)
    pen.patch(c.INK, oval(9, 26, 1.8))
    pen.line("M7 35 Q18 39 26 33")


def wizard(pen: Pen) -> None:
    """A tall hat with a wide brim, over a pointed beard: a diamond."""
    pen.solid(c.WHITE, symmetric("M50 42 L29 42 C20 76 42 86 50 100"))
    pen.patch(c.PEACH, symmetric("M50 42 L33 42 L33 58 Q36 67 50 63"))
    pen.eyes(9, 54, 3.2)
    pen.patch(c.PINK, oval(50, 62, 5))
    pen.line("M45 73 Q50 77 55 73")
    hat = "M30 37 Q42 20 47 8 Q54 -4 70 5 Q58 8 60 17 L70 37"
    pen.solid((72, 84, 208), hat, oval(50, 39, 43, 6))
    pen.patch(c.SUN, star(51, 27, 11, 5))


def jester(pen: Pen) -> None:
    """A cap of two drooping horns with bells: a letter T."""
    left, right = pair("M50 45 C46 4 8 -6 6 34 C16 22 28 28 30 50")
    pen.solid(c.SUN, symmetric("M50 70 L36 72 L24 90 L40 86 L50 100"))
    pen.patch(c.RED, "M50 76 L42 86 L50 97 L58 86")
    _face(pen, 50, 59, 20)
    pen.solid(c.PURPLE, left)
    pen.solid(c.GOOD, right)
    pen.stick(c.SUN, 5, "M30 48 Q50 38 70 48")
    pen.solid(c.SUN, *pair(oval(7, 40, 6.5)))
    pen.patch(c.RED, oval(50, 63, 4))


def baker(pen: Pen) -> None:
    """A cloud of a hat, and a cake held out to one side."""
    pen.stick(c.WHITE, 8, "M44 80 Q70 92 80 76")
    pen.solid(c.WHITE, "M12 99 C10 66 58 66 56 99")
    _face(pen, 34, 54, 18, TAN)
    pen.solid(c.RED, "M23 72 L45 72 L34 84")
    pen.solid(c.WHITE, oval(14, 20, 13), oval(34, 14, 14), oval(54, 20, 13), rect(18, 20, 50, 42))
    pen.stroke(c.SILVER, 2.5, "M20 35 L48 35")
    pen.patch(c.COCOA, oval(28, 62, 6.5, 3, -15), oval(40, 62, 6.5, 3, 15))
    pen.solid(c.BROWN, rect(69, 54, 95, 71, 2))
    pen.solid(c.PINK, "M68 60 C66 44 98 44 96 60 Q91 65 87 60 Q82 65 77 60 Q73 65 68 60")
    pen.solid(c.RED, oval(82, 44, 4))
    pen.stick(c.SILVER, 2.5, "M65 73 L99 73")


def archer(pen: Pen) -> None:
    """Legs apart, drawing a bow as tall as herself."""
    pen.stroke(c.SLATE, 1.5, "M66 5 L50 54 L66 97")
    pen.stick(c.BROWN, 4, "M66 4 C92 24 92 78 66 97")
    pen.stick(c.COCOA, 7, "M24 76 L14 96 L8 96", "M34 76 L42 96 L47 96")
    pen.solid(c.GREEN, "M20 48 L38 48 L43 80 L15 80")
    pen.patch(c.SUN, rect(17, 67, 41, 71))
    pen.stick(c.GOOD, 6, "M22 54 L4 58 L20 64", "M36 54 L56 55")
    pen.stick(c.SAND, 2, "M50 54 L90 52")
    pen.solid(c.SILVER, "M89 45 L100 52 L89 59")
    _face(pen, 29, 36, 16, UMBER)
    pen.solid(c.RED, "M20 18 Q6 14 5 1 Q20 3 24 16")
    pen.solid(c.GREEN, "M10 30 Q16 14 27 9 Q38 16 52 28 Q30 24 10 30")


def fairy(pen: Pen) -> None:
    """A butterfly's four wings."""
    upper = pair("M46 50 C34 6 0 -8 0 16 C0 34 22 46 46 50")
    pen.solid(c.SKY, *upper, *pair("M46 56 C24 56 2 62 5 74 C12 84 36 70 46 56"))
    pen.patch(c.WHITE, *pair(oval(14, 19, 6, 10, -35)), *pair(oval(17, 69, 3.5, 6, 65)))
    pen.stick(TAN, 4, *pair("M45 76 L44 96"))
    pen.solid(c.LILAC, symmetric("M50 50 L44 52 L35 78 L43 75 L50 82"))
    pen.solid(c.ROSE, oval(50, 35, 19, 18), oval(50, 15, 6))
    _face(pen, 50, 40, 15, TAN)
    pen.patch(c.SUN, star(50, 65, 7, 3))


def frog(pen: Pen) -> None:
    """Low and wide, with eyes on top."""
    skin = (104, 196, 72)
    pen.solid(c.darker(skin, 0.15), *pair(oval(16, 76, 12, 17, -25)), *pair(oval(14, 94, 14, 5)))
    pen.solid(skin, oval(50, 76, 27, 21), oval(50, 56, 37, 19), *pair(oval(30, 38, 12)))
    pen.patch(c.lighter(c.SUN, 0.55), oval(50, 83, 16, 13))
    pen.patch(c.WHITE, *pair(oval(30, 38, 8.5)))
    pen.eyes(19, 38, 4.6)
    pen.patch(c.PINK, *pair(oval(22, 58, 5, 3.5)))
    pen.line("M29 56 Q50 72 71 56", *pair("M32 78 L35 96"))


def owl(pen: Pen) -> None:
    """An upright egg with two tufts."""
    body = symmetric("M50 15 Q38 15 32 17 L19 2 Q16 18 21 28 C8 60 20 94 50 94")
    pen.solid(c.ORANGE, *pair(oval(39, 95, 7, 4.5)))
    pen.solid(c.BROWN, body)
    with pen.inside(body):
        pen.patch(c.CREAM, oval(50, 74, 19, 22))
        pen.patch(c.COCOA, *pair(oval(18, 68, 12, 22, -10)))
    pen.patch(c.CREAM, *pair(oval(36, 37, 15)))
    pen.patch(c.SUN, *pair(oval(36, 37, 10.5)))
    pen.eyes(14, 37, 6)
    pen.solid(c.ORANGE, "M45 47 L55 47 L50 57")
    pen.stroke(c.BROWN, 2, *pair("M39 68 L43 72 L47 68"), "M46 79 L50 83 L54 79")


def unicorn(pen: Pen) -> None:
    """A horse's head, with the horn pointing up and forward."""
    pen.solid(c.LILAC, scallop(64, 38, 21, 5, 7), scallop(76, 60, 19, 5, 6))
    pen.solid(c.PINK, scallop(83, 82, 17, 5, 6))
    pen.solid(c.SUN, "M32 33 L14 0 L44 26")
    pen.stroke(c.RUST, 2, "M29 24 L35 19", "M23 14 L27 12")
    head = (
        "M50 25 L58 10 Q66 20 62 32 C76 48 80 76 80 99 L40 99 Q48 82 44 66"
        " C34 68 28 78 16 76 C2 72 2 60 9 54 Q24 44 32 31 Q40 24 50 25"
    )
    pen.solid(c.WHITE, head)
    with pen.inside(head):
        pen.patch(c.lighter(c.PINK), oval(10, 67, 15, 18))
    pen.solid(c.SKY, "M38 27 Q50 18 58 32 Q46 38 38 27")
    pen.eye(39, 45, 4.5)
    pen.patch(c.PINK, oval(46, 56, 5, 3.5))
    pen.patch(c.INK, oval(12, 61, 2))
    pen.line("M14 70 Q22 71 26 65")


def troll(pen: Pen) -> None:
    """A shock of hair, ears that stick far out, and two stumpy legs."""
    skin = (120, 184, 168)
    pen.solid(c.PURPLE, "M34 32 Q30 18 38 9 L42 16 Q46 2 62 0 Q57 8 59 15 L67 11 Q69 22 66 32")
    pen.solid(skin, *pair("M32 80 L44 80 L43 99 L20 99 Q20 92 31 91"))
    pen.stick(skin, 8, *pair("M34 66 Q16 62 9 78"))
    pen.solid(c.COCOA, symmetric("M50 60 L32 62 L29 85 L37 81 L43 86 L50 81"))
    pen.solid(skin, *pair("M30 34 Q14 34 0 26 Q4 50 28 52"), oval(50, 45, 26, 22))
    pen.patch(c.PINK, *pair("M23 39 L9 35 Q13 45 23 46"))
    pen.eyes(12, 38, 3.8)
    pen.line("M34 55 Q50 65 66 55")
    pen.patch(c.WHITE, *pair("M35 56 L35 48 L42 59"))
    pen.patch(c.darker(skin, 0.3), oval(50, 46, 7, 6))


_FOLK = (king, queen, knight, dragon, wizard, jester, baker, archer, fairy)
CHARACTERS: dict[str, Drawing] = {
    drawing.__name__: drawing for drawing in (*_FOLK, frog, owl, unicorn, troll)
}
