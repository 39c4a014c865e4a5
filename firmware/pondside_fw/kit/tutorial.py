"""A tutorial is a few hands-on exercises, from `exercises(page, options)` in a game's learn.py."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Tiles

# An exercise's moods. A wrong answer's mood is its button, from 0 up.
ASK = -1
HINT = -2
RIGHT = -3


class Exercise:
    """One thing to do. With no right button, the thing to do is to wait for the hint's time."""

    right: tuple[int, ...] = ()

    def tiles(self, pad: int, mood: int) -> "Tiles":
        """Covers the pad. In the mood HINT a finger points at the answer."""
        raise NotImplementedError
