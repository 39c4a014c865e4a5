"""Reads a sprite that is a list of steps, as a deck's faces are. See DRAWING in pack.py."""

from pondside_fw.draw.pack import BOX_STEP, PICTURE_STEP
from pondside_fw.draw.tiles import BOX, INK, LABEL, PICTURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.tiles import Layer
    from pondside_fw.draw.typed import File


def read_layers(file: "File", steps: int, left: int, top: int, behind: int) -> "list[Layer]":
    """As in a tile, the background comes first."""
    layers: list[Layer] = [behind]  # type: ignore[list-item]
    for _ in range(steps):
        what, x, y, length = file.read(4)
        rest = file.read(length)
        if what == BOX_STEP:
            layers.append((BOX, left + x, top + y, rest[0], rest[1], INK))
        elif what == PICTURE_STEP:
            layers.append((PICTURE, left + x, top + y, rest.decode()))
        else:
            layers.append((LABEL, left + x, top + y, rest.decode(), INK, behind, what, 255))
    return layers
