"""Snap's cover. The host draws it; this file never goes onto a board."""

from pondside.art import colours as c
from pondside.art.characters import dragon
from pondside.art.pen import Pen
from pondside.art.scenery import playing_card
from pondside.art.shapes import star


def cover(pen: Pen) -> None:
    pen.solid(c.SUN, [(66 + (x - 66) * 1.3, y) for x, y in star(66, 50, 50, 35, 12)])
    playing_card(pen, 43, 52, 62, -12, dragon)
    playing_card(pen, 89, 52, 62, 12, dragon)
