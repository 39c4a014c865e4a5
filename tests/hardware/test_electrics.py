from dataclasses import replace

import pytest

from hardware import circuit
from hardware.checks import power, ribbon
from hardware.guides import pages


def test_the_ribbon_is_clean_only_with_its_resistors_and_the_guide_says_so(ngspice, tmp_path):
    results = {case: ribbon.simulate(tmp_path, case) for case in (*ribbon.DESIGN, ribbon.BARE)}
    assert [results[case].faults() for case in ribbon.DESIGN] == [[]] * len(ribbon.DESIGN)
    assert len(results[ribbon.BARE].faults()) == 4
    assert pages.ribbon_table(results) in pages.CHECKS.read_text(encoding="utf-8")


def test_the_ribbon_fails_when_it_is_clocked_far_too_fast(ngspice, tmp_path):
    assert ribbon.simulate(tmp_path, ribbon.Case(48_000_000, "slow")).faults()


@pytest.mark.parametrize("pads", [2, 4, 6])
def test_the_power_budget_holds(pads):
    assert power.faults(pads) == []


def test_hungry_backlights_would_break_the_budget():
    broken = [fault.split(":")[0] for fault in power.faults(6, backlight=80)]
    assert {"The main fuse, on flat cells", "A USB 2 port"} <= set(broken)


def test_a_shorted_pad_would_overload_its_buffer_without_the_slow_lines_resistors(hub, pad):
    assert power.into_shorted_pad(circuit.of_table(hub, pad)) == pytest.approx(66, abs=1)
    direct = {"/RES": "/RST", "/LOAD": "/KLOAD", "/CLOCK": "/KCLK"}
    bare = {
        ref: replace(part, pads=tuple(replace(p, net=direct.get(p.net, p.net)) for p in part.pads))
        for ref, part in pad.footprints.items()
    }
    table = circuit.of_table(hub, replace(pad, footprints=bare))
    assert power.into_shorted_pad(table) > power.BUFFER_SUPPLY_LIMIT


def test_the_cells_supply_the_load_and_every_loss():
    amps = power.drawn(2, 3.7) / 1000
    at_vsys = 3.7 - 0.35 - 0.4 * amps
    load = (25 + 33 + 2 * 2 + 2 * 35) / 1000 * 3.3
    assert amps * at_vsys * 0.87 == pytest.approx(load)
