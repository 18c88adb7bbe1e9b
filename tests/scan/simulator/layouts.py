"""Each layout arranges a card in a way that the rulebook allows. Positions are percentages of its width and height."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from tests.support.programs import missing

# Each font gives its Debian package, its file for text, and its file for names and numbers.
_FONTS = {
    "dejavu": ("fonts-dejavu-core", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    "dejavu serif": ("fonts-dejavu-core", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"),
    "liberation": ("fonts-liberation", "LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    "liberation serif": ("fonts-liberation", "LiberationSerif-Italic.ttf", "LiberationSerif-Bold.ttf"),
    "vollkorn": ("fonts-vollkorn", "Vollkorn-Regular.ttf", "Vollkorn-Bold.ttf"),
    "lato": ("fonts-lato", "Lato-Regular.ttf", "Lato-Black.ttf"),
    "caladea": ("fonts-crosextra-caladea", "Caladea-Regular.ttf", "Caladea-Bold.ttf"),
    "comic": ("fonts-comic-neue", "ComicNeue-Bold.?tf", "ComicNeue-BoldItalic.?tf"),
}
TUNING_FONTS = ("dejavu", "dejavu serif", "liberation", "liberation serif", "vollkorn")
KEPT_OUT_FONTS = ("lato", "caladea", "comic")


@cache
def font_file(family, bold):
    package, *names = _FONTS[family]
    return next(Path("/usr/share/fonts").rglob(names[bold]), None) or missing(f"the font {names[bold]}", package)


@cache
def font(family, size, bold=False):
    return ImageFont.truetype(font_file(family, bold), size)


class Layout(NamedTuple):
    name: tuple[int, int, int] = (58, 9, 66)  # The values are the centre's x and y, and the width.
    art: tuple[int, int, int, int] | None = (9, 18, 91, 54)
    text: tuple[int, int, int, int] = (9, 57, 91, 83)
    cost: tuple[int, int] = (13, 10)
    attack: tuple[int, int] = (14, 90)
    health: tuple[int, int] = (86, 90)
    badge: int = 10  # This is the badge's radius.
    name_size: int = 42
    text_size: int = 31
    border: int = 3
    frame: str = "#20180f"
    paper: str = "#e9dcb8"
    panel: str | None = None
    ink: str = "#1c140a"
    digits: str = "white"
    outlined: bool = True
    claw_disc: str | None = None
    heart: str = "#c4202a"
    crystal: str = "#2a6fd0"
    capitals: bool = False
    left: bool = False
    kind_line: int | None = None
    footer: bool = False
    rounded: bool = True


_DARK = {"paper": "#2b2636", "ink": "#f1ead8"}
_GREY = {"paper": "white", "ink": "black", "digits": "black", "outlined": False, "heart": "#bbb", "crystal": "#ccc"}

TUNING = {
    "classic": Layout(panel="#f8f1dc", claw_disc="#d9a520"),
    "banner": Layout((50, 54, 80), (10, 6, 90, 48), (12, 61, 88, 84), paper="#8a6a45", panel="#efe3c4", badge=11),
    "column": Layout(art=(28, 17, 94, 58), text=(8, 63, 92, 94), attack=(14, 29), health=(14, 47), left=True),
    "night": Layout(**_DARK, frame="#b89a4a", attack=(64, 90), capitals=True, claw_disc="#777", badge=9),
    "thrifty": Layout(**_GREY, frame="black", border=1, art=None, text=(9, 35, 91, 78), rounded=False),
    "trade": Layout(text=(9, 63, 91, 83), kind_line=59, footer=True, border=4, frame="black", paper="#b9c9a5", badge=8),
    "bleed": Layout((50, 60, 84), (0, 0, 100, 100), (8, 66, 92, 84), **_DARK, panel="#17141d", border=0),
    "mirrored": Layout(attack=(86, 89), health=(14, 89), frame="#5a1f1f", paper="#f4efe6", text_size=27),
    "crown": Layout((50, 23, 84), (9, 29, 91, 62), (9, 66, 91, 94), attack=(64, 10), health=(86, 10), name_size=36),
}
KEPT_OUT = {
    "right rail": Layout(
        (60, 8, 64), (6, 16, 74, 60), (7, 64, 93, 95), attack=(86, 30), health=(86, 50), paper="#d5e3ee",
        frame="#27405c", panel="white", claw_disc="#e07b1a", crystal="#7a3fc0", badge=9,
    ),
    "waist": Layout(
        art=(5, 17, 95, 58), text=(9, 68, 91, 92), attack=(15, 58), health=(85, 58), paper="#1f3a2c", ink="#fff6dd",
        frame="#e8e2d0", digits="#ffe680", footer=True, left=True, text_size=29,
    ),
    "plinth": Layout(
        (50, 51, 86), (4, 3, 96, 45), (8, 61, 92, 81), attack=(38, 90), health=(62, 90), paper="#f7f3ea",
        frame="#999", border=1, capitals=True, kind_line=58, digits="black", outlined=False, heart="#f08a8a",
        crystal="#8fd4f0", name_size=38, rounded=False,
    ),
    "caption": Layout(
        (50, 91, 50), (8, 5, 92, 52), (8, 56, 92, 82), paper="#c9a36a", frame="#3b2a18", panel="#f3e6c8", border=2,
        claw_disc="#444", name_size=40, text_size=28,
    ),
}  # fmt: skip
