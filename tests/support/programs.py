"""Some tests need programs and fonts from Debian's packages. The tests install none of them; .ci/run does."""

import os
import shutil

import pytest


def missing(what, package):
    """Fail the test under .ci/run, and elsewhere skip it with the reason."""
    (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"needs {what}, from Debian's {package}")


def require(program, package):
    return shutil.which(program) or shutil.which(program, path="/usr/sbin") or missing(program, package)
