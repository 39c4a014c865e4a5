"""On the chip, what the painter remembers can leave no piece of heap in which to open a file."""

import pytest

from pondside.device.client import Client
from pondside.device.protocol import Refused
from pondside.emulator import Emulator
from pondside_fw.table import scorekeeper
from tests.support.screens import stale_screens


def racing():
    emulator = Emulator("starter")
    emulator.start("bigfish", 2, 0, seed=1)
    emulator.run(4000)
    return emulator


def never(*_):
    raise MemoryError


def crowd(monkeypatch, emulator, owner, name):
    """That function runs out of memory until the painter forgets. Gives the list of its tries."""
    function, painter, tries = getattr(owner, name), emulator.app.painter, []
    forget, forgotten = painter.forget, []

    def needs_room(*arguments):
        tries.append(bool(forgotten))
        if not forgotten:
            raise MemoryError
        return function(*arguments)

    monkeypatch.setattr(painter, "forget", lambda mask: forgotten.append(forget(mask)))
    monkeypatch.setattr(owner, name, needs_room)
    return tries


def test_room_is_made_before_a_game_is_scored(monkeypatch):
    emulator = racing()
    tries = crowd(monkeypatch, emulator, scorekeeper, "finish")
    emulator.party.table.ring_bell()
    emulator.run(100)
    assert tries == [True] and emulator.app.store.count == 1


def test_a_result_is_fetched_in_mid_race(monkeypatch):
    emulator = racing()
    emulator.party.table.ring_bell()
    emulator.run(100)
    emulator.start("bigfish", 2, 0, seed=2)
    emulator.run(4000)
    tries = crowd(monkeypatch, emulator, emulator.app.store, "results_in_steps")
    assert [result["seed"] for result in Client(emulator.connect()).results()] == [1]
    assert tries[:2] == [False, True]


def test_a_tile_is_drawn_at_the_second_try_each_time(monkeypatch):
    emulator = racing()
    for _ in range(2):
        tries = crowd(monkeypatch, emulator, emulator.app.composer, "render")
        emulator.run(30_000)
        assert tries[:2] == [False, True]
        monkeypatch.undo()
        assert stale_screens(emulator) == []


def test_results_that_never_fit_in_a_race_are_refused_as_busy(monkeypatch):
    emulator = racing()
    monkeypatch.setattr(emulator.app.store, "results_in_steps", never)
    with pytest.raises(Refused) as refusal:
        list(Client(emulator.connect()).results())
    assert refusal.value.code == "busy"


@pytest.mark.parametrize("in_lobby", [False, True])
def test_a_page_comes_back_if_the_game_that_it_made_room_for_is_refused(in_lobby):
    emulator = racing()
    emulator.party.table.ring_bell()
    if in_lobby:
        emulator.party.stop()
    emulator.run(10_000)
    before = emulator.text(0)
    with pytest.raises(ValueError, match="level"):
        emulator.start("bigfish", 2, 0, {"level": 99})
    emulator.run(10_000)
    assert emulator.text(0) == before and stale_screens(emulator) == []


def test_a_tile_that_never_fits_is_a_fault_and_no_endless_loop(monkeypatch):
    emulator = racing()
    monkeypatch.setattr(emulator.app.composer, "render", never)
    with pytest.raises(MemoryError):
        emulator.run(30_000)
