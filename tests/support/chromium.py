"""Finding Chromium or Chrome, or installing one. Browser tests fail without it; they never skip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.programs import apt_install

# A made-up name makes the origin non-secure, as a table on Wi-Fi is.
HOST = "table.test"
# Only a failing test waits this long, however slow the machine.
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
    """The browser's environment. On Linux it sets text as a phone does, so that sizes and screenshots predict one."""
    if not shutil.which("fc-list"):
        return dict(os.environ)
    families = subprocess.run(["fc-list", ":", "family"], capture_output=True, text=True, check=True).stdout
    if missing := [package for family, package in _FONTS.items() if family not in families]:
        apt_install(*missing)
    settings = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))} if sys.platform == "linux" else {}
    return {**os.environ, **settings}


def _find(playwright):
    places = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, _ON_PATH),
        *_INSTALLED,
        playwright.chromium.executable_path,
    )
    return next((place for place in places if place and Path(place).is_file()), None)


def launch(playwright):
    if not _find(playwright):
        apt_install("chromium-headless-shell")
    if not _find(playwright):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    path = _find(playwright)
    assert path, "No Chromium or Chrome was found, and none could be installed. Set CHROMIUM to its path."
    # Every other name fails to resolve, so nothing leaves this machine.
    rules = f"MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    return playwright.chromium.launch(executable_path=path, args=arguments, env=_with_android_fonts())
