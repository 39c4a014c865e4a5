"""One SPI bus of panels. Commands go straight to the registers, and pixels go out by DMA."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import SPI
    from rp2 import DMA

    from pondside_fw.board.hardware import Pixels
    from pondside_fw.board.rp2.intrinsics import ptr8, ptr32

_CASET = const(0x2A)
_RASET = const(0x2B)
_RAMWR = const(0x2C)

# Registers, as word indexes from their block
_SPI_DATA = const(2)
_SPI_STATUS = const(3)
_SPI_BUSY = const(0x10)
_DMA_COUNT = const(2)
_DMA_CONTROL = const(4)
_DMA_READ_AND_GO = const(15)

# Viper code keeps its state in an array, with these fields.
_SPI = const(0)
_DMA = const(1)
_DMA_BUSY = const(2)
_GPIO_SET = const(3)
_GPIO_CLEAR = const(4)
_DC = const(5)
_ALL_SELECTS = const(6)
_SELECTS = const(7)  # and on, one for each panel


@micropython.viper
def _wait(fields: object):
    state = ptr32(fields)
    dma = ptr32(state[_DMA])
    spi = ptr32(state[_SPI])
    while dma[_DMA_CONTROL] & state[_DMA_BUSY] or spi[_SPI_STATUS] & _SPI_BUSY:
        pass


@micropython.viper
def _command(fields: object, panels: int, code: int, span: int):
    """Sends a command, and the four bytes of `span` unless it is -1. The panels stay selected."""
    state = ptr32(fields)
    dma = ptr32(state[_DMA])
    spi = ptr32(state[_SPI])
    high = ptr32(state[_GPIO_SET])
    low = ptr32(state[_GPIO_CLEAR])
    selects = 0
    index = _SELECTS
    while panels:
        if panels & 1:
            selects |= state[index]
        panels >>= 1
        index += 1
    while dma[_DMA_CONTROL] & state[_DMA_BUSY] or spi[_SPI_STATUS] & _SPI_BUSY:
        pass
    high[0] = state[_ALL_SELECTS]  # a panel that miscounted bits starts afresh
    low[0] = state[_DC]
    for _ in range(2):  # a select must stay high for 40 ns, and this takes longer
        pass
    low[0] = selects
    spi[_SPI_DATA] = code
    while spi[_SPI_STATUS] & _SPI_BUSY:
        pass
    high[0] = state[_DC]
    shift = 24 if span >= 0 else -8
    while shift >= 0:
        spi[_SPI_DATA] = span >> shift & 0xFF
        shift -= 8


@micropython.viper
def _start_dma(fields: object, data: object, count: int):
    dma = ptr32(ptr32(fields)[_DMA])
    dma[_DMA_COUNT] = count
    dma[_DMA_READ_AND_GO] = int(ptr8(data))


class Bus:
    def __init__(self, spi: "SPI", dma: "DMA", state: "array[int]") -> None:
        self._spi = spi
        self._dma = dma  # collecting it would free the channel
        self._state = state
        self._sending: Pixels = b""  # kept from the garbage collector while DMA reads it

    def command(self, panels: int, code: int, data: "Pixels" = b"") -> None:
        _command(self._state, panels, code, -1)
        if data:
            self._sending = data
            _start_dma(self._state, data, len(data))

    def window(self, panels: int, x: int, y: int, right: int, bottom: int) -> None:
        _command(self._state, panels, _CASET, x << 16 | right)
        _command(self._state, panels, _RASET, y << 16 | bottom)

    def stream(self, panels: int, pixels: "Pixels") -> None:
        _command(self._state, panels, _RAMWR, -1)
        self._sending = pixels
        _start_dma(self._state, pixels, len(pixels))

    def wait(self) -> None:
        _wait(self._state)

    def set_speed(self, hertz: int) -> None:
        self.wait()
        self._spi.init(baudrate=hertz)
