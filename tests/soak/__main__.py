"""`make soak`: the long, seeded attempt to break the product. tests/soak has its quick slices."""

import argparse
import multiprocessing
import time
from collections import Counter

from pondside_fw.board.profiles import PROFILES
from tests.soak import games, mashing, outside_games, parsers, sealed, uptime

GAMES = 100_000
BATCH = 500


def play_games(pool, seed):
    starts = range(seed * GAMES, (seed + 1) * GAMES, BATCH)
    endings = sum(pool.map(games.play_all, [range(n, n + BATCH) for n in starts]), Counter())
    return {" ".join(ending): count for ending, count in sorted(endings.items())}


def mash(pool, seed):
    runs = [(seed, 60, board) for board in PROFILES]
    return dict(sum(pool.starmap(mashing.mash, runs), Counter()))


def break_things(pool, seed):
    runs = [(4 * seed + n, 15, board, True) for board in PROFILES for n in range(4)]
    return dict(sum(pool.starmap(mashing.mash, runs), Counter()))


def stay_up(pool, seed):
    return uptime.stay_up(switches=500, minutes=8 * 60)


def fuzz(pool, seed):
    found = {f"{r.name} refused of 5,000": parsers.fuzz_reader(r, 5000) for r in parsers.READERS}
    found["protocol lines refused of 5,000"] = parsers.fuzz_protocol(5000)
    found["lesson links refused of 5,000"] = sealed.fuzz_links(5000)
    found["results codes refused of 5,000"] = sealed.fuzz_codes(5000)
    parsers.fuzz_stored_data(500)
    return found


def slip(pool, seed):
    seeds = range(200 * seed, 200 * seed + 200)
    return {"slips refused of 200": sum(pool.map(outside_games.slip, seeds))}


def weigh(pool, seed):
    found = {}
    for reader in parsers.READERS:
        seconds = parsers.refuse_huge(reader)[1]
        assert seconds < 1, f"{reader.name}: a huge file took {seconds:.1f} s to refuse"
        found[f"{reader.name}, ms to refuse 2 GB"] = round(1000 * seconds)
    for name, growth in parsers.growths().items():
        assert growth < parsers.WORST_GROWTH, f"{name}: 10x the input cost {growth:.1f}x"
        found[f"{name}, cost of 10x the input"] = round(growth, 1)
    return found


PARTS = {
    "games": play_games,
    "mashing": mash,
    "faults": break_things,
    "uptime": stay_up,
    "fuzz": fuzz,
    "slips": slip,
    "limits": weigh,
}


def main():
    parser = argparse.ArgumentParser(prog="make soak ARGS=", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--seed", type=int, default=0, help="for games, mashing, faults and slips")
    arguments = parser.parse_args()
    with multiprocessing.Pool() as pool:
        for name in arguments.only or PARTS:
            started = time.monotonic()
            figures = PARTS[name](pool, arguments.seed)
            print(f"{name}: passed in {time.monotonic() - started:.0f} s")
            for what, figure in sorted(figures.items()):
                print(f"  {what}: {figure:,}", flush=True)


if __name__ == "__main__":
    main()
