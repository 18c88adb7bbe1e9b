"""A card's picture is re-encoded from its pixels in two sizes, and its id is a hash of its content."""

import hashlib
import io
import time

import msgspec
from PIL import Image

from companion.problems import OverLimit, Stale
from companion.runtime.child_processes import Runner
from companion.scan import photos
from companion.storage import stored_pictures
from companion.storage.database import Database

MAX_PICTURES = 2000
UNUSED_SECONDS = 24 * 3600  # This leaves time to save the form that the picture was taken for.
RUNNER = Runner(at_once=1, megabytes=1024, cpu_seconds=30, result_megabytes=2)
_WHOLE_PIXELS = 640
_TILE_PIXELS = 256
_CLEARED_AT_ONCE = 200


class Picture(msgspec.Struct, frozen=True):
    whole: bytes
    tile: bytes

    @property
    def id(self) -> str:
        return hashlib.sha256(self.whole).hexdigest()[:32]


def as_webp(image: Image.Image, longest: int) -> bytes:
    smaller, file = image.copy(), io.BytesIO()
    smaller.thumbnail((longest, longest))
    smaller.save(file, "WEBP", quality=78, method=1)
    return file.getvalue()


def from_image(image: Image.Image) -> Picture:
    return Picture(as_webp(image, _WHOLE_PIXELS), as_webp(image, _TILE_PIXELS))


def decode_in_child(data: bytes) -> Picture:
    """Decode a file into a picture. Only a child process may call this, because a file can use much memory."""
    return from_image(photos.decode(data, _WHOLE_PIXELS))


def from_file(data: bytes) -> Picture:
    """Decode a file in a child process.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    return RUNNER.run(decode_in_child, data)


def too_many_pictures() -> OverLimit:
    return OverLimit("The library holds at most %(limit)s pictures.", limit=MAX_PICTURES)


def store(db: Database, *new: Picture) -> None:
    """Store the pictures, and delete old ones that the group doesn't use."""
    now = time.time()
    with db.writing():
        for picture in new:
            stored_pictures.insert(db, picture.id, now, picture.whole, picture.tile)
        stored_pictures.delete_unused(db, now - UNUSED_SECONDS, _CLEARED_AT_ONCE)
        if stored_pictures.count(db) > MAX_PICTURES:
            raise too_many_pictures()


def checked_id(db: Database, picture_id: str) -> str:
    """Return the picture id that a form sent, or raise `Stale` if that picture is gone. "" means no picture."""
    if picture_id and not stored_pictures.exists(db, picture_id):
        raise Stale("That picture is no longer on the host. Take it again.")
    return picture_id
