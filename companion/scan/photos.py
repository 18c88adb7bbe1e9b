"""An uploaded photo is checked against the limits first, and only then decoded."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from companion.problems import Malformed, TooLarge

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 52
_SHORTEST_SIDE = 16
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1")

# A huge picture is refused here anyway, so Pillow's warning about it is silenced.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def too_large() -> TooLarge:
    return TooLarge("The file is larger than %(limit)s MB.", limit=MAX_MEGABYTES)


def _too_many_pixels() -> TooLarge:
    return TooLarge("The picture has more than %(limit)s megapixels. Send a smaller one.", limit=MAX_MEGAPIXELS)


def damaged() -> Malformed:
    return Malformed("That picture is damaged or cut short. Take or send it again.")


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\0\t\r\n ").startswith(b"%PDF-")


def open_header(data: bytes) -> Image.Image:
    """Open and check the picture without reading its pixels."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if data[4:12] in _HEIC_BRANDS:
        raise Malformed("HEIC pictures can't be opened here. Save it as a JPEG, or send it from the phone itself.")
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Malformed("That file is not a picture. JPEG, PNG and WebP will do.") from None
    except (OSError, ValueError):
        raise damaged() from None
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels()
    if min(image.size) < _SHORTEST_SIDE:
        raise Malformed("That picture is too small to show a card.")
    return image


def decode(data: bytes, longest: int) -> Image.Image:
    """Return the picture upright, in RGB on a white background, with no side longer than `longest` pixels."""
    image = open_header(data)
    scale = min(1, longest / max(image.size))
    try:
        image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # `convert` would clip 16-bit grey to white.
            image = image.point(lambda value: value / 256)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise damaged() from None
    image.thumbnail((longest, longest))
    # A new image carries none of the file's metadata.
    plain = Image.new("RGB", image.size, "white")
    plain.paste(image, mask=image if image.mode == "RGBA" else None)
    return plain
