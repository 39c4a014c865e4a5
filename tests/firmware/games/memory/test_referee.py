"""Memory at the table."""

from pondside_fw.rules.characters import deck_of
from tests.support.characters import Sitting, turn


def memory(**options):
    return Sitting("memory", 2, deck_of(6, 2), pairs=6, **options)


def test_a_miss_stays_up_for_2_s():
    sitting = memory()
    sitting.press(100, 0, turn(0))
    sitting.press(200, 0, turn(2))
    sitting.press(2199, 1, turn(5))
    assert (sitting.table.showing["first_at"], sitting.table.showing["at"]) == (0, 2)
    sitting.press(2200, 1, turn(6))
    assert [line["at"] for line in sitting.record] == [0, 2, 6]


def test_a_pair_holds_nobody_up():
    sitting = memory()
    for at in range(12):
        sitting.press(at * 50, 0, turn(at))
    assert sitting.game.winners == [0]


def test_the_oldest_player_sets_who_starts_memory():
    assert memory().referee.OLDEST_SETS == "first"
