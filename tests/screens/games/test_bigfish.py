"""Big Fish through the whole firmware: buttons in, pixels and words out."""

from pondside.emulator import Emulator
from pondside_fw.games.bigfish.rules import name_of
from tests.support.tour import stacked


def test_a_press_means_the_card_that_the_column_showed_when_it_was_latched():
    options = {"level": 1, "short": False}
    hands = [[1, 2, 3, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 8], [4, 12]]
    for after, top in ((1, 8), (5, 12)):
        emulator = Emulator()
        emulator.start("bigfish", 2, 0, options, 1, stacked(hands, options))
        emulator.press_at(4000, 0, "green")
        emulator.press_at(6000, 0, "orange")
        emulator.press_at(6000 + after, 1, "orange")
        emulator.run_to(6100)
        assert emulator.record[-1]["card"] == name_of(top)
        assert all(event.get("result") != "foul" for event in emulator.events)
