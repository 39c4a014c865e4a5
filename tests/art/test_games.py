"""The art in a game's own folder."""

import pytest
from PIL import Image

from pondside.art.packs import Assets, build_packs
from pondside.errors import BadInput
from pondside_fw.draw import tiles as t
from pondside_fw.rules import registry
from tests.support.pictures import composer, draw

RED = (255, 0, 0)
CODE = """
from pondside.art.shapes import rect
from pondside.art.sprites import sprite

def cover(pen):
    pen.patch((255, 0, 0), rect(0, 0, 133, 100))

def records():
    yield "block", sprite(cover, 20, 20)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "GAMES", registry.GAMES)
    monkeypatch.setattr(registry, "_outside", {})
    registry.add("mine", str(tmp_path))
    (tmp_path / "pictures").mkdir()
    return tmp_path


def shown(name, game="mine"):
    return draw((t.PAPER, t.picture(name, 40, 32)), 80, 64, composer(game, Assets()))


def test_a_game_with_no_art_has_a_plain_cover_and_no_pack(folder):
    assert shown("game-mine", None) != shown("game-snap", None)
    assert "mine.art" not in build_packs()


def test_code_draws_a_cover_and_sprites(folder):
    (folder / "art.py").write_text(CODE)
    assert shown("block").getpixel((40, 32)) == shown("game-mine", None).getpixel((40, 32)) == RED


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P"])
def test_png_files_are_sprites_and_a_cover(folder, mode):
    image = Image.new("RGBA", (30, 20), (255, 255, 255, 0))
    image.paste((*RED, 255), (10, 0, 20, 20))
    image.convert(mode).save(folder / "pictures" / "bar.PNG", "PNG")
    image.resize((600, 400)).save(folder / "pictures" / "cover.png")
    (folder / "pictures" / "._bar.png").write_bytes(b"\0\5")
    (folder / "pictures" / "Thumbs.db").touch()
    row = [shown("bar").getpixel((x, 32)) == RED for x in range(80)]
    assert row == [35 <= x < 45 for x in range(80)]
    assert shown("game-mine-small", None).getpixel((40, 32)) == RED


@pytest.mark.parametrize(
    ("name", "size", "form", "message"),
    [
        ("tall.png", (10, 65), "PNG", "tall.png must be at most 160 pixels wide and 64 high"),
        ("cover.png", (1025, 1), "PNG", "cover.png must be at most 1024"),
        ("photo.jpg", (9, 9), "JPEG", "photo.jpg: a game's pictures are PNG files"),
        ("false.png", (9, 9), "JPEG", "false.png is damaged, or is not a PNG"),
    ],
)
def test_a_picture_that_cannot_be_used_is_named(folder, name, size, form, message):
    Image.new("RGB", size).save(folder / "pictures" / name, form)
    with pytest.raises(BadInput, match=message):
        build_packs()


def test_too_many_pictures_are_refused_before_any_is_read(folder):
    for number in range(201):
        (folder / "pictures" / f"{number}.png").touch()
    with pytest.raises(BadInput, match="201 pictures, and the limit is 200"):
        build_packs()
