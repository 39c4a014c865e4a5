"""What must hold of every screen, whatever the page."""

import re

from pondside.art.faults import faults
from pondside_fw.draw.painter import content_of
from pondside_fw.draw.tiles import LABEL

WORD_KEY = re.compile(r"\b[a-z]+(\.[a-z][a-z_-]+)+|[{}]")


def screen_faults(emulator):
    """Gaps and overlaps between tiles, clipped text, missing glyphs, and words with no entry."""
    app = emulator.app
    app.composer.use(app.shell.page.art, app.shell.page.deck)
    tiles = list(app.shell.page.tiles())
    found = []
    for screen in emulator.screens:
        rows = [0] * 128
        for mask, (x, y, w, h), *_ in tiles:
            if mask >> screen & 1:
                span = (1 << w) - 1 << x
                if any(row & span for row in rows[y : y + h]):
                    found.append(f"screen {screen}: tile {x, y, w, h} overlaps another")
                rows[y : y + h] = [row | span for row in rows[y : y + h]]
        if rows != [(1 << 160) - 1] * 128:
            found.append(f"screen {screen}: its tiles leave a gap")
        text = emulator.text(screen)
        if not text or WORD_KEY.search(text):
            found.append(f"screen {screen}: bad text form {text!r}")
    for content, w, h in {(content_of(tile), *tile[1][2:]) for tile in tiles if tile[0]}:
        found += faults(app.composer, content, w, h)
        for layer in content[1:] if isinstance(content, tuple) else ():
            if layer[0] == LABEL and WORD_KEY.search(layer[3]):
                found.append(f"no words for {layer[3]}")
    return found


def stale_screens(emulator):
    """The screens that a redraw from nothing would change."""
    app = emulator.app
    live = [n for n in emulator.screens if (app.board.keys.present | 64) >> n & 1]
    before = [emulator.pixels(screen) for screen in live]
    app.painter.forget(127)
    app.painter.start(app.shell.page.tiles(), sum(1 << screen for screen in live))
    while app.painter.step():
        pass
    return [n for n, pixels in zip(live, before, strict=True) if emulator.pixels(n) != pixels]
