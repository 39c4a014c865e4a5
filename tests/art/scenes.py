"""Prints a checksum for each of many drawings: with `framebuf` on MicroPython, else `Canvas`.

Its one argument is a folder of art packs.
"""

import sys
from binascii import crc32

from pondside_fw.draw import tiles as t
from pondside_fw.draw.compose import Composer

if sys.implementation.name == "micropython":
    import framebuf

    def canvas(buffer, w, h):
        return framebuf.FrameBuffer(buffer, w, h, framebuf.RGB565)
else:
    from pondside.emulator.canvas import Canvas as canvas  # noqa: N813


class Folder:
    def open(self, name):
        return open(sys.argv[1] + "/" + name, "rb")


class Dice:
    state = 1

    def roll(self, low, high):
        self.state = self.state * 48271 % 2147483647
        return low + self.state % (high - low + 1)

    def noise(self, count, high=255):
        return bytearray(self.roll(0, high) for _ in range(count))

    def pick(self, *choices):
        return choices[self.roll(0, len(choices) - 1)]


def primitives(dice):
    for _ in range(1500):
        w, h = dice.roll(1, 12), dice.roll(1, 9)
        buffer = dice.noise(2 * w * h + 4)
        target = canvas(buffer, w, h)
        x, y, sw, sh = dice.roll(-5, w), dice.roll(-4, h), dice.roll(1, 12), dice.roll(1, 8)
        form = dice.pick("fill", "rect", 1, 2, 5, 6)
        if form == "fill":
            target.fill(dice.roll(0, 65535))
        elif form == "rect":
            target.fill_rect(x, y, sw - 2, sh - 2, dice.roll(0, 65535))
        else:
            stride = sw + dice.pick(0, 0, 1, 4)
            # Few distinct bytes, so that the key turns up, also astride two pixels.
            data = dice.noise(2 * (stride + 3) * sh, 1 if form == 1 else 255)
            palette = None if form == 1 else (dice.noise(512, 1), 256, 1, 1)
            target.blit((data, sw, sh, form, stride), x, y, dice.pick(-1, 0, 1, 256), palette)
        print(form, crc32(buffer))


def tiles(dice):
    composer = Composer(Folder(), canvas)
    composer.use("bigfish", "clocks")
    buffer = bytearray(6400)
    for name, w, h in (("top-37", 34, 34), ("fish-1", 40, 34), ("numeral-8", 30, 22)):
        for top in range(0, h - 4, 5):
            print(name, crc32(composer.render(name, w, h, top, 5, buffer)))
    for _ in range(150):
        layers = [t.WATER]
        for _ in range(4):
            x, y, colour = dice.roll(-10, 80), dice.roll(-10, 50), dice.roll(0, 65535)
            shape = dice.pick(t.box, t.card, t.ring)
            layers.append(
                dice.pick(
                    shape(x, y, dice.roll(1, 50), dice.roll(1, 40), colour),
                    t.picture(
                        dice.pick(
                            "king-big",
                            "fish-9",
                            "icon-bell-small",
                            "logo",
                            "face-3-0-big",
                            "face-3-1",
                        ),
                        x,
                        y,
                    ),
                    t.thumbnail(dice.pick("owl", "face-3-0", "top-4"), x, y, dice.roll(2, 3)),
                    t.label(
                        "Größe 10\n¿œ ñ ♥?", x, y, colour, t.WATER, dice.pick(12, 16, 20, 30), 40
                    ),
                )
            )
        if dice.roll(0, 3) == 0:
            layers.append(t.veil(dice.pick(t.WATER, t.PAPER)))
        print("tile", crc32(composer.render(tuple(layers), 80, 60, dice.roll(0, 20), 40, buffer)))


primitives(Dice())
tiles(Dice())
