"""Under the page, on a panel with glass to spare: which lettered key is which colour."""

from pondside_fw.draw.tiles import COLOURS, INK, MEDIUM, TINTS, card, label, picture
from pondside_fw.table import badges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.compose import Composer
    from pondside_fw.draw.typed import Screens

_BLACK = 0


def draw(screens: "Screens", composer: "Composer", caps: tuple[str, ...]) -> None:
    """Each key lies under its own column of the page."""
    for colour in range(4):
        content = (
            _BLACK,
            card(1, 3, 38, 27, COLOURS[colour]),
            card(3, 5, 34, 23, TINTS[colour]),
            picture("shape-%s-small" % badges.COLOURS[colour], 12, 16),
            label(caps[colour], 27, 16, INK, TINTS[colour], MEDIUM, 16),
        )
        pixels = composer.render(content, 40, 32, 0, 32, screens.scratch())
        screens.send(1, 40 * colour, 128, 40, 32, pixels)
