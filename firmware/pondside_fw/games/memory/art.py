"""Memory's cover. The host draws it; this file never goes onto a board."""

from pondside.art.pen import Pen
from pondside.art.scenery import playing_card
from pondside.art.signs import star


def cover(pen: Pen) -> None:
    for place in range(6):
        face = star if place in (1, 3) else None
        playing_card(pen, 22 + 44 * (place % 3), 24 + 52 * (place // 3), 46, 0, face)
