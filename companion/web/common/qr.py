"""These functions draw a QR code for a page or for a terminal."""

import io
import sys
from typing import Any

import qrcode
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage


def _code(url: str, border: int) -> "qrcode.QRCode[Any]":
    code = qrcode.QRCode(border=border, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(url)
    return code


def svg(url: str) -> Markup:
    # This kind of image has its own white background, so it can be scanned on a dark page.
    return Markup(_code(url, 4).make_image(image_factory=SvgPathFillImage).to_string(encoding="unicode"))


def for_terminal(url: str) -> str:
    code, out = _code(url, 2), io.StringIO()
    code.print_ascii(out, invert=True)
    try:
        out.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        # A legacy code page has no block characters, but coloured spaces work anywhere.
        rows = ("".join("\x1b[40m  " if dark else "\x1b[47m  " for dark in row) for row in code.get_matrix())
        return "".join(f"{row}\x1b[0m\n" for row in rows)
    return out.getvalue()
