"""A group's file is gzipped JSON, which is written and read one line at a time. docs/groups.md describes it."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Annotated

import msgspec
from msgspec import Meta

from companion.engine.cards import MAX_NAME, MAX_TEXT, Card, Value
from companion.library.decks import MAX_LINES
from companion.problems import Malformed, TooLarge
from companion.runtime.pacing import paced
from companion.storage.records import Seq
from companion.storage.stored_groups import TableDefaults
from companion.storage.stored_results import Result

FORMAT = 2
MAX_MEGABYTES = 300
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_FORMER_NAMES = 200
_MAX_UNPACKED = 2 * MAX_BYTES
_LONGEST_LINE = 2**20
_CHUNK = 2**16
_Name = Annotated[str, Meta(max_length=MAX_NAME)]


class _Header(Value, frozen=True):
    herdstone_group: int


class FilePart(Value, frozen=True, tag_field="is"):
    pass


class GroupPart(FilePart, frozen=True, tag="group"):
    name: _Name = ""
    defaults: TableDefaults = msgspec.field(name="customs", default=TableDefaults())


class CardPart(FilePart, frozen=True, tag="card"):
    card: Card
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    uses: Seq = 0
    former_names: Annotated[tuple[_Name, ...], Meta(max_length=MAX_FORMER_NAMES)] = ()
    read_by: _Name = ""  # This edition of the card reader produced `card` from `text`.


class PicturePart(FilePart, frozen=True, tag="picture"):
    webp: bytes


class DeckPart(FilePart, frozen=True, tag="deck"):
    id: Seq  # The file's results refer to the deck by this id.
    name: Annotated[str, Meta(max_length=MAX_NAME, pattern=r"\S")]
    lines: Annotated[
        tuple[tuple[Annotated[str, Meta(max_length=4 * MAX_NAME)], _Name], ...], Meta(max_length=MAX_LINES)
    ]


class ResultPart(FilePart, frozen=True, tag="result"):
    result: Result


_part = msgspec.json.Decoder(GroupPart | CardPart | PicturePart | DeckPart | ResultPart).decode


def too_large() -> TooLarge:
    return TooLarge("The file is larger than %(limit)s MB.", limit=MAX_MEGABYTES)


def damaged() -> Malformed:
    return Malformed("That file is damaged or cut short, so nothing was imported. Export the group again.")


def packed(parts: Iterable[FilePart]) -> Iterator[bytes]:
    packer = zlib.compressobj(1, wbits=zlib.MAX_WBITS | 16)
    waiting = packer.compress(msgspec.json.encode(_Header(FORMAT)) + b"\n")
    for part in paced(parts):
        waiting += packer.compress(msgspec.json.encode(part) + b"\n")
        if len(waiting) > _CHUNK:
            yield waiting
            waiting = b""
    yield waiting + packer.flush()


def unpacked(file: IO[bytes]) -> Iterator[FilePart]:
    """Yield the file's parts. Damage may be found only after the last part, because the checksum comes last."""
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        try:
            _require_header(lines)
            for line in iter(lambda: lines.readline(_LONGEST_LINE), b""):
                if lines.tell() > _MAX_UNPACKED:
                    raise too_large()
                yield _part(line)
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, msgspec.DecodeError, RecursionError):
            raise damaged() from None


def _require_header(lines: gzip.GzipFile) -> None:
    try:
        mark = msgspec.json.decode(lines.readline(100), type=dict[str, int])["herdstone_group"]
    except (gzip.BadGzipFile, KeyError, ValueError, msgspec.DecodeError):
        raise Malformed("That is not an exported group. A list of cards is imported on the Cards page.") from None
    if mark > FORMAT:
        raise Malformed("That file comes from a newer Herdstone Companion. The host needs to upgrade first.")
