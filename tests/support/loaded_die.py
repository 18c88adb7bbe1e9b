"""This script runs the program with fixed roll results: `python loaded_die.py ROOT m2,m33 ARGUMENTS`."""

import sys

if __name__ == "__main__":
    sys.path[0] = sys.argv.pop(1)
    results = iter(sys.argv.pop(1).split(","))

    from companion.cli import main
    from companion.tables import dispatch

    dispatch.roll = lambda _candidates: next(results)
    sys.exit(main())
