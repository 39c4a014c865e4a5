"""What drawing asks of the files, the canvas and the screens. Only the type checker reads this."""

from collections.abc import Callable
from typing import Protocol

from pondside_fw.draw.tiles import Content, Name

Buffer = bytes | bytearray | memoryview
Bitmap = tuple[Buffer, int, int, int]  # pixels, width, height, format
Strided = tuple[Buffer, int, int, int, int]  # and the pixels from one row to the next


class File(Protocol):
    def read(self, size: int, /) -> bytes: ...
    def readinto(self, buffer: bytearray | memoryview, /) -> int: ...
    def seek(self, offset: int, whence: int = 0, /) -> int: ...
    def tell(self) -> int: ...
    def close(self) -> None: ...


class Canvas(Protocol):
    """What is used of a `framebuf.FrameBuffer`."""

    def fill(self, colour: int, /) -> None: ...
    def fill_rect(self, x: int, y: int, w: int, h: int, colour: int, /) -> None: ...
    def blit(
        self, source: Bitmap | Strided, x: int, y: int, key: int, palette: Bitmap | None, /
    ) -> None: ...


CanvasFactory = Callable[[memoryview, int, int], Canvas]
# A tile's pixels and width, a palette followed by a strip, the palette's length, the strip's box
Unpack = Callable[[memoryview, int, memoryview, int, int, int, int, int], None]


class Renderer(Protocol):
    """The composer, as its own helpers see it."""

    def find(self, name: Name) -> tuple[File, tuple[int, ...]]: ...
    def render(
        self, content: Content, w: int, h: int, top: int, rows: int, buffer: bytearray
    ) -> memoryview: ...


class Screens(Protocol):
    TILE_BYTES: int

    def scratch(self) -> memoryview: ...
    def send(self, mask: int, x: int, y: int, w: int, h: int, pixels: memoryview) -> None: ...
