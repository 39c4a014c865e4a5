from itertools import combinations, pairwise

import pytest
from PIL import ImageChops

from pondside.art import colours
from pondside.art.catalogue import ICONS
from pondside.art.vision import VISIONS, contrast, difference, seen
from pondside_fw.draw import tiles as t
from pondside_fw.games.bigfish import parts as bigfish_parts
from pondside_fw.rules.characters import CHARACTERS
from pondside_fw.rules.registry import GAMES
from pondside_fw.table import badges
from tests.support.pictures import colours_of, composer, draw

CARDS = [*map(str, range(1, 49)), *(f"puffer-{colour}" for colour in badges.COLOURS)]


def sprite(name, size, behind):
    return draw((behind, t.picture(name, size // 2, size // 2)), size, size)


def silhouette(name, size):
    """The pixels that hide what is behind them."""
    light, dark = (colours_of(sprite(name, size, behind)) for behind in (t.PAPER, 0))
    return {n for n, (a, b) in enumerate(zip(light, dark, strict=True)) if a[1] - b[1] < 128}


def overlap(first, second):
    return len(first & second) / len(first | second)


def test_everything_that_the_firmware_lists_has_a_picture():
    sizes = {f"animal-{animal}": (24, 24) for animal in badges.ANIMALS}
    sizes |= {f"animal-{animal}-big": (44, 44) for animal in badges.ANIMALS}
    sizes |= {f"class-{symbol}": (28, 28) for symbol in badges.CLASS_SYMBOLS}
    sizes |= {f"game-{game}": (64, 48) for game in GAMES}
    sizes |= {f"top-{card}": (34, 34) for card in CARDS}
    sizes |= {f"fish-{card}": (40, 34) for card in CARDS}
    sizes |= {f"numeral-{number}": (30, 22) for number in CARDS[:48]}
    using = composer()
    assert {name: using.find(name)[1][2:4] for name in sizes} == sizes


@pytest.mark.parametrize(("suffix", "size"), [("", 36), ("-big", 56)])
def test_characters_differ_by_outline_alone(suffix, size):
    outlines = {name: silhouette(name + suffix, size) for name in CHARACTERS}
    likeness = {(a, b): overlap(outlines[a], outlines[b]) for a, b in combinations(outlines, 2)}
    assert {pair: share for pair, share in likeness.items() if share > 0.7} == {}


@pytest.mark.parametrize(("suffix", "size"), [("", 20), ("-small", 10)])
def test_each_colour_has_a_shape_of_its_own(suffix, size):
    outlines = [silhouette(f"shape-{colour}{suffix}", size) for colour in badges.COLOURS]
    assert max(overlap(a, b) for a, b in combinations(outlines, 2)) < 0.9


def test_fish_grow_with_their_number():
    changes = [
        ImageChops.difference(draw(f"fish-{n + 1}", 40, 34), draw(t.TINTS[n % 4], 40, 34))
        for n in range(48)
    ]
    inks = [change.convert("L").point(lambda v: 255 * (v > 40)) for change in changes]
    lengths = [ink.getbbox()[2] - ink.getbbox()[0] for ink in inks]
    areas = [ink.histogram()[255] for ink in inks]
    assert lengths[-1] > 2.7 * lengths[0]
    assert all(bigger >= smaller - 1 for smaller, bigger in pairwise(lengths))
    assert all(areas[n + 4] > areas[n] and lengths[n + 4] > lengths[n] for n in range(44))


def test_the_top_card_shows_the_very_fish_of_the_hand():
    for number in range(1, 53):
        (_, _, on_top), _ = bigfish_parts.top_card(number)
        assert on_top == bigfish_parts.fish(number, (number - 1) % 4, False)


@pytest.mark.parametrize("vision", VISIONS)
def test_the_four_colours_differ_in_every_kind_of_sight(vision):
    looks = [seen(colour, vision) for colour in colours.COLOURS]
    least = min(difference(a, b) for a, b in combinations(looks, 2))
    assert least > (11 if vision == "greyscale" else 22)


def test_the_simulation_does_confuse_what_it_should():
    for vision, first, second in (
        ("deuteranopia", (200, 80, 60), (125, 132, 55)),
        ("protanopia", (200, 80, 60), (75, 112, 58)),
        ("tritanopia", (60, 140, 220), (60, 155, 140)),
    ):
        assert difference(seen(first, vision), seen(second, vision)) < difference(first, second) / 3
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)


@pytest.mark.parametrize("behind", [t.WATER, t.PAPER])
def test_icons_stand_out_on_water_and_on_paper(behind):
    backdrop = seen(colours.from_565(behind), "greyscale")
    for name in ICONS:
        for suffix, size in (("", 28), ("-small", 14)):
            image = sprite(f"icon-{name}{suffix}", size, behind)
            clear = sum(difference(seen(p, "greyscale"), backdrop) > 20 for p in colours_of(image))
            assert clear > size * size / 10, name + suffix
