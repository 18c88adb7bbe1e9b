"""This part measures the slowest move at another table during an upload, and the server's own memory."""

import io
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import openpyxl
import psutil
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from bench import fixtures, large_data
from companion.groups.files import archive
from companion.storage.stored_results import Result
from tests.support.server import JsonTable, Server

LIMIT_MS, LIMIT_MB = 50, 250
_PAUSE_SECONDS = 0.01


class Upload(NamedTuple):
    name: str
    path: str
    body: bytes
    kind: str = "application/octet-stream"
    at_once: int = 1


def _form(name: str, path: str, data: bytes) -> Upload:
    boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(data), "file")})
    return Upload(name, path, body, f"multipart/form-data; boundary={boundary}")


def _workbook_of_empty_cells() -> bytes:
    plain, wide = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    row = b'<sheetData><row r="1">' + b"<c/>" * 2_500_000 + b"</row>"
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(wide, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<sheetData/>", b"<sheetData></sheetData>")
            new.writestr(name, xml.replace(b"<sheetData>", row))
    return wide.getvalue()


def _uploads() -> Iterator[Upload]:
    yield _form("32 cards", "/library/import", "\n".join(large_data.card_rows(range(32))).encode())
    yield _form("a workbook of 2.5 million empty cells", "/library/import", _workbook_of_empty_cells())
    yield _form("19 MB of JSON", "/library/import", b"[" + b"[1]," * 4_750_000 + b"[1]]")
    webp = io.BytesIO()
    Image.new("RGB", (7200, 7200)).save(webp, "WEBP", lossless=True, method=0)
    yield Upload("a WebP of 7200 x 7200", "/pictures", webp.getvalue())
    yield Upload("five such at once", "/pictures", webp.getvalue(), at_once=5)
    played = tuple(f"{number:x>2000}" for number in range(475))
    sides = (archive.ResultPart(Result(str(game), "a", 1, "won", cards=played)) for game in range(200))
    yield _form("a group's file of 190 MB unpacked", "/groups/import", b"".join(archive.packed(sides)))


def _send(server: Server, upload: Upload) -> int:
    with closing(server.connect()) as connection:
        connection.timeout = 300
        connection.request("GET", "/")
        home = connection.getresponse()
        home.read()
        cookies = "; ".join(cookie.partition(";")[0] for cookie in home.headers.get_all("Set-Cookie", []))
        connection.request("POST", upload.path, upload.body, {"Content-Type": upload.kind, "Cookie": cookies})
        reply = connection.getresponse()
        reply.read()
        return int(reply.status)


def _move_ms(table: JsonTable, number: int) -> float:
    began = time.perf_counter()
    table.do("a", "correct", target="a", set={"hand": 4 + number % 2})
    return (time.perf_counter() - began) * 1000


def while_tables_play() -> Iterator[str]:
    with fixtures.fresh_server() as server, ThreadPoolExecutor(5) as senders:
        assert server.process
        process, table = psutil.Process(server.process.pid), JsonTable.open(server, start=True)
        # The first round covers the server's warming up, and the second shows the machine's own noise.
        for _ in range(2):
            quiet = []
            for number in range(200):
                quiet.append(_move_ms(table, number))
                time.sleep(_PAUSE_SECONDS)
        yield f"no upload: slowest move {max(quiet):.0f} ms"
        for upload in _uploads():
            table, began = JsonTable.open(server, start=True), time.perf_counter()
            sent = [senders.submit(_send, server, upload) for _ in range(upload.at_once)]
            moves: list[float] = []
            memory = 0.0
            while not all(one.done() for one in sent):
                moves.append(_move_ms(table, len(moves)))
                memory = max(memory, process.memory_info().rss / 2**20)
                time.sleep(_PAUSE_SECONDS)
                if not len(moves) % 1000:  # A game's log has a limit, so the moves go on at a new table.
                    table = JsonTable.open(server, start=True)
            statuses, took = sorted({one.result() for one in sent}), time.perf_counter() - began
            yield (
                f"{upload.name}: status {statuses} in {took:.1f} s, "
                f"slowest of {len(moves)} moves {max(moves):.0f} ms (target {LIMIT_MS}), "
                f"server {memory:.0f} MB (target {LIMIT_MB})"
            )
