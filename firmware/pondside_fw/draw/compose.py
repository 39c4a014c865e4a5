"""Turns a tile's content into pixels, a band of rows at a time.

A canvas stores little-endian words and a panel wants big-endian ones, so every colour is
swapped on its way in. A blit has no alpha: smooth edges come from a ramp of five palette
entries, mixed here from the ink and the colour known to lie behind it.
"""

from pondside_fw.draw import pack
from pondside_fw.draw.fonts import MAX_OVERHANG, Font, glyph_of
from pondside_fw.draw.pack import CHUNK_BYTES, MAX_HEIGHT, MAX_PALETTE, RAMP_LENGTH, Pack
from pondside_fw.draw.tiles import BOX, CARD, LABEL, PICTURE, THUMBNAIL, VEIL
from pondside_fw.draw.tiles import mix as mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pondside_fw.draw.pack import Assets
    from pondside_fw.draw.tiles import Content, Label, Layer, Name, Picture, Shape
    from pondside_fw.draw.typed import Bitmap, Canvas, CanvasFactory, File, Strided, Unpack

# framebuf's formats
_RGB565 = 1
_GS4 = 2
_GS2 = 5
_GS8 = 6

CLEAR = 0x1FF8  # pure magenta, swapped; no sprite uses it
_KEPT_RAMPS = 12
_KEPT_VEILS = 5
# Quarters of ink in a disc and a hoop, 8 pixels across, whose quadrants are the round corners.
_DISC = "0134431014444441344444434444444444444444344444431444444101344310"
_HOOP = "0134431014444441344004434400004444000044344004431444444101344310"


def _swap(colour: int) -> int:
    return (colour & 0xFF) << 8 | colour >> 8


def _text(name: "Name") -> str:
    return name if isinstance(name, str) else name.decode()


def _corners(digits: str) -> "list[Strided]":
    pixels = memoryview(bytes.fromhex(digits))
    return [(pixels[start:], 4, 4, _GS4, 8) for start in (0, 2, 16, 18)]


def _coarse(ramp: "Bitmap") -> "Bitmap":
    """A ramp for 2 bits a pixel, which does without the half."""
    return bytes(ramp[0][:4]) + ramp[0][6:], 4, 1, _RGB565


def _colour_at(layers: "Sequence[Layer]", below: int, x: int, y: int) -> int:
    """The flat colour that the layers before number `below` leave at a point."""
    while below > 1:
        below -= 1
        layer = layers[below]
        if layer[0] == BOX or layer[0] == CARD:
            inset = layer[0]  # a card does not reach its corners
            if (
                inset <= x - layer[1] < layer[3] - inset
                and inset <= y - layer[2] < layer[4] - inset
            ):
                return layer[5]
    return layers[0]  # type: ignore[return-value]  # the background


class Composer:
    def __init__(
        self, assets: "Assets", canvas_factory: "CanvasFactory", unpack: "Unpack | None" = None
    ) -> None:
        """`unpack` draws a strip quicker than a canvas does, if all of it is in the band."""
        self.assets = assets
        self._unpack = unpack
        self._canvas = canvas_factory
        self._packs = [Pack(assets, "common")]
        self._game: str | None = None
        self._deck: str | None = None
        self._fonts: dict[int, Font] = {}
        self._ramps: dict[tuple[int, int], Bitmap] = {}
        self._chunk = memoryview(bytearray(CHUNK_BYTES))
        self._glyph_rows = self._chunk[3:]
        self._palette = memoryview(bytearray(2 * (RAMP_LENGTH + MAX_PALETTE)))
        self._disc = _corners(_DISC)
        self._hoop = _corners(_HOOP)
        self._veils: dict[int, tuple[bytes, bytes]] = {}
        # The bands of a tile come one after another, so its text is wrapped only once.
        self._wrapped_layers: Sequence[Layer] = ()
        self._wrapped: dict[int, list[tuple[str, int]]] = {}

    def use(self, game: "str | None", deck: "str | None" = "") -> None:
        """Opens a game's pack and a deck's beside the common one. A game need not have one.

        With no `deck` given, the one that is open stays.
        """
        if deck == "":
            deck = self._deck
        if game == self._game and deck == self._deck:
            return
        self._game = self._deck = None
        while len(self._packs) > 1:
            self._packs.pop(0).file.close()
        if game:
            try:
                self._packs.insert(0, Pack(self.assets, game))
            except OSError:
                pass
        if deck:
            from pondside_fw.draw.decks import open_deck

            self._packs.insert(0, open_deck(self.assets, deck))
        self._game = game
        self._deck = deck

    def find(self, name: "Name") -> "tuple[File, tuple[int, ...]]":
        """A sprite's file, ready at its palette, and its record (see `pack.RECORD`)."""
        for opened in self._packs:
            record = opened.find(name)
            if record:
                return opened.file, record
        raise ValueError("no sprite is called " + _text(name))

    def font(self, line: int) -> Font:
        if line not in self._fonts:
            self._fonts[line] = Font(self._packs[-1], line)
        return self._fonts[line]

    def render(
        self,
        content: "Content",
        w: int,
        h: int,
        top: int,
        rows: int,
        buffer: "bytearray | memoryview",
    ) -> memoryview:
        """Rows `top` to `top + rows` of a tile, as big-endian RGB565 at the start of `buffer`."""
        pixels = memoryview(buffer)[: 2 * w * rows]
        canvas = self._canvas(pixels, w, rows)
        if isinstance(content, tuple):
            canvas.fill(_swap(content[0]))  # type: ignore[arg-type]
            self._compose(canvas, content, top, rows, pixels)  # type: ignore[arg-type]
        elif isinstance(content, int):
            canvas.fill(_swap(content))
        else:
            self._stream(canvas, content, w, h, top, rows, pixels)
        return pixels

    def _stream(
        self,
        canvas: "Canvas",
        name: "Name",
        w: int,
        h: int,
        top: int,
        rows: int,
        pixels: memoryview,
    ) -> None:
        file, record = self.find(name)
        kind = record[1]
        blank = record[9]
        opaque = kind >= 16 or (kind == pack.DRAWING and blank)
        if not opaque or record[2] != w or record[3] != h:
            raise ValueError("%s is not an opaque sprite of %dx%d" % (_text(name), w, h))
        if kind == pack.STRIPS:
            canvas.fill(_swap(blank))
            self._strips(canvas, file, record, 0, -top, rows, pixels if rows == h else None)
        else:
            self._picture(canvas, (PICTURE, w // 2, h // 2, name), (), 0, top, rows)

    def _strips(
        self,
        canvas: "Canvas",
        file: "File",
        record: "tuple[int, ...]",
        left: int,
        top: int,
        rows: int,
        pixels: "memoryview | None" = None,
    ) -> None:
        """A race waits for this, so the palette comes in one read with the first strip.

        `pixels` are the canvas's, if they are exactly the sprite's.
        """
        _, _, width, _, x, y, w, h, colours, _ = record
        chunk = self._chunk
        indexes = chunk[2 * colours :]
        size = w * h
        file.readinto(chunk[: 2 * colours + size + 4])
        while True:
            if pixels and self._unpack:
                self._unpack(pixels, width, chunk, colours, x, y, w, h)
            else:
                palette = (chunk, colours, 1, _RGB565)
                canvas.blit((indexes, w, h, _GS8), left + x, top + y, -1, palette)
            x, y, w, h = indexes[size : size + 4]
            if not h or top + y >= rows:
                return
            size = w * h
            file.readinto(indexes[: size + 4])

    def _compose(
        self,
        canvas: "Canvas",
        layers: "Sequence[Layer]",
        top: int,
        rows: int,
        pixels: "memoryview | None" = None,
    ) -> None:
        """Draws all but the first item, which is the background. Only a veil needs `pixels`."""
        for number in range(1, len(layers)):
            layer = layers[number]
            if layer[0] == PICTURE:
                if -MAX_HEIGHT // 2 < layer[2] - top < rows + MAX_HEIGHT // 2:
                    self._picture(canvas, layer, layers, number, top, rows)
            elif layer[0] == LABEL:
                self._label(canvas, layer, layers, number, top, rows)
            elif layer[0] == THUMBNAIL:
                from pondside_fw.draw.thumbnails import shrunk_bands

                behind = _colour_at(layers, number, layer[1], layer[2])
                for band, x, y in shrunk_bands(self, self._canvas, layer, behind, top, rows):
                    canvas.blit(band, x, y, _swap(behind), None)
            elif layer[0] != VEIL:
                kind, x, y, width, height, colour = layer
                if y >= top + rows or y + height <= top:
                    continue
                if kind == BOX:
                    canvas.fill_rect(x, y - top, width, height, _swap(colour))
                else:
                    self._rounded(canvas, layer, top, _colour_at(layers, number, x, y))
            elif pixels:
                self._veil(pixels, layer[1])

    def _ramp(self, colour: int, behind: int) -> "Bitmap":
        ramp = self._ramps.get((colour, behind))
        if not ramp:
            if len(self._ramps) == _KEPT_RAMPS:
                self._ramps.clear()
            entries = bytearray(CLEAR.to_bytes(2, "little"))
            for quarters in range(1, RAMP_LENGTH):
                entries.extend(mix(colour, behind, quarters).to_bytes(2, "big"))
            ramp = self._ramps[colour, behind] = (entries, RAMP_LENGTH, 1, _RGB565)
        return ramp

    def _rounded(self, canvas: "Canvas", layer: "Shape", top: int, behind: int) -> None:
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
        self,
        canvas: "Canvas",
        layer: "Picture",
        layers: "Sequence[Layer]",
        number: int,
        top: int,
        rows: int,
    ) -> None:
        _, cx, cy, name = layer
        file, record = self.find(name)
        _, kind, width, height, x, y, w, h, colours, colour = record
        left = cx - width // 2
        frame_y = cy - height // 2 - top
        y += frame_y
        end = min(y + h, rows)
        if kind >= 16 or (kind == pack.DRAWING and colour):
            canvas.fill_rect(left, frame_y, width, height, _swap(colour))
        if kind == pack.STRIPS:
            self._strips(canvas, file, record, left, frame_y, rows)
            return
        if end <= 0 or y >= rows:
            return
        if kind == pack.DRAWING:
            from pondside_fw.draw.drawings import read_layers

            behind = colour or _colour_at(layers, number, cx, cy)
            self._compose(canvas, read_layers(file, colours, left, frame_y, behind), 0, rows)
            return
        palette = None if kind == 16 else self._ramp(colour, _colour_at(layers, number, cx, cy))
        if palette and kind == pack.STENCIL:
            palette = _coarse(palette)
        elif palette:
            entries = self._palette
            entries[: 2 * RAMP_LENGTH] = palette[0]
            file.readinto(entries[2 * RAMP_LENGTH : 2 * (RAMP_LENGTH + colours)])
            palette = (entries, RAMP_LENGTH + colours, 1, _RGB565)
        # For these kinds, the kind is the count of bits in a pixel.
        form = _GS4 if kind == 4 else _GS8 if kind == 8 else _GS2 if kind == 2 else _RGB565
        row_bytes = (w * kind + 7) >> 3
        if y < 0:
            file.seek(-y * row_bytes, 1)
            y = 0
        while y < end:
            count = min(end - y, CHUNK_BYTES // row_bytes)
            file.readinto(self._chunk[: count * row_bytes])
            canvas.blit((self._chunk, w, count, form), left + x, y, CLEAR, palette)
            y += count

    def _label(
        self,
        canvas: "Canvas",
        layer: "Label",
        layers: "Sequence[Layer]",
        number: int,
        top: int,
        rows: int,
    ) -> None:
        _, cx, cy, text, colour, behind, line, room = layer
        font = self.font(line)
        if layers is not self._wrapped_layers:
            self._wrapped_layers = layers
            self._wrapped.clear()
        if number not in self._wrapped:
            self._wrapped[number] = font.wrap(text, room)
        lines = self._wrapped[number]
        file = self._packs[-1].file
        chunk = self._chunk
        y = cy - len(lines) * line // 2 - top
        for letters, width in lines:
            if -line - font.overhang < y < rows + font.overhang:
                ramp = self._ramp(colour, behind)
                x = cx - width // 2
                for letter in letters:
                    glyph = glyph_of(letter)
                    w = font.widths[glyph]
                    if glyph and w:
                        file.seek(font.base + font.starts[glyph])
                        file.readinto(chunk[: 3 + (w + 1 >> 1) * line])
                        if font.trimmed:
                            source = (self._glyph_rows, w, chunk[1], chunk[2])
                            palette = ramp if chunk[2] == _GS4 else _coarse(ramp)
                            canvas.blit(source, x, y + chunk[0] - MAX_OVERHANG, CLEAR, palette)
                        else:
                            canvas.blit((chunk, w, line, _GS4), x, y, CLEAR, ramp)
                    x += w
            y += line

    def _veil(self, pixels: memoryview, colour: int) -> None:
        """Two blits in place: a pixel's first byte picks its lightness, and that its shade."""
        if colour not in self._veils:
            from pondside_fw.draw.veils import LIGHTNESS, faded

            if len(self._veils) == _KEPT_VEILS:
                self._veils.clear()
            self._veils[colour] = (LIGHTNESS, faded(colour))
        count = len(pixels) // 2
        canvas = self._canvas(pixels, 1, count)
        for entries in self._veils[colour]:
            palette = (entries, len(entries) // 2, 1, _RGB565)
            canvas.blit((pixels, 1, count, _GS8, 2), 0, 0, -1, palette)
