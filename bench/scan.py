"""Measure how well and how fast cards are read from simulated photos: `python -m bench.scan [tuning] [--every N]`."""

import argparse
import os
import statistics
from collections import Counter

from companion.problems import Problem
from companion.scan import reader_process
from companion.scan.reader_messages import Reading
from tests.scan.simulator import layouts, photos, scoring

_SETS = {
    "tuning": (layouts.TUNING, layouts.TUNING_FONTS, 0),
    "kept-out": (layouts.KEPT_OUT, layouts.KEPT_OUT_FONTS, 2000),
}


def _children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def _read(data: bytes) -> tuple[list[Reading], float]:
    """Read the photo as the server does, so the time includes starting the process and loading the models."""
    before = _children_seconds()
    try:
        found = [report for report in reader_process.read(data) if isinstance(report, Reading)]
    except Problem:
        found = []
    return found, _children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=_SETS, default="kept-out")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="read only every Nth photo")
    parser.add_argument("--seed", type=int, default=0, help="added to every photo's seed")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    cards, nines = 0, []
    designs, fonts, seed = _SETS[args.set]
    for shot in list(photos.series(designs, fonts, seed + args.seed))[:: args.every]:
        data, printed = photos.photograph(*shot)
        found, seconds = _read(data)
        total += (verdicts := scoring.tally(printed, found))
        cards += len(printed)
        nines += [seconds] * (len(printed) == 9)
        print(f"{shot[0]:4} {shot[2]:17} {shot[3]:9} {seconds:4.1f} s  {dict(verdicts)}", flush=True)
    for verdict in ("whole", "queried", "partial", "wrong", "missed", "invented"):
        print(f"{verdict:9}{total[verdict]:4} of {cards}  {total[verdict] / cards:6.1%}")
    if nines:
        print(f"Nine cards: median {statistics.median(nines):.1f} s of CPU, at most {max(nines):.1f} s")


if __name__ == "__main__":
    main()
