"""Sounds for one buzzer, as (hertz, ms) notes; 0 Hz is a rest.

Good news rises and bad news falls. Small buzzers are faint in the bass, so tunes stay high,
and those heard in a race are over before the next press.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_G4, _A4, _C5, _D5, _E5, _G5, _A5 = 392, 440, 523, 587, 659, 784, 880
_C6, _D6, _E6, _G6, _A6, _C7 = 1047, 1175, 1319, 1568, 1760, 2093

# Hertz and ms by turns: a tuple for each note would take twice the heap.
# fmt: off
SCORES = {
    "join": (_G5, 60, _C6, 60, _E6, 110),
    "select": (_D6, 30),
    "count": (_G5, 110),
    "go": (_G6, 300),
    "card": (_A5, 20, _E6, 35),
    "bounce": (_E5, 35, _A5, 35, _E5, 50),
    "foul": (_C5, 130, 0, 30, _G4, 260),
    "freeze": (_C7, 70, _G6, 70, _A6, 70, _E6, 70, _G6, 70, _D6, 220),
    "puffer": (_A4, 35, _D5, 35, _G5, 35, _C6, 35, 0, 50, _A6, 80),
    "hint": (_E6, 50, 0, 60, _E6, 50),
    "flip": (_C6, 15, _G5, 20),
    "match": (_C6, 70, _G6, 70, _E6, 70, _C7, 160),
    "miss": (_G5, 90, _D5, 150),
    "bell": (_A6, 160, _E6, 160, 0, 40, _A6, 160, _E6, 380),
    "win": (
        _E5, 110, _G5, 110, _C6, 220, _A5, 110, _C6, 110, _E6, 220,
        _D6, 110, _E6, 110, _G6, 110, _A6, 110, _G6, 160, 0, 60, _C7, 450,
    ),
    "pause": (_C6, 70, 0, 30, _G5, 120),
}
# fmt: on


def notes_of(tune: str) -> "Iterator[tuple[int, int]]":
    numbers = iter(SCORES[tune])
    return zip(numbers, numbers)
