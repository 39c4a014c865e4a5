"""Tells the serial port of an RP2040 or RP2350 with MicroPython from any other.

A port that is not known to be one is never opened: a printer or a robot may obey any byte.
"""

RASPBERRY_PI = 0x2E8A  # USB vendor, whose product ids go only to boards with its chips
MICROPYTHON = 0x0005  # USB product, unless the board's maker chose one

# Product ids by vendor, from ports/rp2/boards in MicroPython 1.29.
_KNOWN = {
    RASPBERRY_PI: (MICROPYTHON, 0x1002, 0x101F, 0x1020, 0x1021, 0x10EC, 0x110A),
    0x1209: (0xF502,),  # Silicognition
    0x16D0: (0x08C7,),  # Pimoroni
    0x1B4F: (0x0025, 0x0026, 0x0038, 0x0039, 0x0044, 0x0046, 0x0047),  # SparkFun
    0x1FFB: (0x2043, 0x2044),  # Pololu
    0x2341: (0x025E,),  # Arduino
    0x239A: (0x80F2, 0x80F8, 0x80FE, 0x814F),  # Adafruit
}


def is_known(vendor: int | None, product: int | None) -> bool:
    return product in _KNOWN.get(vendor or 0, ())


def runs_micropython(vendor: int | None, product: int | None, words: str) -> bool:
    """`words` are the port's own, which Windows does not pass on."""
    if "CircuitPython" in words:  # Makers give it the same ids.
        return False
    return is_known(vendor, product) or (vendor == RASPBERRY_PI and "MicroPython" in words)


def web_filters() -> list[dict[str, int]]:
    """For Web Serial's `requestPort`."""
    return [
        {"usbVendorId": vendor, "usbProductId": product}
        for vendor, products in _KNOWN.items()
        for product in products
    ]
