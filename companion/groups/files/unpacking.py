"""A child process unpacks an uploaded group's file and re-encodes its pictures."""

import hashlib
import io
from collections.abc import Generator, Iterator
from typing import IO, NamedTuple

from companion.groups.files import archive
from companion.problems import Problem
from companion.runtime import child_main
from companion.runtime.child_processes import Runner
from companion.scan import pictures

RUNNER = Runner(at_once=1, megabytes=1024, cpu_seconds=600, result_megabytes=400)
_CHUNK = 2**18


class NewPicture(NamedTuple):
    id_in_file: str  # The file's cards refer to the picture by this id.
    picture: pictures.Picture


def parts(file: IO[bytes]) -> Generator[archive.FilePart | NewPicture, None, None]:
    """Yield the file's parts from its start.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    file.seek(0)
    return RUNNER.stream(_parts, answer=file.read)


class _FromServer(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = child_main.ask(min(len(buffer), _CHUNK))
        buffer[: len(data)] = data
        return len(data)


def _parts() -> Iterator[archive.FilePart | NewPicture]:
    for part in archive.unpacked(io.BufferedReader(_FromServer(), _CHUNK)):
        yield _made_afresh(part.webp) if isinstance(part, archive.PicturePart) else part


def _made_afresh(data: bytes) -> NewPicture:
    try:
        return NewPicture(hashlib.sha256(data).hexdigest()[:32], pictures.decode_in_child(data))
    except Problem:
        raise archive.damaged() from None
