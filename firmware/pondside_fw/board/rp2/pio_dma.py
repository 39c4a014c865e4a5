"""What the drivers share to set up PIO programs and the DMA that feeds or drains them."""

import micropython
import rp2

from pondside_fw.board import chips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.board.rp2.intrinsics import ptr8, word

RING_BITS = 11


def registers_of(dma: rp2.DMA) -> int:
    return chips.DMA + chips.DMA_STRIDE * dma.channel


def aligned_ring() -> "tuple[bytearray, int]":
    """A DMA ring must be aligned to its size. Gives the memory to keep alive, and the address."""
    size = 1 << RING_BITS
    misses = []
    while True:
        memory = bytearray(size)
        address = _address(memory)
        if not address % size:
            return memory, address
        misses.append((memory, bytearray(size + -address % size)))  # pads up to a boundary


@micropython.viper
def _address(memory: object) -> int:
    return int(ptr8(memory))


def program(words: "tuple[int, ...]", **options: object) -> "rp2._PIO_ASM_Program":
    def source() -> None:
        for instruction in words:
            emitted = word(instruction)
            if "sideset_init" in options:
                emitted.side(0)  # adds no bit, but tells the assembler that each has a side-set

    return rp2.asm_pio(**options)(source)  # type: ignore[arg-type]
