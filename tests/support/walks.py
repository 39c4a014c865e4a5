"""For tests that walk a game through every state of its screens, by the buttons alone."""

from pondside.emulator import Emulator
from pondside_fw.kit.tunes import notes_of
from tests.support.screens import screen_faults, stale_screens
from tests.support.tour import CALM


def deal(e, game, players, stack, bots=0, **options):
    """Seat 0 goes first, and the countdown is over."""
    e.start(game, players, bots, {"dealer": players - 1} | options, 1, stack)
    e.run(3000 + CALM)


def last_move(e):
    return {key: value for key, value in e.record[-1].items() if key != "t"}


def region(e, screen, x, y, w, h):
    return e.screenshot(screen).crop((x, y, x + w, y + h)).tobytes()


def heard(e, tune):
    """Whether the buzzer's latest notes were this tune's."""
    e.run(sum(ms for _, ms in notes_of(tune)))
    notes = [hertz for hertz, _ in notes_of(tune) if hertz]
    return [hertz for _, hertz in e.hardware.tones if hertz][-len(notes) :] == notes


def check_walk(walk, language):
    """`walk` takes an emulator, and yields a name at each state that must be whole and fit."""
    e = Emulator()
    e.app.configure({"language": language})
    e.run(CALM)
    for name in walk(e):
        assert screen_faults(e) == [], name
        if language == "en":
            assert stale_screens(e) == [], name
