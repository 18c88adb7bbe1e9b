"""`make bench`, or `make bench ARGS="relay load"` for some of it."""

import os
import platform
import sys

from bench import browser, groups, kills, load, previews, relay, scale, stalls

PARTS = {
    "relay": relay.against_boardgame_io,
    "tap": browser.tap_to_other_screen,
    "own": browser.own_tap,
    "visit": browser.opening_the_table,
    "load": load.club_night,
    "scale": scale.long_games_and_many_games,
    "groups": groups.many_against_one,
    "stalls": stalls.longest_stalls,
    "previews": previews.tangled_boards,
    "weight": browser.first_load,
    "start": scale.start_up,
    "kills": kills.at_random_moments,
}

if __name__ == "__main__":
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or PARTS:
        for line in PARTS[name]():
            print(f"{name}: {line}", flush=True)
