"""What a laptop's poor camera sees when a tablet is held up to it."""

import io
import math

from PIL import Image, ImageChops, ImageFilter, ImageOps

SIZE = (1280, 720)
CODE_PIXELS = 540  # with its white margin
MOST_TURN = math.radians(20)
BLUR_PIXELS = 1.3


def photograph(code, luck):
    """The code turned, leaning back, blurred, dim and grainy, as a 720p JPEG."""
    code = code.convert("L").resize((CODE_PIXELS, CODE_PIXELS), Image.Resampling.LANCZOS)
    turn, lean = luck.uniform(-MOST_TURN, MOST_TURN), luck.choice((-1, 1)) * 0.0003
    x, y = SIZE[0] / 2 + luck.uniform(-150, 150), SIZE[1] / 2
    # From the picture to the code: about its middle, turn, and divide by the distance.
    cos, sin, half = math.cos(turn), math.sin(turn), CODE_PIXELS / 2
    depth = (0, lean, 1 - lean * y)
    across, down = (cos, sin, -cos * x - sin * y), (-sin, cos, sin * x - cos * y)
    rows = [
        [own + half * far for own, far in zip(row, depth, strict=True)] for row in (across, down)
    ]
    matrix = [value / depth[2] for value in (*rows[0], *rows[1], *depth[:2])]
    seen = code.transform(
        SIZE, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BICUBIC, fillcolor=90
    )
    seen = ImageOps.colorize(seen, (45,) * 3, (200,) * 3).convert("L")
    seen = seen.filter(ImageFilter.GaussianBlur(BLUR_PIXELS))
    grain = Image.frombytes("L", SIZE, luck.randbytes(SIZE[0] * SIZE[1])).point(lambda v: v // 20)
    jpeg = io.BytesIO()
    ImageChops.add(seen, grain).save(jpeg, "JPEG", quality=70)
    return jpeg.getvalue()
