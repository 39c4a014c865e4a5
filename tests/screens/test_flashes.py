"""Nothing flashes more than three times a second, however the buttons are mashed.

A flash is a change of light there and back, so that allows six changes a second. A change counts
if it moves the grey level by a tenth over a quarter of a screen, after WCAG 2.3.1.
"""

import random

import pytest
from PIL import ImageChops

from pondside.emulator import Emulator
from pondside_fw.board.profiles import BUTTONS
from pondside_fw.menus import shell
from pondside_fw.rules.registry import GAMES

SECONDS = 10
LARGE_PIXELS = 160 * 128 // 4


def most_changes_in_a_second(emulator, buttons, hub):
    choose = random.Random(1)
    for t in range(emulator.now, emulator.now + 1000 * SECONDS, 70):
        for pad in (0, 1):
            emulator.press_at(t + 9 * pad, pad, choose.choice(buttons))
        if hub:
            emulator.press_at(t, 6, "hub")
    shown = {}
    changes = {screen: [] for screen in emulator.screens}

    def look():
        for screen, panel in emulator.hardware.panels.items():
            version, before = shown.get(screen, (None, None))
            if panel.version != version:
                grey = emulator.screenshot(screen).convert("L")
                shown[screen] = (panel.version, grey)
                moved = sum(ImageChops.difference(grey, before or grey).histogram()[26:])
                if moved > LARGE_PIXELS:
                    changes[screen].append(emulator.now)

    emulator.run_until(look, 1000 * SECONDS)
    return max(
        sum(start <= t < start + 1000 for t in times)
        for times in changes.values()
        for start in times
    )


def in_the_menus():
    return most_changes_in_a_second(Emulator("starter"), ("blue", "orange", "up", "down"), False)


def test_menus_do_not_flash():
    assert in_the_menus() <= 6


def test_without_the_calm_they_would(monkeypatch):
    monkeypatch.setattr(shell, "CALM_MS", 0)
    assert in_the_menus() > 6


@pytest.mark.parametrize("hub", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_games_do_not_flash(game, hub):
    emulator = Emulator("starter")
    emulator.start(game, 4, ["perfect"] * 2, seed=1)
    emulator.run(2900)
    assert most_changes_in_a_second(emulator, BUTTONS, hub) <= 6
