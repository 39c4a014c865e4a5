"""A page is what all the screens show at one time, and what the buttons do meanwhile."""

from pondside_fw.draw.tiles import WATER, picture
from pondside_fw.kit import parts
from pondside_fw.table.seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pondside_fw.draw.painter import Tiles
    from pondside_fw.draw.tiles import Content
    from pondside_fw.kit.typed import Shell
    from pondside_fw.table.typed import (
        Event,
    )

    # What a colour button does: a sprite, and the key of its words. None if it does nothing.
    Choices = Sequence[tuple[str, str] | None]


class Page:
    REDRAWS_ON_PRESS = True

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.party = shell.party
        self.opened_at = self.pressed_at = shell.now
        self.art: str | None = None  # the game whose pictures it needs

    def press(self, pad: int, button: int, t: int) -> None:
        """A pad's button, latched at time `t`."""

    def hub(self) -> None:
        """The hub button, or what stands in for it."""

    def hub_held(self) -> None:
        """The same, held for two seconds."""

    def hear(self, event: "Event") -> None:
        """A public event: the place to pick a sound or start an animation."""

    def tick(self, now: int) -> int | None:
        """Called before each redraw. Returns when the page will next change by itself."""
        return None

    def work(self) -> bool:
        """Does one short piece of a long job, when the device is idle. Returns whether it did."""
        return False

    def close(self) -> None:
        """Another page is taking its place."""

    def tiles(self) -> "Tiles":
        raise NotImplementedError

    def say(self, key: str, **values: object) -> str:
        return self.shell.words.say(key, **values)

    def left_handed(self, pad: int) -> bool:
        return bool(self.party.settings.get("left_handed")[pad])

    def keys(self, mask: int, choices: "Choices") -> "Tiles":
        for colour, choice in enumerate(choices):
            layers = (picture(choice[0], 20, 17),) if choice else ()
            yield mask, parts.KEYS[colour], parts.key(colour, layers, self.shell.caps)

    def places(
        self, mask: int, seats: list[Seat], content: "Callable[[int, Seat], Content]"
    ) -> "Tiles":
        """The pond's six places: `content` for each seat, and scenery where nobody sits."""
        taken = 0
        for index, seat in enumerate(seats):
            taken |= 1 << seat.pad
            yield mask, parts.PLACES[seat.pad], content(index, seat)
        for pad, rect in enumerate(parts.PLACES):
            if not taken >> pad & 1:
                scenery = "bubbles" if pad < 3 else "weed-left" if pad & 1 else "weed-right"
                yield mask, rect, (WATER, picture(scenery, 26, 24))


def soonest(*times: int | None) -> int | None:
    known = [time for time in times if time is not None]
    return min(known) if known else None
