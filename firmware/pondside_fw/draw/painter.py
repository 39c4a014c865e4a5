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

# A step ends after this many tiles, so that timers and tunes keep time. A sent one counts more.
_STEP_TILES = 48
_SENT_TILE = 4
_HALF_SENT = None  # unlike any content
_NEVER_TAGGED = (0, None, None)


def content_of(tile: "Tile") -> "Content":
    content = tile[2]
    if type(content) is tuple and callable(content[0]):
        content = content[0](*content[1:])
    return content  # type: ignore[return-value]  # what is not a recipe is a content


class Painter:
    def __init__(
        self,
        screens: "Screens",
        composer: "Composer",
        now: "Callable[[], int]",
        wanted: "Callable[[], bool]" = bool,
    ) -> None:
        """`wanted` says that a key has moved, which ends a step at once."""
        self._wanted = wanted
        self._screens = screens
        self.composer = composer
        self._now = now
        # Both go by a screen's bit, and then by `_place`.
        self._shown: dict[int, dict[int, object]] = {1 << n: {} for n in range(SCREENS)}
        self._tags: dict[int, dict[int, tuple[int, int | None, int | None]]] = {
            bit: {} for bit in self._shown
        }
        self._tiles: Tiles | None = None
        # Its mask, the tile, its content and the next row.
        self._unfinished: tuple[int, Tile, Content, int] | None = None
        self._last: tuple[Content, int, int, memoryview] | None = None
        self._live = 0
        self.breather = False  # the last step stopped at a BREATHER

    def start(self, tiles: "Tiles", live: int) -> None:
        """Begins a new pass over the screens in `live`, in place of any that is under way."""
        if self._unfinished:  # the new pass will come to it, after what is more urgent
            mask, tile, _, _ = self._unfinished
            self._stale(mask, _place(tile[1]), _HALF_SENT)
            self._unfinished = None
        self._tiles = tiles
        self._live = live

    def rush(self, tiles: "Tiles", live: int) -> None:
        """Sends small tiles unchecked, and notes them only afterwards. A new pass must follow."""
        self.start(tiles, live)
        sent = []
        for tile in tiles:
            if tile[0] & live:
                self._send(tile[0] & live, tile, content_of(tile), 0)
                sent.append(tile)
        for tile in sent:
            self._stale(tile[0] & live, _place(tile[1]), _summary(tile[2]))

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
        since, tag, before = self._tags[1 << screen].get(_place(rect), _NEVER_TAGGED)
        return tag if t > since else before

    def step(self) -> bool:
        """Sends a few small tiles, or one band of a large one. Returns whether there is more."""
        self.breather = False
        if self._unfinished:
            self._send(*self._unfinished)
            return True
        if self._tiles is None:
            return False
        work = 0
        for tile in self._tiles:
            if tile is BREATHER:
                self.breather = True
                return True
            mask = tile[0] & self._live
            stale = mask and self._stale(mask, _place(tile[1]), _summary(tile[2]))
            if stale:
                self._send(stale, tile, content_of(tile), 0)
            work += _SENT_TILE if stale else 1
            if self._unfinished or work >= _STEP_TILES or self._wanted():
                return True
        self._tiles = self._last = None
        return False

    def _stale(self, mask: int, place: int, content: object) -> int:
        """Which of the screens lack this content. From now on they count as having it."""
        stale = mask
        while mask:
            bit = mask & -mask
            mask ^= bit
            shown = self._shown[bit]
            if place not in shown:
                _evict(shown, place)
            elif shown[place] == content:
                stale ^= bit
                continue
            shown[place] = content
        return stale

    def _send(self, mask: int, tile: "Tile", content: "Content", top: int) -> None:
        """Sends the band that starts at row `top`."""
        x, y, w, h = tile[1]
        screens = self._screens
        last = self._last
        if last and last[0] == content and last[1] == w and last[2] == h:
            rows, pixels = h, last[3]
        else:
            rows = min(h - top, screens.TILE_BYTES // (2 * w))
            pixels = self.composer.render(content, w, h, top, rows, screens.scratch())
            self._last = (content, w, h, pixels) if rows == h else None
        screens.send(mask, x, y + top, w, rows, pixels)
        top += rows
        self._unfinished = (mask, tile, content, top) if top < h else None
        if top == h and len(tile) > 3:
            self._tag(mask, _place(tile[1]), tile[3])

    def _tag(self, mask: int, place: int, tag: int) -> None:
        while mask:
            tags = self._tags[mask & -mask]
            mask &= mask - 1
            tags[place] = (self._now(), tag, tags.get(place, _NEVER_TAGGED)[1])


def _place(rect: "Rect") -> int:
    """Its first and last columns and rows as one small number, which takes no memory to keep."""
    x, y, w, h = rect
    return x | x + w - 1 << 8 | y << 16 | y + h - 1 << 23


def _summary(content: object) -> object:
    """Layers would fill a sixth of the chip's free heap, so only their checksum is kept."""
    if type(content) is tuple and type(content[0]) is int:
        return ~(crc32(repr(content).encode()) & 0x1FFFFFFF)
    return content


def _evict(shown: "dict[int, object]", place: int) -> None:
    """Forgets whatever overlaps this place."""
    left, right, top, bottom = place & 255, place >> 8 & 255, place >> 16 & 127, place >> 23
    for other in list(shown):
        beside = other & 255 > right or other >> 8 & 255 < left
        if not (beside or other >> 16 & 127 > bottom or other >> 23 < top):
            del shown[other]
