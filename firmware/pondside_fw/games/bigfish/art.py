"""Big Fish's cover, and its cards: opaque tiles on their colour's tint.

The host draws them; this file never goes onto a board.
"""

from collections.abc import Iterator
from functools import partial

from PIL import Image, ImageChops

from pondside.art import colours as c
from pondside.art.fish import BLUE, ORANGE, fish, puffer, suit, to_scale
from pondside.art.lettering import write
from pondside.art.packing import Record, opaque, transparent
from pondside.art.pen import Pen
from pondside.art.shapes import oval, rect, star
from pondside.art.sprites import sprite
from pondside_fw.games.bigfish.rules import BIGGEST, colour_of
from pondside_fw.table.badges import COLOURS

FISH_TILE = (40, 34)
_ICICLES = ((4, 36), (18, 30), (32, 34), (66, 30), (80, 40))
LONGEST = 36.5  # pixels from nose to tail


def cover(pen: Pen) -> None:
    with pen.at(47, 50, 92):
        fish(pen, ORANGE, mood=1)
    with pen.at(115, 68, 35, fine=True):
        fish(pen, BLUE)
    pen.solid(c.SKY, oval(106, 32, 5), oval(117, 15, 7))


def records() -> Iterator[tuple[str, Record]]:
    """The fish come last, since a card begins with one, and there the device finds them soonest."""
    frozen = Pen(60, 52)
    _frozen(frozen)
    yield "frozen", transparent(frozen.finish(), frozen.edge)
    for name, struck in (("equal", False), ("unequal", True)):
        sign = Pen(24, 24)
        sign.stroke(c.INK, 17, "M14 33 L86 33", "M14 67 L86 67")
        if struck:
            sign.stick(c.RED, 10, "M70 8 L30 92")
        yield f"sign-{name}", transparent(sign.finish(), sign.edge)
    tops = {"empty": _empty_pond()}
    for species, colour in enumerate(COLOURS):
        tile, tint = _puffer_tile(species), c.TINTS[species]
        yield f"fish-puffer-{colour}", opaque(tile)
        yield f"numeral-puffer-{colour}", opaque(_burst(30, 22, tint))
        yield f"suit-{colour}", opaque(_suit_tile(species))
        yield f"gape-{colour}", _gaping(species)
        yield f"full-{colour}", sprite(partial(fish, species=species, mood=1), 28, 28)
        yield f"fry-{colour}", sprite(partial(fish, species=species), 13, 13)
        for step, side in enumerate((12, 19, 28), 1):
            swollen = partial(puffer, colour=c.COLOURS[species])
            yield f"swell-{colour}-{step}", sprite(swollen, side, side)
        tops[f"puffer-{colour}"] = _top_half(_burst(34, 23, tint), species)
    for number in range(1, BIGGEST + 1):
        species = colour_of(number)
        yield f"numeral-{number}", opaque(_numeral(number, 30, 22, 18))
        tops[str(number)] = _top_half(_numeral(number, 34, 23, 20), species)
    for name, image in tops.items():
        yield f"top-{name}", opaque(image)
    for number in range(1, BIGGEST + 1):
        yield f"fish-{number}", opaque(_fish_tile(number))


def _on(colour: c.Colour, pen: Pen) -> Image.Image:
    drawing = pen.finish()
    return Image.alpha_composite(Image.new("RGBA", drawing.size, colour), drawing)


def _fish_tile(number: int) -> Image.Image:
    pen = Pen(*FISH_TILE, outline=0.7 + 0.4 * number / BIGGEST)
    pen.use_pixels()
    with pen.at(20, 17, LONGEST):
        to_scale(pen, number)
    return _on(c.TINTS[colour_of(number)], pen)


def _puffer_tile(species: int) -> Image.Image:
    pen = Pen(*FISH_TILE, outline=0.9)
    pen.use_pixels()
    with pen.at(20, 17, 32):
        puffer(pen, c.COLOURS[species])
    return _on(c.TINTS[species], pen)


def _gaping(species: int) -> Record:
    """A fish with its jaws so wide that what lies behind them shows."""
    pen = Pen(28, 28)
    fish(pen, species)
    pen.stroke(c.INK, 9, "M97 47 L68 63 L90 72")
    pen.patch(c.ROSE, "M70 63 L96 48 L90 71")
    drawing = pen.finish()
    jaws = Pen(28, 28)
    jaws.patch(c.INK, "M76 62 L110 42 L110 82")
    drawing.putalpha(ImageChops.subtract(drawing.getchannel("A"), jaws.finish().getchannel("A")))
    return transparent(drawing, pen.edge)


def _numeral(number: int, width: int, height: int, tall: int) -> Image.Image:
    """Digits `tall` pixels high, narrowed only if they would not fit."""
    zoom = 4
    mask = Image.new("L", (2 * width * zoom, height * zoom))
    baseline = (tall + 1) * zoom
    write(mask, (zoom, baseline), str(number), round(tall * zoom / 0.68))
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
    wide = min(round((right - left) / zoom), width - 2)
    ink = mask.resize((wide, height), Image.Resampling.BOX, (left, 0, right, mask.height))
    tile = Image.new("RGBA", (width, height), c.TINTS[colour_of(number)])
    tile.paste(c.INK, ((width - wide) // 2, 0), ink)
    return tile


def _burst(width: int, height: int, tint: c.Colour) -> Image.Image:
    """What a puffer has in place of a number."""
    pen = Pen(width, height)
    pen.use_pixels()
    with pen.at(width / 2, height / 2, 21):
        pen.patch(c.INK, star(50, 50, 50, 33, 12))
        pen.stroke(c.WHITE, 12, "M50 33 L50 51")
        pen.patch(c.WHITE, oval(50, 68, 7))
    return _on(tint, pen)


def _top_half(numeral: Image.Image, species: int) -> Image.Image:
    """What stands beside the hand's own fish to make the top card: its numeral and its shape."""
    half = Image.new("RGBA", (34, 34), c.TINTS[species])
    half.paste(numeral, (-1, 0))
    pen = Pen(34, 34, edge=c.TINTS[species], outline=0.2)
    pen.use_pixels()
    with pen.at(16, 27.8, 12):
        suit(pen, species)
    half.alpha_composite(pen.finish())
    return half


def _suit_tile(species: int) -> Image.Image:
    """What stands beside a deck's face instead, which must not give its size away."""
    pen = Pen(34, 34, edge=c.TINTS[species], outline=0.2)
    pen.use_pixels()
    with pen.at(17, 17, 22):
        suit(pen, species)
    return _on(c.TINTS[species], pen)


def _frozen(pen: Pen) -> None:
    """A fish in a block of ice."""
    front = rect(2, 20, 96, 98, 6)
    pen.solid(c.WHITE, front, "M3 22 L21 2 L112 2 L112 78 L95 97")
    pen.patch(c.BLUE, "M96 22 L112 3 L112 78 L96 96")
    pen.patch(c.SKY, front)
    with pen.at(48, 62, 74, fine=True):
        fish(pen, 3, mood=1)
    pen.patch(c.WHITE, *(f"M{x} 19 L{x + 14} 19 L{x + 7} {tip}" for x, tip in _ICICLES))
    pen.stroke(c.WHITE, 3, "M78 92 L90 80", "M9 48 L17 40")


def _empty_pond() -> Image.Image:
    pen = Pen(74, 34)
    pen.use_pixels()
    for radius, share in ((9, 0.0), (19, 0.25), (30, 0.55)):
        pen.stroke(c.blend(c.WHITE, c.SHALLOW, share), 1.3, oval(37, 17, radius, radius * 0.42))
    return _on(c.SHALLOW, pen)
