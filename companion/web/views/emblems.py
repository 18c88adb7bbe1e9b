"""A coat of arms for a card that has no picture: a field, a division and a figure, all drawn from the card's key."""

import hashlib

from markupsafe import Markup

from companion.web.plumbing.kept import per_language

# Each field with the shade of its division. Every ink stands out on all of them.
_FIELDS = (
    ("#b3261e", "#7a1410"), ("#c2570c", "#853505"), ("#8a6d00", "#574400"), ("#4d7c0f", "#2d4d05"),
    ("#0b7a4b", "#054a2d"), ("#0b7f8a", "#064e57"), ("#1d64c8", "#103d82"), ("#33339c", "#1b1b5e"),
    ("#7b34c4", "#4c1c80"), ("#b82385", "#771254"), ("#6b4226", "#3d2312"), ("#4a5563", "#232a33"),
)  # fmt: skip
_INKS = ("#fff", "#ffdf5e", "#b5f3ff", "#ffcfdf")
# The figure fills 24 by 24. Divisions reach far past it, so that the emblem fills a box of any shape.
_DIVISIONS = (
    "M12-99h200v222H12z",
    "M-99 12h222v200H-99z",
    "M-99-99l222 222H-99z",
    "M12-99v222h111V12H-99V-99z",
    "M-99-99l222 222V-99L-99 123z",
    "M12 2l120 120h-240z",
    "M12-4a16 16 0 1 0 .1 0z",
    "M12-9l21 21-21 21-21-21z",
    "M1-99h22v222H1z",
    "M-99-2h222v7H-99zm0 14h222v7H-99zm0 14h222v7H-99z",
)
_FIGURES = {
    "sun": "M12 7a5 5 0 1 0 .1 0zM12 0l2 5h-4zm0 24l2-5h-4zM0 12l5 2v-4zm24 0l-5 2v-4zM3 3l6 3-3 3zm18 0l-6 3 3 3z"
    "M3 21l6-3-3-3zm18 0l-6-3 3-3z",
    "moon": "M14 1a11 11 0 1 0 9 16A9.5 9.5 0 0 1 14 1z",
    "fir": "M12 0l6 8h-3l6 7h-4l6 6h-9v3h-4v-3H1l6-6H3l6-7H6z",
    "peaks": "M0 22L9 2l6 12 3-5 6 13zM9 7l-2 5 2-1 2 1z",
    "fish": "M0 12Q8 0 18 10l6-5v14l-6-5Q8 24 0 12zm6-3a1.5 1.5 0 1 0 .1 0z",
    "bird": "M0 3q8 0 11 6l1-5 4 2-2 1v2q3-6 10-6-1 11-9 13l3 7H7l3-7Q1 14 0 3z",
    "bull": "M2 1q0 6 6 6h8q6 0 6-6 5 10-5 11l-2 11H9L7 12Q-3 11 2 1zm7 11v2h2v-2zm4 0v2h2v-2z",
    "tower": "M3 1h4v3h3V1h4v3h3V1h4v7l-3 2 2 13h-5v-5a3 3 0 0 0-6 0v5H4l2-13-3-2z",
    "key": "M10 12a6 6 0 1 1 4 0v4h5v3h-5v2h5v3h-9zm2-8a2.5 2.5 0 1 0 .1 0z",
    "crown": "M0 5l7 6 5-9 5 9 7-6-3 13H3zm3 15h18v3H3z",
    "leaf": "M23 1Q24 22 6 20l-3 4-2-2 4-4Q0 1 23 1zM7 18L18 6 8 14z",
    "waves": "M0 5q6-6 12 0t12 0v5q-6 6-12 0T0 10zm0 10q6-6 12 0t12 0v5q-6 6-12 0T0 20z",
    "paw": "M12 11q5 1 8 9-1 4-8 2-7 2-8-2 3-8 8-9zM8 1a3 4 0 1 0 .1 0zm8 0a3 4 0 1 0 .1 0zM2 8a2.5 3 0 1 0 .1 0z"
    "m20 0a2.5 3 0 1 0 .1 0z",
    "mushroom": "M0 14a12 13 0 0 1 24 0h-9l2 9H7l2-9zm8-8a2 2 0 1 0 .1 0zm8 1a2 2 0 1 0 .1 0z",
    "bell": "M12 0q8 2 8 13l3 6H1l3-6q0-11 8-13zM8 20h8a4 4 0 0 1-8 0z",
    "anchor": "M10 0h4v4h4v3h-4v12q4-1 5-4l-2-1 7-3q0 11-12 13Q0 22 0 11l7 3-2 1q1 3 5 4V7H6V4h4z",
    "star": "M12 0l3.2 8.4 8.8.6-6.8 5.8 2.2 8.7L12 18.7l-7.4 4.8 2.2-8.7L0 9l8.8-.6z",
    "horseshoe": "M2 1h7Q2 18 12 18T15 1h7v3h-1q6 20-9 20T3 4H2z",
    "eye": "M0 12q12-16 24 0-12 16-24 0zm12-6a6 6 0 1 0 .1 0zm0 3a3 3 0 1 0 .1 0z",
    "clover": "M12 12C-2-4 26-4 12 12 28-2 28 26 12 12 26 28-2 28 12 12-4 26-4-2 12 12z",
    "cup": "M3 1h18q0 11-7 13v6l5 3H5l5-3v-6Q3 12 3 1z",
    "axe": "M10.5 0h3v6Q18 6 20 1q7 8 0 16-2-5-6.5-5v12h-3V12Q6 12 4 17-3 9 4 1q2 5 6.5 5z",
    "fox": "M1 1l8 6h6l8-6-1 13-10 10L2 14zm5 11l2 3h2zm12 0l-4 3h2z",
    "hare": "M9 11Q1 0 7 0q4 2 4 10h2q0-8 4-10 6 0-2 11a8 7 0 1 1-6 0zm-1 5v2h2v-2zm6 0v2h2v-2z",
    "boat": "M11 0v16H2zm2 3l9 13h-9zM0 18h24l-5 6H5z",
    "moth": "M12 9Q17 0 24 1q0 10-6 12 7 11-2 10l-4-6-4 6q-9 1-2-10Q0 11 0 1q7-1 12 8z",
    "acorn": "M11 0h2v3q9 1 9 7H2q0-6 9-7zM4 12h16q0 9-8 12-8-3-8-12z",
    "cottage": "M12 1l12 11h-3v11h-6v-8H9v8H3V12H0z",
}


@per_language
def emblem(key: str) -> Markup:
    field, ink, division, figure = hashlib.sha256(key.encode()).digest()[:4]
    ground, shade = _FIELDS[field % len(_FIELDS)]
    shapes = list(_FIGURES.values())
    return Markup(
        '<svg class="art" viewBox="-4 -4 32 32" aria-hidden="true"><path fill="{}" d="M-99-99h222v222H-99z"/>'
        '<path fill="{}" d="{}"/><path fill="{}" fill-rule="evenodd" d="{}"/></svg>'
    ).format(
        ground, shade, _DIVISIONS[division % len(_DIVISIONS)], _INKS[ink % len(_INKS)], shapes[figure % len(shapes)]
    )
