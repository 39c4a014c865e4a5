"""`python -m hardware build | refresh | pictures`: what hardware/Makefile runs."""

import argparse
import shutil
import sys
from collections.abc import Iterator

from hardware import BOARDS, BUILD, ROOT, boards, cases, circuit, exports, kicad_file
from hardware.checks import fit, footprints, power, printing, ribbon, rules, signals, solids
from hardware.guides import pages, shopping
from hardware.programs import ProgramError
from pondside_fw.board.profiles import PROFILES


def _checks() -> Iterator[tuple[str, list[str]]]:
    hub, pad = boards.load("hub"), boards.load("pad")
    yield "generated files are current", pages.stale()
    yield (
        "signals match the firmware",
        signals.faults(circuit.of_table(hub, pad), PROFILES["table"]),
    )
    yield "power budget", power.faults(max(shopping.SIZES))
    for case in ribbon.DESIGN:
        faults = ribbon.simulate(BUILD / "ribbon", case).faults()
        yield f"ribbon at {case.hertz // 10**6} MHz, {case.chip} buffer", faults
    for board in (pad, hub):
        yield f"{board.name}: footprints match their drawings", footprints.faults(board)
        yield f"{board.name}: ERC", rules.schematic_faults(kicad_file(board.name, "sch"))
        yield (
            f"{board.name}: DRC, and match with the schematic",
            rules.board_faults(kicad_file(board.name, "pcb")),
        )
        pieces = cases.export(board.name)
        yield f"{board.name}: board and case fit", fit.faults(board, fit.assemble(board, pieces))
        if board is pad:
            left = fit.assemble(pad, pieces, left_handed=True)
            yield "pad: left-handed case fits", fit.faults(pad.left_handed(), left)
        faults = [
            f"{each.name}: {fault}"
            for each in pieces
            for fault in printing.faults(solids.printed(each))
        ]
        yield f"{board.name}: prints without supports", faults


def build() -> None:
    """Checks everything, and only then writes the files to order from."""
    for old in BUILD.glob("*-gerbers.zip"):
        old.unlink()
    failed = False
    for name, faults in _checks():
        print(f"{'FAILED' if faults else 'ok':7}{name}", *faults, sep="\n         ", flush=True)
        failed |= bool(faults)
    if failed:
        sys.exit("No Gerbers were written.")
    for name in BOARDS:
        exports.gerbers(name, BUILD)
        exports.placement(name, BUILD)
        exports.drawings(name, BUILD)
        exports.renders(name, BUILD)
    for pads in shopping.SIZES:
        counts = shopping.for_table(boards.load("hub"), boards.load("pad"), pads)
        (BUILD / f"parts-{pads}-pads.csv").write_bytes(
            shopping.spreadsheet(counts).encode("utf-8-sig")
        )
    print("\nEstimates:\n", *pages.power_tables().values(), sep="\n")
    print(f"Everything to order and print is in {BUILD.relative_to(ROOT)}/")


def refresh() -> None:
    for path, text in pages.generated().items():
        path.write_text(text, encoding="utf-8")
    results = {
        case: ribbon.simulate(BUILD / "ribbon", case) for case in (*ribbon.DESIGN, ribbon.BARE)
    }
    page = pages.filled(pages.CHECKS, {"ribbon": pages.ribbon_table(results)})
    pages.CHECKS.write_text(page, encoding="utf-8")


def pictures() -> None:
    for name in BOARDS:
        for path in exports.renders(name, BUILD):
            shutil.copy(path, pages.IMAGES)


def main() -> None:
    jobs = {job.__name__: job for job in (build, refresh, pictures)}
    parser = argparse.ArgumentParser(prog="python -m hardware")
    parser.add_argument("job", choices=jobs)
    job = jobs[parser.parse_args().job]
    BUILD.mkdir(parents=True, exist_ok=True)
    try:
        job()
    except ProgramError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
