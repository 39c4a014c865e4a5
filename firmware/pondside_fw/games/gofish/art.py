"""Go Fish's cover. The host draws it; this file never goes onto a board."""

from pondside.art import colours as c
from pondside.art.characters import frog
from pondside.art.pen import Pen
from pondside.art.scenery import playing_card
from pondside.art.shapes import oval


def cover(pen: Pen) -> None:
    """A rod with a card on its hook."""
    pen.solid(c.SKY, "M34 84 Q46 74 58 84 Q70 74 82 84 Q94 74 106 84 Q118 74 130 84 L124 98 L40 98")
    pen.stick(c.WHITE, 1, "M92 5 L92 26")
    pen.stick(c.ORANGE, 7, "M5 90 Q26 10 92 5")
    pen.solid(c.RED, oval(18, 70, 9))
    playing_card(pen, 90, 57, 62, 10, frog)
