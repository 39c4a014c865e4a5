"""Icons that are alive or on the move: people, hands and creatures."""

from pondside.art import colours as c
from pondside.art.pen import Drawing, Pen
from pondside.art.shapes import oval, pair, polar, rect, symmetric

_SHOULDERS = "M12 97 C12 52 88 52 88 97"


def robot(pen: Pen) -> None:
    pen.stick(c.SILVER, 5, "M50 12 L50 30")
    pen.solid(c.RED, oval(50, 10, 8), *pair(rect(1, 47, 14, 73, 4)))
    pen.solid(c.SILVER, rect(12, 28, 88, 93, 12))
    pen.patch(c.INK, *pair(oval(34, 52, 10)), rect(31, 72, 69, 82, 3))
    if not pen.tiny:
        pen.patch(c.SKY, *pair(oval(34, 52, 5)))
        pen.stroke(c.SILVER, 3, *pair("M44 72 L44 82"))


def person(pen: Pen) -> None:
    pen.solid(c.GOOD, _SHOULDERS)
    pen.solid(c.SAND, oval(50, 35, 30))
    pen.patch(c.COCOA, "M20 35 C18 -5 82 -5 80 35 Q68 28 62 18 Q44 30 20 35")
    pen.eyes(12, 39, 4.2)
    if not pen.tiny:
        pen.line("M41 51 Q50 58 59 51")


def guest(pen: Pen) -> None:
    pen.solid(c.SILVER, _SHOULDERS)
    pen.solid(c.WHITE, oval(50, 35, 30))
    pen.eyes(12, 31, 4.5)
    pen.line("M37 45 Q50 57 63 45")


def snail(pen: Pen) -> None:
    pen.stick(c.LIME, 3, "M82 44 L77 22", "M90 44 L95 22")
    pen.solid(c.LIME, "M1 90 Q14 72 70 72 C68 30 100 30 98 54 Q98 90 74 90")
    pen.solid(c.ORANGE, oval(39, 48, 31))
    turns = 16 if pen.tiny else 24
    spiral = [polar(40, 49, 2 + 24 * n / turns, 25 * (n - turns) + 80) for n in range(turns + 1)]
    pen.stroke(c.COCOA, 4.5, spiral)
    pen.eye(87, 52, 3.6)


def hare(pen: Pen) -> None:
    """In mid leap."""
    pen.solid(c.WHITE, oval(13, 48, 9))
    ears = (oval(60, 22, 7, 20, -48), oval(73, 19, 7, 19, -18))
    legs = (oval(20, 78, 21, 7, -38), oval(76, 74, 19, 6, 35))
    pen.solid(c.SAND, *ears, *legs, oval(45, 59, 30, 17, -8), oval(81, 45, 17, 14, 15))
    pen.patch(c.PINK, oval(73, 19, 3, 12, -18), oval(96, 49, 3.5))
    pen.eye(84, 42, 3.8)


def _right_hand(pen: Pen) -> None:
    """The back of a right hand, as its owner sees it on the table."""
    fingers = ("M45 56 L44 16", "M59 56 L59 9", "M73 56 L74 15", "M85 62 L88 30", "M48 80 L10 62")
    pen.stick(c.PEACH, 12, *fingers)
    palm = "M39 52 L91 52 C92 80 82 97 64 97 C46 97 38 84 39 52"
    pen.solid(c.PEACH, palm)
    pen.stroke(c.PEACH, 12, *fingers)


def hand_left(pen: Pen) -> None:
    with pen.at(50, 50, 100, flip=True):
        _right_hand(pen)


def finger(pen: Pen) -> None:
    """A finger that presses a button."""
    pen.solid(c.WHITE, oval(39, 20, 29, 19))
    hand = (
        "M30 25 C30 13 48 13 48 25 L48 49 Q58 43 62 53 Q72 48 76 58 Q88 55 88 68"
        " Q88 88 78 98 L40 98 L12 68 Q14 54 30 68"
    )
    pen.solid(c.PEACH, hand)
    if not pen.tiny:
        pen.line("M48 50 L48 62", "M62 54 L62 64", "M76 59 L76 67")


def eye(pen: Pen) -> None:
    pen.solid(c.WHITE, symmetric("M50 19 Q20 19 1 50 Q20 81 50 81"))
    pen.patch(c.SHALLOW, oval(50, 50, 25))
    pen.eye(50, 50, 13)


def little(pen: Pen) -> None:
    """A chick."""
    pen.solid(c.RUST, "M78 24 L99 34 L78 45")
    pen.solid(c.SUN, oval(58, 31, 27), oval(48, 69, 37, 29), "M24 50 L2 40 L12 74")
    pen.eye(65, 27, 7 if pen.tiny else 5)
    if not pen.tiny:
        pen.patch(c.ORANGE, "M28 62 Q48 56 60 66 Q52 88 36 80 Q29 74 28 62")


def motion(pen: Pen) -> None:
    """A ball in a hurry."""
    pen.stick(c.SKY, 8, "M14 26 L38 26", "M5 50 L28 50", "M14 74 L38 74")
    pen.solid(c.ORANGE, oval(68, 50, 30))
    pen.patch(c.WHITE, oval(74, 39, 7))


def pass_on(pen: Pen) -> None:
    """The pad, on its way to the next player."""
    pen.solid(c.CREAM, rect(2, 14, 54, 86, 9))
    pen.patch(c.SHALLOW, rect(10, 22, 46, 56))
    pen.patch(c.RED, oval(19, 71, 6), oval(37, 71, 6))
    pen.solid(c.GOOD, "M48 39 L72 39 L72 22 L99 50 L72 78 L72 61 L48 61")


FIGURES: dict[str, Drawing] = {
    drawing.__name__.replace("_", "-"): drawing
    for drawing in (robot, person, guest, snail, hare, hand_left, finger, eye, little, motion)
} | {"pass": pass_on}
