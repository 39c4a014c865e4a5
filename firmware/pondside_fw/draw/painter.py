"""Sends a page's tiles to the screens, a little at a time, skipping what is already there.

A page yields tiles, the most urgent first: (mask of screens, rectangle, content). Together they
cover each screen exactly once, so the pixels depend on the state alone. A fourth item is a number,
its tag: the painter remembers when it appeared, so that a press can mean what the player saw.

In place of a content, a tile may hold a recipe: a pure function and its arguments, in a tuple.
It is much quicker to check, and is only called when it differs from what is on the screen.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pondside_fw.draw.compose import Composer
    from pondside_fw.draw.tiles import Content
    from pondside_fw.draw.typed import Screens

    Rect = tuple[int, int, int, int]
    Recipe = tuple[object, ...]
    Tile = tuple[int, Rect, Content | Recipe] | tuple[int, Rect, Content | Recipe, int]
    Tiles = Iterator[Tile]

SCREENS = 7
POND = 6
POND_MASK = 1 << POND
ALL_PADS = POND_MASK - 1
EVERYWHERE = ALL_PADS | POND_MASK

# A page yields this when what a race needs is out: the best moment to collect garbage.
BREATHER = (0, (0, 0, 0, 0), 0)

# A step ends once it has done this much, in about microseconds, because a press may be waiting.
_STEP_COST = 3600
_CHECK_COST = 400
_COMPOSE_COST = 1500


def content_of(tile: "Tile") -> "Content":
    content = tile[2]
    if type(content) is tuple and callable(content[0]):
        content = content[0](*content[1:])
    return content  # type: ignore[return-value]  # what is not a recipe is a content


class Painter:
    def __init__(self, screens: "Screens", composer: "Composer", now: "Callable[[], int]") -> None:
        self._screens = screens
        self.composer = composer
        self._now = now
        # Both go by a screen's bit.
        self._shown: dict[int, dict[Rect, object]] = {1 << n: {} for n in range(SCREENS)}
        self._tags: dict[int, dict[Rect, tuple[int, int | None, int | None]]] = {
            bit: {} for bit in self._shown
        }
        self._tiles: Tiles | None = None
        # Its mask, the tile, its content and the next row.
        self._unfinished: tuple[int, Tile, Content, int] | None = None
        self._last: tuple[Content, int, int, memoryview] | None = None
        self._live = self._head_start = 0
        self.breather = False  # the last step stopped at a BREATHER

    def start(self, tiles: "Tiles", live: int) -> None:
        """Begins a new pass over the screens in `live`, in place of any that is under way."""
        self._tiles = tiles
        self._live = live
        self._head_start = _STEP_COST  # its first tiles are what a press has just asked for

    def stop(self) -> None:
        """Drops the pass that is under way, because its page has changed beneath it."""
        self._tiles = None

    def idle(self) -> bool:
        return self._tiles is None and not self._unfinished

    def forget(self, mask: int) -> None:
        """These screens no longer show what was sent to them."""
        if self._unfinished:
            mask |= self._unfinished[0]
            self._unfinished = None
        for bit, shown in self._shown.items():
            if mask & bit:
                shown.clear()

    def tag_at(self, screen: int, rect: "Rect", t: int) -> "int | None":
        """The tag that this rectangle showed at time `t`, which is only a moment ago."""
        since, tag, before = self._tags[1 << screen].get(rect, (0, None, None))
        return tag if t > since else before

    def step(self) -> bool:
        """Sends a few small tiles, or one band of a large one. Returns whether there is more."""
        self.breather = False
        if self._unfinished:
            self._send(*self._unfinished)
            return True
        if self._tiles is None:
            return False
        cost = -self._head_start
        self._head_start = 0
        for tile in self._tiles:
            if tile is BREATHER:
                self.breather = True
                return True
            stale = self._stale(tile[0] & self._live, tile[1], tile[2])
            cost += self._send(stale, tile, content_of(tile), 0) if stale else _CHECK_COST
            if cost >= _STEP_COST or self._unfinished:
                return True
        self._tiles = self._last = None
        return False

    def _stale(self, mask: int, rect: "Rect", content: object) -> int:
        """Which of the screens lack this content. From now on they count as having it."""
        if type(content) is tuple and type(content[0]) is int:
            # Layers would fill a sixth of the chip's free heap, so only their checksum is kept.
            content = ~(crc32(repr(content).encode()) & 0x1FFFFFFF)
        stale = 0
        while mask:
            bit = mask & -mask
            mask ^= bit
            shown = self._shown[bit]
            before = shown.get(rect)
            if before != content:
                if before is None:
                    _evict(shown, rect)
                shown[rect] = content
                stale |= bit
        return stale

    def _send(self, mask: int, tile: "Tile", content: "Content", top: int) -> int:
        """Sends the band that starts at row `top`, and returns the cost."""
        x, y, w, h = tile[1]
        screens = self._screens
        last = self._last
        if last and last[0] == content and last[1] == w and last[2] == h:
            rows, pixels = h, last[3]
            cost = _CHECK_COST if mask == POND_MASK else len(pixels)  # the pond has its own bus
        else:
            rows = min(h - top, screens.TILE_BYTES // (2 * w))
            pixels = self.composer.render(content, w, h, top, rows, screens.scratch())
            self._last = (content, w, h, pixels) if rows == h else None
            cost = len(pixels) + (_COMPOSE_COST if type(content) is tuple else _CHECK_COST)
        screens.send(mask, x, y + top, w, rows, pixels)
        top += rows
        self._unfinished = (mask, tile, content, top) if top < h else None
        if top == h and len(tile) > 3:
            self._tag(mask, tile[1], tile[3])
        return cost

    def _tag(self, mask: int, rect: "Rect", tag: int) -> None:
        while mask:
            tags = self._tags[mask & -mask]
            mask &= mask - 1
            old = tags.get(rect)
            tags[rect] = (self._now(), tag, old[1] if old else None)


def _evict(shown: "dict[Rect, object]", rect: "Rect") -> None:
    x, y, w, h = rect
    for other in list(shown):
        left, top, width, height = other
        if left < x + w and x < left + width and top < y + h and y < top + height:
            del shown[other]
