from pondside.emulator.hardware import VirtualHardware
from pondside_fw.board.board import Board
from pondside_fw.draw.painter import Painter

WHOLE = (0, 0, 160, 128)


class Flat:
    """A composer of plain colours, which notes what it is asked for."""

    def __init__(self):
        self.asked = []

    def render(self, colour, w, h, top, rows, buffer):
        self.asked.append((colour, top))
        return bytes((colour, colour)) * (w * rows)


def painter_on(hardware):
    board = Board(hardware)
    return Painter(board.screens, Flat(), board.now, board.keys_moved)


def finish(painter):
    while painter.step():
        pass


def test_a_new_pass_goes_before_a_half_sent_tile_which_is_then_sent_whole():
    hardware = VirtualHardware("starter")
    painter = painter_on(hardware)
    painter.start(iter([(1, WHOLE, 7)]), 3)
    painter.step()
    painter.start(iter([(2, (0, 0, 4, 4), 9), (1, WHOLE, 7)]), 3)
    finish(painter)
    assert painter.composer.asked[:3] == [(7, 0), (9, 0), (7, 0)]
    assert set(hardware.panels[0].rgb565()) == {7}


def test_a_key_that_moves_ends_a_step_after_the_tile_in_hand():
    hardware = VirtualHardware("solo")
    painter = painter_on(hardware)
    painter.start(iter([(1, (n, 0, 1, 1), n) for n in range(10)]), 1)
    hardware.set_button(0, 0, True)
    assert painter.step()
    assert len(painter.composer.asked) == 1


def test_rushed_tiles_wait_for_no_key_and_the_next_pass_skips_them():
    hardware = VirtualHardware("solo")
    painter = painter_on(hardware)
    tiles = [(1, (n, 0, 1, 1), n + 1) for n in range(4)]
    hardware.set_button(0, 0, True)
    painter.rush(iter(tiles), 1)
    assert list(hardware.panels[0].rgb565()[:8]) == [1, 1, 2, 2, 3, 3, 4, 4]
    painter.start(iter(tiles), 1)
    finish(painter)
    assert len(painter.composer.asked) == 4


def test_a_tile_is_sent_again_only_if_another_has_overlapped_it():
    corner = (150, 120, 10, 8)
    for other, sendings in (((140, 120, 10, 8), 1), ((150, 0, 10, 120), 1), ((0, 0, 151, 121), 2)):
        painter = painter_on(VirtualHardware("solo"))
        painter.start(iter([(1, corner, 1), (1, other, 2), (1, corner, 1)]), 1)
        finish(painter)
        assert painter.composer.asked.count((1, 0)) == sendings
