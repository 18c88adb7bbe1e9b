"""These helpers find and start Chromium or Chrome."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.programs import missing, require

# A made-up name makes the origin non-secure, as a table on Wi-Fi is.
HOST = "table.test"
# The timeout is generous, so that only a failing test reaches it, however slow the machine is.
PATIENCE_MS = 20_000
# The headless shell comes first, because a whole Chromium draws its own window for every phone.
_ON_PATH = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_INSTALLED = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
)
_FONTS = {"Roboto": "fonts-roboto", "Noto Color Emoji": "fonts-noto-color-emoji"}


def _with_android_fonts():
    """Return the browser's environment.

    On Linux it uses Android's fonts, so that text takes as much room as on a phone.
    """
    if sys.platform != "linux":
        return dict(os.environ)
    families = subprocess.check_output([require("fc-list", "fontconfig"), ":", "family"], text=True)
    for family, package in _FONTS.items():
        if family not in families:
            missing(f"the font {family}", package)
    return {**os.environ, "FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}


def _find(playwright):
    places = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, _ON_PATH),
        *_INSTALLED,
        playwright.chromium.executable_path,
    )
    return next((place for place in places if place and Path(place).is_file()), None)


def launch(playwright):
    path = _find(playwright) or missing("Chromium (or Chrome, or a path in CHROMIUM)", "chromium-headless-shell")
    # Every other name fails to resolve, so nothing leaves this machine.
    rules = f"MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    return playwright.chromium.launch(executable_path=path, args=arguments, env=_with_android_fonts())
