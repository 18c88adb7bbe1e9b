"""`make bench` runs every part of the benchmark, and `make bench ARGS="relay load"` runs the named parts."""

import argparse
import os
import platform
from collections.abc import Callable, Iterator
from functools import partial

from bench import browser, groups, kills, load, previews, relay, scale, stalls, touches, uploads

PARTS: dict[str, Callable[[], Iterator[str]]] = {
    "relay": relay.against_boardgame_io,
    "tap": browser.tap_to_other_screen,
    "touches": touches.of_the_baseline,
    "own": browser.own_tap,
    "visit": browser.opening_the_table,
    "load": load.steady_load,
    "rate": load.highest_rate,
    "scale": scale.long_games_and_many_games,
    "groups": groups.many_against_one,
    "stalls": stalls.longest_stalls,
    "uploads": uploads.while_tables_play,
    "previews": previews.tangled_boards,
    "weight": browser.first_load,
    "start": scale.start_up,
    "kills": kills.at_random_moments,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--against", metavar="COMMIT", help="run `tap` side by side with this commit")
    asked = parser.parse_args()
    if unknown := [name for name in asked.parts if name not in PARTS]:
        parser.error(f"no such part: {', '.join(unknown)}")
    PARTS["tap"] = partial(browser.tap_to_other_screen, asked.against)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in asked.parts or PARTS:
        for line in PARTS[name]():
            print(f"{name}: {line}", flush=True)
