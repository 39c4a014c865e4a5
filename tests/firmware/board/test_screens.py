from pondside.emulator.hardware import VirtualHardware
from pondside.emulator.panel import Panel
from pondside_fw.board.board import Board
from pondside_fw.board.screens import POND
from tests.support.portable import raises, trap

RED, BLUE, BLACK = b"\xf8\x00", b"\x00\x1f", b"\x00\x00"


def pixel(panel, x, y):
    at = 2 * (y * 160 + x)
    return panel.rgb565()[at : at + 2]


def draw_card(board, mask):
    for y in range(0, 128, 16):
        board.screens.send(mask, 0, y, 160, 16, (RED * 100 + BLUE * 60) * 16)
    board.screens.send(mask, 1, 2, 2, 1, BLACK + BLUE)


def test_each_profile_starts_with_its_screens_running_and_black():
    for name, fitted in (("table", 0x7F), ("starter", 0x43), ("solo", 1), ("sprig", 1)):
        hardware = VirtualHardware(name)
        assert Board(hardware).screens.fitted == fitted
        assert all(panel.rgb565() == BLACK * 160 * 128 for panel in hardware.panels.values())


def test_a_broadcast_crosses_the_wire_once_and_reaches_only_its_screens():
    hardware = VirtualHardware("table")
    board = Board(hardware)
    before = hardware.buses[0].bytes_sent
    board.screens.send(0b1010110, 40, 8, 80, 40, RED * 3200)
    assert hardware.buses[0].bytes_sent - before == 6400 + 11
    reached = [pixel(hardware.panels[screen], 119, 47) == RED for screen in range(7)]
    assert reached == [False, True, True, False, True, False, True]
    assert pixel(hardware.panels[1], 120, 47) == pixel(hardware.panels[1], 119, 48) == BLACK


@trap("MicroPython-ST7735 1")
def test_unlike_modules_show_the_same_broadcast_once_each_is_calibrated():
    quirks = {
        1: (1, 2, False, False, False),
        2: (0, 0, True, False, False),
        3: (0, 0, False, True, False),
        POND: (1, 2, True, True, True),
    }
    hardware = VirtualHardware("table")
    for screen, values in quirks.items():
        hardware.panels[screen] = Panel(*values)
    board = Board(hardware)
    draw_card(board, 0x7F)
    right = hardware.panels[0].rgb565()
    assert all(hardware.panels[screen].rgb565() != right for screen in quirks)
    for screen, values in quirks.items():
        board.screens.calibrate(screen, values)
    draw_card(board, 0x7F)
    assert all(panel.rgb565() == right for panel in hardware.panels.values())


def test_a_replugged_panel_comes_back_calibrated_and_disturbs_no_other():
    hardware = VirtualHardware("table")
    hardware.panels[2] = Panel(1, 2, True)
    board = Board(hardware)
    board.screens.calibrate(2, (1, 2, True, False, False))
    draw_card(board, 0x7F)
    right = hardware.panels[0].rgb565()
    hardware.plug(2, False)
    hardware.plug(2, True)
    assert not hardware.panels[2].showing
    board.screens.revive(2)
    while not board.screens.ready & 4:
        hardware.advance_to(board.next_due())
        board.tick()
    assert 240 <= hardware.now < 250
    draw_card(board, 4)
    assert hardware.panels[2].rgb565() == hardware.panels[0].rgb565() == right


def test_scratch_is_never_the_buffer_that_was_just_sent():
    screens = Board(VirtualHardware("table")).screens
    first = screens.scratch()
    assert screens.scratch() is first
    screens.send(1, 0, 0, 4, 4, first)
    assert screens.scratch() is not first


def test_bad_arguments_are_refused():
    screens = Board(VirtualHardware("table")).screens
    with raises(ValueError, "too few"):
        screens.send(1, 0, 0, 4, 4, RED)
    with raises(ValueError, "offsets"):
        screens.calibrate(0, (200, 0, False, False, False))


def test_the_panel_model_takes_bytes_split_anywhere_and_reports_what_changed():
    hardware = VirtualHardware("solo")
    Board(hardware)
    panel = hardware.panels[0]
    panel.take_dirty()
    for code, data in ((0x2A, b"\0\x05\0\x06"), (0x2B, b"\0\x07\0\x08"), (0x2C, RED * 3 + BLUE)):
        panel.command(code)
        for byte in data:
            panel.data(bytes((byte,)))
    assert (pixel(panel, 5, 8), pixel(panel, 6, 8)) == (RED, BLUE)
    assert panel.take_dirty() == (5, 7, 2, 2)
    assert panel.take_dirty() is None


def test_power_vcom_and_gamma_are_set_before_the_display_comes_on_and_again_after_a_replug():
    hardware = VirtualHardware("table")
    codes = []
    hardware.buses[0].command = lambda panels, code, data=b"": codes.append(code)
    board = Board(hardware)
    needed = {0xC0, 0xC1, 0xC2, 0xC5, 0xE0, 0xE1}
    assert needed <= set(codes[: codes.index(0x29)])
    codes.clear()
    board.screens.revive(2)
    while not board.screens.ready & 4:
        hardware.advance_to(board.next_due())
        board.tick()
    assert needed <= set(codes[: codes.index(0x29)])
