"""This script runs Herdstone Companion from a checkout, as `python app.py`."""

import sys

# This comes before the other imports, which an older Python can't read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Herdstone Companion needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")

from companion.cli import main

if __name__ == "__main__":
    sys.exit(main())
