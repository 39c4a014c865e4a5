"""Turns a tile's content into pixels, a band of rows at a time.

A canvas stores little-endian words and a panel wants big-endian ones, so every colour is
swapped on its way in. A blit has no alpha: smooth edges come from a ramp of five palette
entries, mixed here from the ink and the colour known to lie behind it.
"""

from pondside_fw.draw.fonts import Font, glyph_of
from pondside_fw.draw.pack import MAX_HEIGHT, MAX_PALETTE, RAMP_LENGTH, Pack
from pondside_fw.draw.tiles import BOX, CARD, LABEL, PICTURE, RING, rgb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pondside_fw.draw.pack import Assets
    from pondside_fw.draw.tiles import Content, Layer

# framebuf's formats
_RGB565 = 1
_GS4 = 2
_GS8 = 6

CLEAR = 0x1FF8  # pure magenta, swapped; no sprite uses it
_CHUNK_BYTES = 1024
_KEPT_RAMPS = 12
_KEPT_VEILS = 5
# Quarters of ink in a disc and a hoop, 8 pixels across, whose quadrants are the round corners.
_DISC = "0134431014444441344444434444444444444444344444431444444101344310"
_HOOP = "0134431014444441344004434400004444000044344004431444444101344310"


def _swap(colour: int) -> int:
    return (colour & 0xFF) << 8 | colour >> 8


def mix(front: int, back: int, quarters: int) -> int:
    rest = 4 - quarters
    red_blue = (front & 0xF81F) * quarters + (back & 0xF81F) * rest + 0x1002
    green = (front & 0x7E0) * quarters + (back & 0x7E0) * rest + 0x40
    return red_blue >> 2 & 0xF81F | green >> 2 & 0x7E0


def _lightness(first_byte: int) -> int:
    """From 0 to 15, judged by the red and the high bits of green."""
    return ((first_byte >> 3) * 7 + (first_byte & 7) * 62) * 15 // 651


def _faded(colour: int) -> bytes:
    """A veil's shade for each first byte. Under a pale veil, all that is as pale melts into it."""
    own = _lightness(colour >> 8)
    shades = []
    for level in range(16):
        shade = mix(mix(rgb(17 * level, 17 * level, 17 * level), colour, 2), colour, 3)
        shades.append((colour if level >= own > 7 else shade).to_bytes(2, "big"))
    return b"".join([shades[_lightness(byte)] for byte in range(256)])


def _corners(digits: str) -> "list[tuple[memoryview, int, int, int, int]]":
    pixels = memoryview(bytes.fromhex(digits))
    return [(pixels[start:], 4, 4, _GS4, 8) for start in (0, 2, 16, 18)]


def _colour_at(content: "tuple[Any, ...]", below: int, x: int, y: int) -> int:
    """The flat colour that the layers before number `below` leave at a point."""
    while below > 1:
        below -= 1
        layer = content[below]
        if layer[0] <= CARD:
            inset = layer[0]  # a card does not reach its corners
            if (
                inset <= x - layer[1] < layer[3] - inset
                and inset <= y - layer[2] < layer[4] - inset
            ):
                return int(layer[5])
    return int(content[0])


class Composer:
    def __init__(self, assets: "Assets", canvas_factory: "Callable[[Any, int, int], Any]") -> None:
        self._assets = assets
        self._canvas = canvas_factory
        self._packs = [Pack(assets, "common")]
        self._game: str | None = None
        self._fonts: dict[int, Font] = {}
        self._ramps: dict[tuple[int, int], tuple[bytearray, int, int, int]] = {}
        self._chunk = memoryview(bytearray(_CHUNK_BYTES))
        self._palette = memoryview(bytearray(2 * (RAMP_LENGTH + MAX_PALETTE)))
        self._disc = _corners(_DISC)
        self._hoop = _corners(_HOOP)
        self._veils: dict[int, tuple[bytes, int, int, int]] = {}
        # The bands of a tile come one after another, so its text is wrapped only once.
        self._wrapped_content: Content | None = None
        self._wrapped: dict[int, list[tuple[str, int]]] = {}

    def use(self, game: "str | None") -> None:
        """Opens a game's pack beside the common one. A game need not have one."""
        if game == self._game:
            return
        self._game = None
        if len(self._packs) > 1:
            self._packs.pop(0).file.close()
        if game:
            try:
                self._packs.insert(0, Pack(self._assets, game))
            except OSError:
                pass
        self._game = game

    def find(self, name: str) -> "tuple[Any, tuple[int, ...]]":
        """A sprite's file, ready at its palette, and its record (see `art.RECORD`)."""
        for pack in self._packs:
            record = pack.find(name)
            if record:
                return pack.file, record
        raise ValueError("no sprite is called " + name)

    def font(self, line: int) -> Font:
        if line not in self._fonts:
            self._fonts[line] = Font(self._packs[-1], line)
        return self._fonts[line]

    def render(
        self, content: "Content", w: int, h: int, top: int, rows: int, buffer: "Any"
    ) -> memoryview:
        """Rows `top` to `top + rows` of a tile, as big-endian RGB565 at the start of `buffer`."""
        pixels = memoryview(buffer)[: 2 * w * rows]
        if isinstance(content, str):
            self._stream(content, w, h, top, rows, pixels)
        elif isinstance(content, int):
            self._canvas(pixels, w, rows).fill(_swap(content))
        else:
            self._compose(content, w, top, rows, pixels)
        return pixels

    def _stream(self, name: str, w: int, h: int, top: int, rows: int, pixels: memoryview) -> None:
        file, (_, bits, width, height, _, y, _, stored, _, blank) = self.find(name)
        if bits != 16 or width != w or height != h:
            raise ValueError("%s is not an opaque sprite of %dx%d" % (name, w, h))
        y -= top
        if y > 0 or y + stored < rows:
            self._canvas(pixels, w, rows).fill(_swap(blank))
        if y < 0:
            file.seek(-2 * w * y, 1)
        if y + stored > 0:
            file.readinto(pixels[2 * w * max(y, 0) : 2 * w * (y + stored)])

    def _compose(
        self, content: "tuple[Any, ...]", w: int, top: int, rows: int, pixels: memoryview
    ) -> None:
        canvas = self._canvas(pixels, w, rows)
        canvas.fill(_swap(content[0]))
        for number in range(1, len(content)):
            layer = content[number]
            kind = layer[0]
            if kind <= RING:
                _, x, y, width, height, colour = layer
                if y >= top + rows or y + height <= top:
                    continue
                if kind == BOX:
                    canvas.fill_rect(x, y - top, width, height, _swap(colour))
                else:
                    self._rounded(canvas, layer, top, _colour_at(content, number, x, y))
            elif kind == PICTURE:
                if -MAX_HEIGHT // 2 < layer[2] - top < rows + MAX_HEIGHT // 2:
                    self._picture(canvas, content, number, top, rows)
            elif kind == LABEL:
                self._label(canvas, content, number, top, rows)
            else:
                self._veil(pixels, layer[1])

    def _ramp(self, colour: int, behind: int) -> "tuple[bytearray, int, int, int]":
        ramp = self._ramps.get((colour, behind))
        if not ramp:
            if len(self._ramps) == _KEPT_RAMPS:
                self._ramps.clear()
            entries = bytearray(CLEAR.to_bytes(2, "little"))
            for quarters in range(1, RAMP_LENGTH):
                entries.extend(mix(colour, behind, quarters).to_bytes(2, "big"))
            ramp = self._ramps[colour, behind] = (entries, RAMP_LENGTH, 1, _RGB565)
        return ramp

    def _rounded(self, canvas: "Any", layer: "Layer", top: int, behind: int) -> None:
        kind, x, y, w, h, colour = layer
        y -= top
        ink = _swap(colour)
        fill = canvas.fill_rect
        trim = 4 if w >= 8 and h >= 8 else 1
        if kind == CARD:
            fill(x, y + trim, w, h - 2 * trim, ink)
        else:
            fill(x, y + trim, 2, h - 2 * trim, ink)
            fill(x + w - 2, y + trim, 2, h - 2 * trim, ink)
        thick = trim if kind == CARD else 2
        fill(x + trim, y, w - 2 * trim, thick, ink)
        fill(x + trim, y + h - thick, w - 2 * trim, thick, ink)
        if trim == 4:
            ramp = self._ramp(colour, behind)
            corners = self._disc if kind == CARD else self._hoop
            canvas.blit(corners[0], x, y, CLEAR, ramp)
            canvas.blit(corners[1], x + w - 4, y, CLEAR, ramp)
            canvas.blit(corners[2], x, y + h - 4, CLEAR, ramp)
            canvas.blit(corners[3], x + w - 4, y + h - 4, CLEAR, ramp)

    def _picture(
        self, canvas: "Any", content: "tuple[Any, ...]", number: int, top: int, rows: int
    ) -> None:
        _, cx, cy, name = content[number]
        file, (_, bits, width, height, x, y, w, h, colours, edge) = self.find(name)
        x += cx - width // 2
        frame_y = cy - height // 2 - top
        y += frame_y
        end = min(y + h, rows)
        palette = None
        if bits == 16:
            canvas.fill_rect(x, frame_y, width, height, _swap(edge))
        if end <= 0 or y >= rows:
            return
        if bits < 16:
            entries = self._palette
            entries[: 2 * RAMP_LENGTH] = self._ramp(edge, _colour_at(content, number, cx, cy))[0]
            file.readinto(entries[2 * RAMP_LENGTH : 2 * (RAMP_LENGTH + colours)])
            palette = (entries, RAMP_LENGTH + colours, 1, _RGB565)
        form = _RGB565 if bits == 16 else _GS8 if bits == 8 else _GS4
        row_bytes = (w * bits + 7) >> 3
        if y < 0:
            file.seek(-y * row_bytes, 1)
            y = 0
        while y < end:
            count = min(end - y, _CHUNK_BYTES // row_bytes)
            file.readinto(self._chunk[: count * row_bytes])
            canvas.blit((self._chunk, w, count, form), x, y, CLEAR, palette)
            y += count

    def _label(
        self, canvas: "Any", content: "tuple[Any, ...]", number: int, top: int, rows: int
    ) -> None:
        _, cx, cy, text, colour, behind, line, room = content[number]
        font = self.font(line)
        if content is not self._wrapped_content:
            self._wrapped_content = content
            self._wrapped.clear()
        if number not in self._wrapped:
            self._wrapped[number] = font.wrap(text, room)
        lines = self._wrapped[number]
        file = self._packs[-1].file
        y = cy - len(lines) * line // 2 - top
        for letters, width in lines:
            if -line < y < rows:
                ramp = self._ramp(colour, behind)
                x = cx - width // 2
                for letter in letters:
                    glyph = glyph_of(letter)
                    w = font.widths[glyph]
                    if glyph and w:
                        file.seek(font.base + font.starts[glyph])
                        file.readinto(self._chunk[: (w + 1 >> 1) * line])
                        canvas.blit((self._chunk, w, line, _GS4), x, y, CLEAR, ramp)
                    x += w
            y += line

    def _veil(self, pixels: memoryview, colour: int) -> None:
        """One blit in place, in which each pixel's first byte picks its shade."""
        if colour not in self._veils:
            if len(self._veils) == _KEPT_VEILS:
                self._veils.clear()
            self._veils[colour] = (_faded(colour), 256, 1, _RGB565)
        count = len(pixels) // 2
        first_bytes = (pixels, 1, count, _GS8, 2)
        self._canvas(pixels, 1, count).blit(first_bytes, 0, 0, -1, self._veils[colour])
