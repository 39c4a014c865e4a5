"""Films a motion in the emulator, and saves its frames as a strip to look at."""

from pathlib import Path

from PIL import Image, ImageChops

from tests.support.screens import screen_faults, stale_screens

STRIPS = Path(__file__).parents[2] / "build" / "motion"
QUARTER = 160 * 128 // 4
_GAP = 4
_ZOOM = 2


def changed_pixels(before, after):
    """How many change their grey by a tenth, as the limit on flashing counts them."""
    return sum(ImageChops.difference(before.convert("L"), after.convert("L")).histogram()[26:])


def film(emulator, screen, within=5000):
    """Waits for a motion, and gives that screen in each of its frames, and then at rest."""
    motion = emulator.app.shell.motion
    end = emulator.now + within
    while motion.what is None:
        assert emulator.now < end, "nothing moved"
        emulator.run(1)
    what, frames = motion.what, {}
    while motion.what is what:
        if motion.frame not in frames:
            frames[motion.frame] = emulator.screenshot(screen)
            assert screen_faults(emulator) == []
            assert stale_screens(emulator) == [], "motion_tiles leaves out a tile that moves"
        emulator.run(5)
    pictures = [*frames.values(), emulator.screenshot(screen)]
    assert stale_screens(emulator) == [], "motion_tiles leaves out a tile at rest"
    changes = [changed_pixels(*pair) for pair in zip(pictures, pictures[1:])]
    assert any(changes), f"nothing moved on screen {screen}"
    assert max(changes) <= QUARTER, f"a frame changes over a quarter of the screen: {changes}"
    return pictures


def save_strip(frames, name):
    """In colour, and under that in grey. Gives the file's path."""
    w, h = frames[0].size
    strip = Image.new("RGB", ((w + _GAP) * len(frames) - _GAP, 2 * h + _GAP), "white")
    for place, frame in enumerate(frames):
        strip.paste(frame, (place * (w + _GAP), 0))
        strip.paste(frame.convert("L"), (place * (w + _GAP), h + _GAP))
    STRIPS.mkdir(parents=True, exist_ok=True)
    path = STRIPS / f"{name}.png"
    strip.resize((strip.width * _ZOOM, strip.height * _ZOOM), Image.Resampling.NEAREST).save(path)
    return path
