"""The Pondside firmware. It runs unchanged on MicroPython and CPython."""

import sys

VERSION = "0.1.0"

if sys.implementation.name != "micropython":
    from pondside_fw.moved import install

    install()
