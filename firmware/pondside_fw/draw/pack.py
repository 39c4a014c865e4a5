"""Reads art packs. Only a pack's index stays in memory; pixels stream from the file.

Format 1, little-endian except for pixels and palettes, which are in the panel's byte order:

    header   "PART", version (2 bytes), count of slots (2 bytes, a power of two)
    index    a hash table with linear probing. A slot is 4 bytes: 0 if free, else
             offset / 4 << 12 | tag. The slot, tag and check come from the name's CRC-32
    records  RECORD, then a palette, then rows of pixels. Only the box that holds ink is stored

An opaque sprite (16 bits a pixel) stores whole rows; those left out have the record's colour.
In a transparent sprite (4 or 8 bits), index 0 is clear, and 1 to 4 are quarters of the record's
colour over whatever lies behind. The palette starts at index 5. Fonts are records too.
"""

import struct
from array import array
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Assets(Protocol):
        def open(self, name: str) -> Any: ...


MAGIC = b"PART"
VERSION = 1
HEADER = "<4sHH"
# check, bits a pixel, width, height, the stored box (x, y, w, h), palette length, colour
RECORD = "<H8BH"
RECORD_BYTES = 12
RAMP_LENGTH = 5
MAX_PALETTE = 43
MAX_HEIGHT = 64


class Pack:
    def __init__(self, assets: "Assets", name: str) -> None:
        self.file: Any = assets.open(name + ".art")
        header = self.file.read(8)
        if len(header) < 8 or header[:4] != MAGIC:
            self._refuse(name, "is not an art pack")
        _, version, slots = struct.unpack(HEADER, header)
        if version != VERSION:
            self._refuse(name, "has format %d, not %d" % (version, VERSION))
        index = self.file.read(4 * slots)
        if not slots or len(index) < 4 * slots:
            self._refuse(name, "is cut short")
        self._index = array("I", index)
        self._last_slot = slots - 1
        self._record = bytearray(RECORD_BYTES)

    def _refuse(self, name: str, why: str) -> None:
        self.file.close()
        raise ValueError("%s.art %s: flash the device again" % (name, why))

    def find(self, name: str) -> "tuple[int, ...] | None":
        """The fields of that record, with the file left just after them."""
        crc = crc32(name.encode())
        check = crc & 0xFFFF
        tag = crc >> 20
        slot = check
        while True:
            slot &= self._last_slot
            entry = self._index[slot]
            if not entry:
                return None
            if entry & 0xFFF == tag:
                self.file.seek(entry >> 12 << 2)
                self.file.readinto(self._record)
                record = struct.unpack(RECORD, self._record)
                if record[0] == check:
                    return record
            slot += 1
