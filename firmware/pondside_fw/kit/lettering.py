"""Words in the biggest font that fits: on a key, or as a question."""

from pondside_fw.draw.tiles import BIG, LARGE, MEDIUM, SMALL, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.compose import Composer
    from pondside_fw.draw.tiles import Layer


def fitted(
    composer: "Composer", text: str, room: tuple[int, int, int, int], colour: int, behind: int
) -> "Layer":
    """A label in the middle of `room`. A word is broken only if even the small font is too big."""
    x, y, w, h = room
    for line in (LARGE, BIG, MEDIUM, SMALL):
        font = composer.font(line)
        lines = font.wrap(text, w)
        reach = 0 if text.isdigit() else 2 * font.overhang
        if len(lines) * line + reach <= h and max([width for _, width in lines]) <= w:
            break
    else:
        pieces = []
        for letters, _ in lines:
            while len(letters) > 1 and font.measure(letters) > w:
                at = len(letters) - 2
                while at > 1 and font.measure(letters[:at] + "-") > w:
                    at -= 1
                pieces.append(letters[: max(at, 1)] + "-")
                letters = letters[max(at, 1) :]
            pieces.append(letters)
        text = "\n".join(pieces)
    return label(text, x + w // 2, y + h // 2, colour, behind, line, w)
