"""Programs from Debian's packages."""

import os
import shutil
import subprocess

import pytest


def apt_install(*packages):
    """Only where that needs no password."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False, env=quiet)
        subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=False, env=quiet)


def require(program, package):
    """The program's path. Without it a test fails in CI, and elsewhere skips and says why."""

    def find():
        return shutil.which(program) or shutil.which(program, path="/usr/sbin")

    if not find():
        apt_install(package)
    if not find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program}, from Debian's {package}")
    return find()
