"""What can be checked of the chip's code with no MicroPython image."""

import ast
import json
import subprocess
from pathlib import Path

import pytest
from pioemu import State, emulate

import pondside_fw
from pondside_fw.board import pio
from testbed.chip.presses import Tally, tally

FIRMWARE = Path(pondside_fw.__file__).parent.parent
SOURCES = sorted(FIRMWARE.rglob("*.py"))
CLOCK, LOAD, HUB_PIN = 1 << 14, 1 << 15, 27


def samples(program, read_pins, count, **options):
    """Runs a key program, and gives the (cycle, word) of each push."""
    state = State(pin_directions=CLOCK | LOAD, pin_values=CLOCK | LOAD)
    pushes = []
    for _, after in emulate(
        list(program),
        initial_state=state,
        input_source=read_pins,
        stop_when=lambda _, state: len(pushes) == 2 * count,
        shift_isr_right=False,
        **options,
    ):
        if after.receive_fifo:
            pushes.append((after.clock, after.receive_fifo.pop()))
    return pushes


class ShiftRegisters:
    """Six 74HC165s. `inputs(cycle)` gives the byte on each one's parallel inputs."""

    def __init__(self, inputs, hub_open):
        self.inputs = inputs
        self.hub_open = hub_open
        self.held = [0] * 6
        self.clock = CLOCK

    def __call__(self, state: State) -> int:
        pins = state.pin_values
        if not pins & LOAD:
            self.held = self.inputs(state.clock)
        elif pins & CLOCK and not self.clock:
            self.held = [byte << 1 & 0xFF for byte in self.held]
        self.clock = pins & CLOCK
        hub = self.hub_open(state.clock) << HUB_PIN
        return sum(byte >> 7 << pad for pad, byte in enumerate(self.held)) | hub


def latch(inputs, count, hub_open=lambda _: True):
    options = {"set_base": 14, "set_count": 1, "side_set_base": 15, "side_set_count": 1}
    registers = ShiftRegisters(inputs, hub_open)
    return samples(pio.PADS_AND_HUB, registers, count, jmp_pin=HUB_PIN, **options)


def bytes_in(first, second):
    rows = first << 24 | second
    return [sum((rows >> 6 * line + pad & 1) << line for line in range(8)) for pad in range(6)]


@pytest.mark.parametrize("hub_open", [True, False])
def test_the_latch_reads_every_pad_and_the_hub_once_in_1000_cycles(hub_open):
    pads = [0xBF, 0xBE, 0x95, 0xAA, 0xFF, 0x80]
    pushes = latch(lambda _: pads, 3, lambda _: hub_open)
    (began, first), (_, second) = pushes[:2]
    assert bytes_in(first, second) == pads
    assert first >> 24 == hub_open
    assert [cycle - began for cycle, _ in pushes[::2]] == [0, 1000, 2000]


@pytest.mark.trap("picozero 119")
def test_a_sample_is_one_instant_on_every_pad_and_the_hub():
    for closes_at in range(995, 1075):

        def is_open(t, at=closes_at):
            return t < at

        (_, first), (_, second) = latch(lambda t: [0xBF if is_open(t) else 0x80] * 6, 2, is_open)[
            2:
        ]
        assert (bytes_in(first, second), first >> 24) in (([0xBF] * 6, 1), ([0x80] * 6, 0))


def test_direct_keys_are_read_once_in_1000_cycles():
    def read_pins(state: State) -> int:
        return 0x2003_D234

    pushes = samples(pio.DIRECT, read_pins, 2)
    assert [word for _, word in pushes] == [0, 0x2003_D234] * 2
    assert pushes[3][0] - pushes[1][0] == pio.SAMPLE_CYCLES


@pytest.mark.trap("micropython 17228")
def test_firmware_never_stops_the_clocks():
    for source in SOURCES:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            name = getattr(node, "attr", None) or getattr(node, "name", None)
            assert name not in ("lightsleep", "deepsleep"), source


@pytest.mark.parametrize("stride", [23, pytest.param(1, marks=pytest.mark.long)])
def test_translated_code_matches_the_interpreter_on_every_opcode(harness, stride):
    output = subprocess.check_output(["node", harness / "check-translation.js", str(stride)])
    result = json.loads(output)
    assert result["differing"] == []
    assert result["compared"] > 100_000 // stride


def test_the_tally_counts_each_kind_of_fault():
    a, b, c = (0, 0), (1, 0), (2, 0)
    assert tally([[a, b, c]], [(a, 1), (b, 2), (c, 3)]) == Tally(3, 0, 0, 0)
    assert tally([[a, b, c]], [(a, 1), (c, 3)]) == Tally(3, 1, 0, 0)
    assert tally([[a, b, c]], [(a, 1), (c, 2), (b, 3)]) == Tally(3, 0, 1, 0)
    assert tally([[a, b, c]], [(a, 1), (b, 1), (c, 3)]) == Tally(3, 0, 1, 0)
    assert tally([[a]], [(a, 1), (a, 9)]) == Tally(1, 0, 0, 1)
