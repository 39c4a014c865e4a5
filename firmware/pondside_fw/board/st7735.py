"""The ST7735R and ST7735S, with the values that the makers of 1.8-inch modules give."""

MIRROR = 0
START_UP = (
    b"\xb1\x01\x2c\x2d",  # frame rate
    b"\xb4\x07",  # inversion by columns
    b"\xc0\xa2\x02\x84",  # power: the references,
    b"\xc1\xc5",  # the gate voltages,
    b"\xc2\x0a\x00",  # and the amplifiers
    b"\xc5\x0e",  # VCOM
    b"\xe0\x02\x1c\x07\x12\x37\x32\x29\x2d\x29\x25\x2b\x39\x00\x01\x03\x10",  # gamma, positive
    b"\xe1\x03\x1d\x07\x06\x2e\x2c\x29\x2d\x2e\x2e\x37\x3f\x00\x00\x02\x10",  # and negative
    b"\x3a\x05",  # 16 bits a pixel
)
