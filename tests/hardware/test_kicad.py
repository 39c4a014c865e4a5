import csv
import json
import shutil
import zipfile

import pytest

from hardware import BOARDS, HOME, boards, exports, kicad_file
from hardware.checks import rules
from hardware.sexpr import parse


@pytest.mark.parametrize("name", BOARDS)
def test_erc_finds_nothing(kicad, name):
    assert rules.schematic_faults(kicad_file(name, "sch")) == []


@pytest.mark.parametrize("name", BOARDS)
def test_drc_finds_nothing_and_the_board_matches_its_schematic(kicad, name):
    assert rules.board_faults(kicad_file(name, "pcb")) == []


def test_a_damaged_project_fails_each_check(kicad, tmp_path):
    for folder in ("pad", "library"):
        shutil.copytree(HOME / folder, tmp_path / folder)
    board, schematic = (tmp_path / "pad" / f"pad.kicad_{kind}" for kind in ("pcb", "sch"))
    tree = parse(board.read_text())
    (clock,) = (net.text() for net in tree.all("net") if net.text(1) == "/SCK")
    cut = [track for track in tree.all("segment") if track.one("net").text() == clock]
    tree.children = [child for child in tree.children if child not in cut]
    tree.one("segment").one("width").atoms = ["0.15"]
    board.write_text(str(tree))
    schematic.write_text(schematic.read_text().replace('(label "KCLK"', '(label "OOPS"', 1))

    kinds = {fault.split(":")[0] for fault in rules.board_faults(board)}
    assert {"unconnected_items", "track_width", "net_conflict"} <= kinds
    assert rules.schematic_faults(schematic)


@pytest.mark.parametrize("name", BOARDS)
def test_the_rules_suit_a_cheap_fab_and_hide_nothing(name):
    settings = json.loads(kicad_file(name, "pro").read_text())["board"]["design_settings"]
    floors = {
        "min_clearance": 0.153,
        "min_track_width": 0.153,
        "min_through_hole_diameter": 0.3,
        "min_via_annular_width": 0.15,
        "min_copper_edge_clearance": 0.5,
    }
    assert all(settings["rules"][rule] >= floor for rule, floor in floors.items())
    assert not settings.get("drc_exclusions")


@pytest.mark.parametrize("name", BOARDS)
def test_both_sides_have_a_filled_ground_plane(name):
    zones = parse(kicad_file(name, "pcb").read_text()).all("zone")
    filled = {
        (zone.one("layer").text(), zone.one("net_name").text())
        for zone in zones
        if zone.all("filled_polygon")
    }
    assert filled == {("F.Cu", "GND"), ("B.Cu", "GND")}


@pytest.mark.parametrize("name", BOARDS)
def test_the_silkscreen_warns_about_the_screens_pin_order(name):
    texts = parse(kicad_file(name, "pcb").read_text()).all("gr_text")
    printed = [text.text() for text in texts if text.one("layer").text() == "F.SilkS"]
    assert any("GND first, then VCC" in words for words in printed)


def test_the_pad_stays_within_the_cheapest_board_size(pad):
    (left, front), (right, back) = pad.outline
    assert max(right - left, back - front) <= 100


def test_the_fab_gets_every_layer_and_every_hole(kicad, tmp_path):
    with zipfile.ZipFile(exports.gerbers("pad", tmp_path)) as archive:
        suffixes = {name.rpartition(".")[2] for name in archive.namelist()}
        bare_holes = archive.read("pad-NPTH.drl").decode().count("\nX")
    assert suffixes >= {"gtl", "gbl", "gts", "gbs", "gto", "gbo", "gm1", "drl"}
    footprints = boards.load("pad").footprints.values()
    assert bare_holes == sum(not pad.number for each in footprints for pad in each.pads)


def test_the_placement_file_has_every_fitted_part(kicad, tmp_path, pad):
    with exports.placement("pad", tmp_path).open() as file:
        placed = {row["Ref"] for row in csv.DictReader(file)}
    assert placed == {ref for ref, footprint in pad.footprints.items() if footprint.kind}
