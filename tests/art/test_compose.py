import json
from pathlib import Path

import pytest

import pondside_fw
from pondside.art.colours import from_565
from pondside.art.faults import faults
from pondside.art.lettering import ALPHABET
from pondside.art.vision import contrast, difference
from pondside_fw.draw import tiles as t
from pondside_fw.kit.tunes import SCORES, notes_of
from tests.support.pictures import colours_of, composer, draw, pixels

BUSY = (
    t.WATER,
    t.card(3, 3, 70, 50, t.PAPER),
    t.picture("dragon-big", 30, 28),
    t.picture("fish-2", 70, 50),
    t.thumbnail("king", 12, 14, 2),
    t.thumbnail("logo", 50, 60, 3),
    t.ring(1, 1, 74, 54, t.SUN),
    t.label("Ça va bien", 40, 50, t.RED, t.PAPER, t.MEDIUM, 50),
    t.veil(t.DEEP),
    t.box(10, 10, 5, 40, t.GOOD),
)


@pytest.mark.parametrize("band", [1, 3, 7, 20])
@pytest.mark.parametrize(
    ("content", "w", "h"),
    [(BUSY, 80, 70), ("fish-1", 40, 34), ("fish-48", 40, 34), ("top-7", 34, 34), (t.RED, 5, 30)],
)
def test_bands_add_up_to_the_whole_tile(content, w, h, band):
    assert pixels(content, w, h, band) == pixels(content, w, h)


def test_pixels_are_big_endian():
    assert pixels(t.rgb(255, 0, 0), 1, 1) == b"\xf8\x00"
    assert pixels((0, t.box(1, 0, 1, 1, t.rgb(0, 0, 255))), 2, 1) == b"\x00\x00\x00\x1f"


def test_an_opaque_sprite_looks_the_same_streamed_or_as_a_layer():
    assert pixels((t.RED, t.picture("fish-5", 20, 17)), 40, 34) == pixels("fish-5", 40, 34)


def test_a_picture_is_smoothed_against_the_card_under_it():
    owl = t.picture("owl", 20, 20)
    on_card = draw((t.WATER, t.card(0, 0, 40, 40, t.PAPER), owl), 40, 40)
    inner = (3, 3, 37, 37)
    assert on_card.crop(inner) == draw((t.PAPER, owl), 40, 40).crop(inner)
    assert on_card.getpixel((0, 0)) == draw(t.WATER, 1, 1).getpixel((0, 0))


@pytest.mark.parametrize("divisor", [2, 3])
def test_a_thumbnail_is_its_picture_shrunk(divisor):
    side = 36 // divisor
    small = draw((t.PAPER, t.thumbnail("owl", side // 2, side // 2, divisor)), side, side)
    wanted = draw((t.PAPER, t.picture("owl", 18, 18)), 36, 36).reduce(divisor)
    errors = [abs(a - b) for a, b in zip(small.tobytes(), wanted.tobytes(), strict=True)]
    assert sum(errors) / len(errors) < 8


def test_a_ring_leaves_its_middle_alone():
    image = draw((0, t.ring(0, 0, 20, 20, t.PAPER)), 20, 20)
    assert [image.getpixel((x, 10))[0] for x in range(4)] == [255, 255, 0, 0]


def test_a_veiled_numeral_is_dim_but_still_there():
    image = draw((t.PAPER, t.picture("numeral-8", 15, 11), t.veil(t.WATER)), 30, 22)
    shades = sorted(colours_of(image), key=sum)
    assert difference(shades[-1], from_565(t.PAPER)) > 30
    assert 2 < contrast(shades[0], shades[-1]) < 6


@pytest.mark.parametrize("colour", range(4))
def test_a_pale_veil_leaves_its_own_colour_alone(colour):
    tint = t.TINTS[colour]
    assert pixels((tint, t.veil(tint)), 2, 2) == pixels(tint, 2, 2)


def test_switching_games_swaps_the_pack():
    using = composer("snap")
    assert faults(using, (0, t.picture("frog", 0, 0)), 9, 9) == []
    assert faults(using, "top-1", 80, 40) == ["no sprite is called top-1"]
    using.use("bigfish")
    file, _ = using.find("top-1")
    using.use(None)
    assert file.closed


def test_text_wraps_at_spaces_and_newlines():
    font = composer().font(t.SMALL)
    lines = font.wrap("one two three\nfour", font.measure("one two"))
    assert lines == [(text, font.measure(text)) for text in ("one two", "three", "four")]


@pytest.mark.parametrize("font", [t.SMALL, t.MEDIUM, t.BIG, t.LARGE])
def test_no_two_letters_look_alike(font):
    letters = [letter for letter in ALPHABET if letter.isalnum()]
    assert set("ñáéíóúüàâçèêëîïôùûÿœæäößãõÄÖÜÉÀÇÑ") <= set(letters)
    assert len({look(letter, font) for letter in letters}) == len(letters)


def look(text, font, band=None):
    return pixels((0, t.label(text, 22, 20, t.PAPER, 0, font)), 44, 40, band)


@pytest.mark.parametrize("font", [t.SMALL, t.MEDIUM, t.BIG, t.LARGE])
def test_no_font_drops_a_character(font):
    assert [letter for letter in ALPHABET if not any(look(letter, font))] == [" ", "\u00a0"]
    assert look("♥", font) == look("?", font)
    assert look("Ég", font, band=1) == look("Ég", font)


@pytest.mark.parametrize(
    ("layers", "fault"),
    [
        ([t.label("Hello", 5, 10, 0, 0)], "clipped"),
        ([t.label("one two", 30, 8, 0, 0, width=25)], "clipped"),
        ([t.label("Hello", 30, 10, 0, 0, width=12)], "room for 12"),
        ([t.label("Hello", 30, 10, 0, 0), t.label("you", 34, 18, 0, 0)], "overlaps"),
        ([t.label("I ♥", 30, 10, 0, 0)], "no glyph for '♥'"),
        ([t.label("g", 30, 25, 0, 0, t.LARGE)], "clipped"),
        ([t.picture("yeti", 5, 5)], "no sprite is called yeti"),
    ],
)
def test_each_kind_of_fault_is_found(layers, fault):
    (found,) = faults(composer(), (0, *layers), 60, 40)
    assert fault in found


def test_a_sprite_of_another_size_is_a_fault_and_good_text_is_not():
    assert faults(composer(), "top-1", 40, 34) == ["top-1 is not an opaque sprite of 40x34"]
    assert faults(composer(), (0, t.label("¿Qué?\nÉlève", 30, 12, 0, 0)), 60, 24) == []


def test_the_fonts_cover_every_language_file():
    files = list(Path(pondside_fw.__file__).parent.rglob("words/*.json"))
    assert files
    for file in files:
        text = json.dumps(json.loads(file.read_bytes()), ensure_ascii=False)
        assert set(text) <= set(ALPHABET), file.name


def test_tunes_differ_and_those_of_a_race_are_short():
    assert len(set(SCORES.values())) == len(SCORES)
    for name in ("card", "bounce", "flip", "select"):
        assert sum(ms for _, ms in notes_of(name)) <= 150
