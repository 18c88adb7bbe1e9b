"""A `Runner` runs a function in a child process with limits on time and memory, so that no upload can delay the tables
or fill the server's memory.

Threads use the pipes and psutil watches the child, because both work alike on Linux, macOS and Windows.
"""

import io
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from companion.problems import OverLimit, Problem, TooLarge, Unsaved
from companion.runtime import tasks
from companion.runtime.child_main import LENGTH, Kind
from companion.runtime.pacing import paced

Item = TypeVar("Item")
Answer = Callable[[Any], object]
MAX_WAITING = 6  # Each waiting request holds its file in memory.
_MB = 2**20
_LONGEST_MESSAGE = 4 * _MB  # Unpickling a message blocks the event loop.
_CHUNK = 2**16
_WATCH_SECONDS = 0.02
_SPARE_SECONDS = 30
_SPARE_MEGABYTES = 150
_COMMAND = (sys.executable, "-c", "from companion.runtime.child_main import serve; serve()")


def too_slow() -> Problem:
    return OverLimit("Reading took too long, so it was stopped. Try fewer cards or pages at a time.")


def too_heavy() -> Problem:
    return TooLarge("That file takes too much memory to read. Send a smaller or simpler one.")


def failed() -> Problem:
    return Unsaved("Reading that file failed. Try again; the host’s log may say why.")


class _Child:
    def __init__(self) -> None:
        # The child starts in the package's parent folder, because a checkout need not be installed.
        self._popen = subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
        )
        self._input = cast(io.BufferedWriter, self._popen.stdin)
        self._output = cast(io.BufferedReader, self._popen.stdout)
        self._unread = bytearray()
        self._unsent: list[object] = []
        self.pid = 0  # The child reports its own id, because on Windows `Popen` knows only a launcher's.
        self.silent_since: float | None = None
        self.stopped_for: Problem | None = None

    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def usage(self) -> tuple[float, float]:
        """Return the child's resident megabytes, and its seconds of CPU time so far."""
        import psutil  # A server that gets no uploads never needs this import.

        with suppress(psutil.Error):
            if self.pid:
                process = psutil.Process(self.pid)
                return process.memory_info().rss / _MB, sum(process.cpu_times()[:2])
        return 0, 0

    def send(self, value: object) -> None:
        self._unsent.append(value)

    def _exchange(self) -> bytes:
        with suppress(OSError, ValueError):  # The child has ended.
            while self._unsent:
                pickle.dump(self._unsent.pop(0), self._input)
                self._input.flush()
            return self._output.read1(_CHUNK)
        return b""

    def _take(self, size: int) -> bytearray:
        while len(self._unread) < size:
            self.silent_since = time.monotonic()
            chunk = tasks.in_thread(self._exchange)
            self.silent_since = None
            if not chunk:
                raise self.stopped_for or failed()
            self._unread += chunk
        taken = self._unread[:size]
        del self._unread[:size]
        return taken

    def messages(self, most_bytes: int) -> Iterator[tuple[Kind, Any]]:
        while True:
            (size,) = LENGTH.unpack(self._take(LENGTH.size))
            most_bytes -= size
            if size > _LONGEST_MESSAGE or most_bytes < 0:
                raise too_heavy()
            yield pickle.loads(self._take(size))

    def stop(self, why: Problem) -> None:
        self.stopped_for = why
        self._popen.kill()

    def end(self) -> None:
        """Kill the child. A large process takes a while to exit, so a thread waits for it."""
        self._popen.kill()
        threading.Thread(target=self._clear_away, daemon=True).start()

    def _clear_away(self) -> None:
        self._popen.wait()
        for pipe in (self._input, self._output):
            with suppress(OSError):
                pipe.close()


@dataclass
class Runner:
    """Each kind of file has its own runner, so that a slow kind keeps no other kind waiting."""

    at_once: int
    megabytes: int
    cpu_seconds: float  # CPU time is limited instead of elapsed time, so that a busy machine refuses no good file.
    result_megabytes: int
    silent_seconds: float = 300  # This limit on elapsed time stops a child that hangs without using the CPU.
    _admitted: int = field(default=0, init=False)
    _spare: _Child | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._places = tasks.Semaphore(self.at_once)

    def run(self, work: Callable[..., Item], *arguments: object, answer: Answer | None = None) -> Item:
        """Return the function's result. Other requests run meanwhile, so never call this inside a transaction."""
        (result,) = self.stream(partial(_single_result, work), *arguments, answer=answer)
        return result

    def stream(
        self, work: Callable[..., Iterable[Item]], *arguments: object, answer: Answer | None = None
    ) -> Generator[Item, None, None]:
        """Yield the function's items as they come, and raise any `Problem` that it raises.

        Closing the generator early ends the child. `answer` replies to `child_main.ask`. Other requests run meanwhile,
        so never use this inside a transaction.
        """
        with self._place():
            child, reusable = self._take_spare() or tasks.in_thread(_Child), False
            watch = tasks.spawn(self._watch, child, child.usage()[1])
            try:
                child.send((work, arguments))
                for kind, value in paced(child.messages(self.result_megabytes * _MB)):
                    if kind == "item":
                        yield value
                    elif kind == "started":
                        child.pid = value
                    elif kind == "question":
                        assert answer
                        child.send(answer(value))
                    elif kind == "out of memory":
                        raise too_heavy()
                    else:
                        reusable = True
                        if kind == "problem":
                            raise value
                        return
            finally:
                watch.kill(block=False)
                self._release(child, reusable=reusable)

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._admitted >= self.at_once + MAX_WAITING:
            raise OverLimit("The host is busy reading other files. Try again in a minute.")
        self._admitted += 1
        try:
            with self._places:
                yield
        finally:
            self._admitted -= 1

    def _watch(self, child: _Child, cpu_before: float) -> None:
        while not child.stopped_for:
            tasks.sleep(_WATCH_SECONDS)
            megabytes, cpu = child.usage()
            silence = time.monotonic() - child.silent_since if child.silent_since else 0
            if megabytes > self.megabytes:
                child.stop(too_heavy())
            elif cpu - cpu_before > self.cpu_seconds or silence > self.silent_seconds:
                child.stop(too_slow())

    def _take_spare(self) -> _Child | None:
        spare, self._spare = self._spare, None
        if spare and not spare.is_alive():
            spare.end()
            return None
        return spare

    def _release(self, child: _Child, *, reusable: bool) -> None:
        """Keep one idle child for a while.

        Starting a child takes longer than reading a small file, and an import's preview reads its file again at each
        change.
        """
        if reusable and not (self._spare or child.stopped_for) and child.usage()[0] < _SPARE_MEGABYTES:
            self._spare, self._spare_since = child, time.monotonic()
            tasks.spawn_later(_SPARE_SECONDS, self._end_spare, self._spare_since)
        else:
            child.end()

    def _end_spare(self, since: float) -> None:
        if since == self._spare_since and (spare := self._take_spare()):
            spare.end()


def _single_result(work: Callable[..., Item], *arguments: object) -> Iterator[Item]:
    yield work(*arguments)
