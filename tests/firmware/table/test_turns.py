"""The timers of games in which one seat thinks at a time."""

from pondside_fw.rules.characters import deck_of
from tests.support.characters import Sitting, turn


def gofish(**options):
    return Sitting("gofish", 3, **options)


def memory(**options):
    return Sitting("memory", 2, deck_of(6, 2), pairs=6, **options)


def test_there_is_no_bell_unless_one_is_set():
    for sit in (gofish, memory):
        assert sit().table.ms_left() is None
        sitting = sit(bell=5)
        sitting.until(5000)
        assert sitting.moves() == [(5000, None, "bell")]


def test_a_prompt_comes_at_15_s_and_a_move_at_30_s_or_twice_that_when_relaxed():
    for sit in (gofish, memory):
        for pace, times in (("normal", 1), ("relaxed", 2)):
            sitting = sit(pace=pace)
            sitting.until(15000 * times - 1)
            assert not sitting.referee.prompting
            sitting.until(15000 * times)
            assert sitting.referee.prompting and sitting.events("hint")[0]["seat"] == 0
            sitting.until(30000 * times)
            assert [move[:2] for move in sitting.moves()] == [(30000 * times, 0)]
            assert sitting.events("move")[0]["auto"] and not sitting.referee.prompting


def test_a_deserted_table_pauses_after_three_moves_and_then_waits_afresh():
    for sit in (gofish, memory):
        sitting = sit()
        sitting.until(600000)
        assert len(sitting.record) == 3 and sitting.table.phase == "paused"
        sitting.table.resume()
        sitting.until(632999)
        assert len(sitting.record) == 3
        sitting.until(633000)
        assert len(sitting.record) == 4


def test_a_refused_move_does_not_restart_the_wait():
    sitting = memory()
    sitting.press(29000, 1, turn(0))
    sitting.until(30000)
    assert sitting.moves() == [(29000, 1, "turn"), (30000, 0, "turn")]
