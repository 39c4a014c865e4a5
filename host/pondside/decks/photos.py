"""Decodes and scales photos as phones save them. Only their pixels go on, never their metadata."""

import contextlib
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from pondside.decks.deck import (
    MAX_PRINT_BYTES,
    PHOTO_SIDE,
    PRINT_SIDE,
    DeckError,
    Photo,
    quoted,
    refuse,
)

MAX_PHOTO_BYTES = 64 * 1024 * 1024
MAX_PIXELS = 52_000_000  # as decoded: a JPEG is decoded at as little as an eighth of its sides
MAX_JPEG_PIXELS = 120_000_000

_HEIC = (".heic", ".heif", ".hif")
_ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".avif")
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "ehthumbs.db", "__macosx", "@eadir", "icon\r")
_DECODERS = 2  # more would be quicker, but each holds a whole picture in memory


def pictures_in(folder: Path, notes: list[str], own: Sequence[Path] = ()) -> list[Path]:
    """In the order of their names, with 2 before 10. `own` are files that we wrote there."""
    found, others = [], []
    for path in sorted(folder.iterdir(), key=_natural):
        name = path.name.lower()
        hidden = name.startswith((".", "~$")) or name in _SYSTEM_FILES or name.endswith(".aae")
        if hidden or path.resolve() in own:
            continue
        if path.is_file() and (name.endswith(_ENDINGS + _HEIC) or not path.suffix):
            found.append(path)
        else:
            others.append(path.name)
    if others:
        notes.append(f"Left out what is not a picture: {', '.join(others)}.")
    return found


def _natural(path: Path) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [(int(part), "") if place % 2 else (0, part) for place, part in enumerate(parts)]


def read_photos(paths: Sequence[Path], done: Callable[[], object] = lambda: None) -> list[Photo]:
    """Calls `done` after each. An error names every file that cannot be used."""
    with contextlib.suppress(ImportError):
        import pillow_heif  # type: ignore[import-untyped,import-not-found,unused-ignore]

        pillow_heif.register_heif_opener()
    Image.init()
    photos, problems = [], []
    # The limits here take the place of Pillow's warning, and damaged EXIF does no harm.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(_DECODERS) as pool:
        for job in [pool.submit(_read, path) for path in paths]:
            try:
                photos.append(job.result())
            except DeckError as error:
                problems.append(str(error))
            done()
    refuse(problems)
    return photos


def _read(path: Path) -> Photo:
    name = quoted(path.name)
    too_large = f"{name} has more than the limit of {MAX_PIXELS // 10**6} megapixels. Shrink it."
    try:
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise DeckError(f"{name} is larger than the limit of {MAX_PHOTO_BYTES >> 20} MB.")
        with Image.open(path, formats=[f for f in _FORMATS if f in Image.OPEN]) as image:
            whole = image.width * image.height
            image.draft("RGB", (PRINT_SIDE, PRINT_SIDE))
            if whole > MAX_JPEG_PIXELS or image.width * image.height > MAX_PIXELS:
                raise DeckError(too_large)
            square = _square(image)
    except DeckError:
        raise
    except Image.DecompressionBombError as error:
        raise DeckError(too_large) from error
    except Exception as error:  # Decoders fail in many ways, and all have the same cure.
        if path.suffix.lower() in _HEIC and "HEIF" not in Image.OPEN:
            cure = "Run `pip install pillow-heif`, or export it as a JPEG."
            raise DeckError(f"{name} is a HEIC photo. {cure}") from error
        raise DeckError(f"{name} is damaged, or is not a picture. Save it as a JPEG.") from error
    small = square.resize((PHOTO_SIDE, PHOTO_SIDE), Image.Resampling.LANCZOS)
    return Photo(unicodedata.normalize("NFC", path.stem), small.tobytes(), _jpeg(square))


def _square(image: Image.Image) -> Image.Image:
    """A photo's middle, or the whole of a drawing that has a clear background, on white."""
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image = to_8_bits(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(max(1, min(image.size) // (2 * PRINT_SIDE)))
    size = (PRINT_SIDE, PRINT_SIDE)
    square = Image.new("RGB", size, "white")
    if mode == "RGBA" and any(image.getchannel("A").histogram()[:128]):
        drawing = image.crop(image.getbbox())
        scale = PRINT_SIDE / max(drawing.size)
        w, h = (max(1, round(side * scale)) for side in drawing.size)
        drawing = drawing.resize((w, h), Image.Resampling.LANCZOS)
        square.paste(drawing, ((PRINT_SIDE - w) // 2, (PRINT_SIDE - h) // 2), drawing)
    else:
        square.paste(ImageOps.fit(image, size, Image.Resampling.LANCZOS))
    if profile:  # Phones save wide colours, which look dull when taken for plain ones.
        with contextlib.suppress(ImageCms.PyCMSError):
            plain = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(square, io.BytesIO(profile), plain, inPlace=True)
    square.info.clear()
    return square


def to_8_bits(image: Image.Image) -> Image.Image:
    """Scales 16 bits of grey, which `convert` would clip to white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda level: level * (1 / 257)).convert("L")


def _jpeg(square: Image.Image) -> bytes:
    for quality in (85, 60, 30):
        out = io.BytesIO()
        square.save(out, "JPEG", quality=quality)
        if out.tell() <= MAX_PRINT_BYTES:
            break
    return out.getvalue()


def image_of(photo: Photo) -> Image.Image:
    """The best copy there is. The JPEG comes from a file that anyone may have written."""
    with (
        contextlib.suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        Image.open(io.BytesIO(photo.jpeg), formats=["JPEG"]) as image,
    ):
        if max(image.size) <= PRINT_SIDE:
            return Image.frombytes("RGB", image.size, image.convert("RGB").tobytes())
    return Image.frombytes("RGB", (PHOTO_SIDE, PHOTO_SIDE), photo.rgb)
