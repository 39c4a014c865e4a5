"""The ILI9341, with the values that the makers of 2.2 to 3.2-inch modules give."""

MIRROR = 0x40  # their glass is wired from right to left
START_UP = (
    b"\xc0\x23",  # power: the gamma reference,
    b"\xc1\x10",  # and the step-up factor
    b"\xc5\x3e\x28",  # VCOM
    b"\xc7\x86",  # and its offset
    b"\xb1\x00\x18",  # frame rate
    b"\xb6\x08\x82\x27",  # normally white glass, of 320 lines
    b"\x26\x01",  # gamma: the curve,
    b"\xe0\x0f\x31\x2b\x0c\x0e\x08\x4e\xf1\x37\x07\x10\x03\x0e\x09\x00",  # positive
    b"\xe1\x00\x0e\x14\x03\x11\x07\x31\xc1\x48\x08\x0f\x0c\x31\x36\x0f",  # and negative
    b"\x3a\x55",  # 16 bits a pixel
)
