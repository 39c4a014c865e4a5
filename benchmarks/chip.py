"""Measures the firmware on an emulated RP2040, in the chip's own time. See docs/performance.md."""

import argparse
import itertools
import json
import math
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from pondside_fw.rules.registry import GAMES
from testbed.chip import games, presses, race
from testbed.chip.rig import HARNESS, Rig, firmware

Figures = dict[str, Any]

RACES = 2  # run side by side, each on a chip of its own
AT_MOST = {
    "card_ms_p50": 16.7,
    "card_ms_p99": 25,
    "numerals_ms_p99": 60,
    "presses_lost": 0,
    "presses_misordered": 0,
    "presses_invented": 0,
    "boot_ms": 2000,
}
AT_LEAST = {"baseline_ratio": 12, "heap_free_min": 60_000}


def percentile(values: list[float], rank: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return round(sorted(values)[math.ceil(len(values) * rank / 100) - 1], 2)


def time_plays(runtime: str, seed: int, count: int) -> list[tuple[float, float]]:
    with Rig(runtime) as rig:
        plays = itertools.islice(race.plays(rig, seed), count)
        return [(play.card_ms, play.numerals_ms) for play in plays]


def time_baseline(runtime: str) -> Figures:
    with Rig(runtime, files=firmware("table", "full_frames")) as rig:
        ends: list[float] = []
        rig.on_pixels = lambda at, _: ends.append(at)
        rig.wait_for_text("done")
        return {"baseline_ms": round(ends[-1] - rig.times("led")[-1], 1)}


def time_boot(runtime: str) -> Figures:
    with Rig(runtime) as rig:
        return {"boot_ms": round(race.time_to_first_press(rig))}


def count_presses(runtime: str, seed: int, count: int) -> Figures:
    tally = presses.stress(runtime, "table", count, seed)
    return {
        "presses": tally.pressed,
        "presses_lost": tally.lost,
        "presses_misordered": tally.misordered,
        "presses_invented": tally.invented,
    }


def measure(runtime: str, plays: int, press_count: int, seed: int) -> Figures:
    with ProcessPoolExecutor() as pool:
        share = math.ceil(plays / RACES)
        races = [pool.submit(time_plays, runtime, seed + n, share) for n in range(RACES)]
        heaps = {
            f"{game}, {place}": pool.submit(games.least_heap, runtime, game, seed, place == "class")
            for game in GAMES
            for place in ("party", "class")
        }
        others = [
            pool.submit(time_baseline, runtime),
            pool.submit(time_boot, runtime),
            pool.submit(count_presses, runtime, seed, press_count),
        ]
        cards = [card for job in races for card, _ in job.result()]
        numerals = [numeral for job in races for _, numeral in job.result()]
        figures: Figures = {
            "seed": seed,
            "plays": len(cards),
            "card_ms_p50": percentile(cards, 50),
            "card_ms_p99": percentile(cards, 99),
            "card_ms_max": percentile(cards, 100),
            "numerals_ms_p50": percentile(numerals, 50),
            "numerals_ms_p99": percentile(numerals, 99),
            "numerals_ms_max": percentile(numerals, 100),
            "heap_free": {case: job.result() for case, job in heaps.items()},
        }
        for other in others:
            figures |= other.result()
    figures["heap_free_min"] = min(figures["heap_free"].values())
    figures["baseline_ratio"] = round(figures["baseline_ms"] / figures["card_ms_p50"], 1)
    return figures


def misses(figures: Figures) -> list[str]:
    over = [f"{key} is over {most}" for key, most in AT_MOST.items() if figures[key] > most]
    return over + [f"{key} is under {low}" for key, low in AT_LEAST.items() if figures[key] < low]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=500)
    parser.add_argument("--presses", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path("build/bench.json"))
    arguments = parser.parse_args()
    runtime = os.environ.get("PONDSIDE_MICROPYTHON", "")
    if not Path(runtime).is_file():
        parser.error("set PONDSIDE_MICROPYTHON to the Pico's UF2 from micropython.org")
    if not (HARNESS / "node_modules").exists():
        parser.error(f"install Node.js 18 or later, then run `npm ci` in {HARNESS}")
    if min(arguments.plays, arguments.presses) < 1:
        parser.error("--plays and --presses must be 1 or more")
    print("Emulating. This takes some minutes.", file=sys.stderr)
    figures = measure(runtime, arguments.plays, arguments.presses, arguments.seed)
    text = json.dumps(figures, indent=2, sort_keys=True)
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    arguments.output.write_text(text + "\n", encoding="utf-8")
    print(text)
    if missed := misses(figures):
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
