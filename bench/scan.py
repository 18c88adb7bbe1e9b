"""Measure how well and how fast cards are read from simulated photos: `python -m bench.scan [tuning] [--every N]`."""

import argparse
import os
import statistics
from collections import Counter

import psutil

from companion.problems import Problem
from companion.scan import reader_process
from companion.scan.reader_messages import Reading, StrayText
from tests.scan.simulator import layouts, photos, scoring

_SETS = {
    "tuning": (layouts.TUNING, layouts.TUNING_FONTS, 0),
    "kept-out": (layouts.KEPT_OUT, layouts.KEPT_OUT_FONTS, 2000),
}


def _children_seconds() -> float:
    # A child's time is counted only once it has been waited for, and the runner does that in the background.
    psutil.wait_procs(psutil.Process().children(), timeout=5)
    return os.times().children_user + os.times().children_system


def _read(data: bytes) -> tuple[list[Reading], bool, float]:
    """Read the photo as the server does, so the time includes starting the process and loading the models.

    Return the cards, whether the player would be warned of a missed card, and the time.
    """
    before = _children_seconds()
    try:
        reports = list(reader_process.read(data))
    except Problem:
        return [], True, _children_seconds() - before
    found = [report for report in reports if isinstance(report, Reading)]
    return found, any(isinstance(report, StrayText) for report in reports), _children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=_SETS, default="kept-out")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="read only every Nth photo")
    parser.add_argument("--seed", type=int, default=0, help="added to every photo's seed")
    parser.add_argument("--awkward", action="store_true", help="make one card in each photo overlap or fade")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    names: Counter[tuple[bool, bool]] = Counter()
    warnings: Counter[tuple[bool, bool]] = Counter()
    cards, nines = 0, []
    designs, fonts, seed = _SETS[args.set]
    arrangements = photos.AWKWARD * 3 if args.awkward else photos.ARRANGEMENTS
    for shot in list(photos.series(designs, fonts, seed + args.seed, arrangements))[:: args.every]:
        data, printed = photos.photograph(*shot)
        found, warned, seconds = _read(data)
        total += (verdicts := scoring.tally(printed, found))
        names += scoring.tally_names(printed, found)
        warnings[verdicts["missed"] > 0, warned] += 1
        cards += len(printed)
        nines += [seconds] * (len(printed) == 9)
        print(f"{shot[0]:4} {shot[2]:17} {shot[3]:9} {seconds:4.1f} s  {dict(verdicts)}", flush=True)
    for verdict in ("whole", "queried", "partial", "wrong", "missed", "invented"):
        print(f"{verdict:9}{total[verdict]:4} of {cards}  {total[verdict] / cards:6.1%}")
    for label, right in (("Right", True), ("Wrong", False)):
        print(f"{label} names: {names[right, True]} marked, {names[right, False]} not marked")
    for label, missed in (("a card missed", True), ("no card missed", False)):
        print(f"Photos with {label}: {warnings[missed, True]} warned, {warnings[missed, False]} not warned")
    if nines:
        print(f"Nine cards: median {statistics.median(nines):.1f} s of CPU, at most {max(nines):.1f} s")


if __name__ == "__main__":
    main()
