"""The ST7789, with the values that Waveshare gives for its IPS modules."""

MIRROR = 0
START_UP = (
    b"\xb2\x0c\x0c\x00\x33\x33",  # porches
    b"\xb7\x35",  # gate voltages
    b"\xbb\x19",  # VCOM
    b"\xc0\x2c",  # scan and colour order as usual
    b"\xc2\x01",  # take the next two from commands:
    b"\xc3\x12",  # the gamma reference,
    b"\xc4\x20",  # and its offset
    b"\xc6\x0f",  # 60 frames a second
    b"\xd0\xa4\xa1",  # power
    b"\xe0\xd0\x04\x0d\x11\x13\x2b\x3f\x54\x4c\x18\x0d\x0b\x1f\x23",  # gamma, positive
    b"\xe1\xd0\x04\x0c\x11\x13\x2c\x3f\x44\x51\x2f\x1f\x1f\x20\x23",  # and negative
    b"\x3a\x55",  # 16 bits a pixel
)
