"""These helpers make picture files and ready-made readings, without loading the card reader."""

import io
import struct
import zlib

from PIL import Image

from companion.scan import pictures
from companion.scan.reader_messages import Reading
from companion.storage import stored_cards


def file_of(colour="red", size=(90, 60), kind="JPEG", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def png_claiming(width, height):
    real, header = file_of(kind="PNG"), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


PICTURE = pictures.from_image(Image.new("RGB", (40, 40), "green"))


def read_as(name, cost, attack=None, health=None, text="", unsure=()):
    return Reading(name, cost, attack, health, text, "", unsure, PICTURE.whole, PICTURE)


IBEX = read_as("Mountain Ibex", 3, 2, 4, "Charge.")


GALE = read_as("Gale", 2, text="Deal 3 damage.")


def form(number, reading, **changes):
    values = {name: getattr(reading, name) for name in ("name", "cost", "attack", "health", "text")} | changes
    return {f"{number}-{name}": "" if value is None else value for name, value in values.items()}


def library(db):
    return {known.card.name: known.card for known in stored_cards.matching(db)}
