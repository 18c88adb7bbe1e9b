"""The server opens its socket and its database, serves the app, and runs until it is told to stop."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import gevent.socket
from gevent.pywsgi import WSGIHandler, WSGIServer

from companion.groups import deletion
from companion.host import housekeeping, shutdown
from companion.problems import CannotRun
from companion.storage.backups import copying
from companion.storage.data_folder import reserved
from companion.storage.database import Database
from companion.tables.registry import TableRegistry
from companion.web.app import create_app
from companion.web.common import addresses, qr, streams
from companion.web.common.site import Settings

_OPEN_FILES = 10_240
_SILENT_SECONDS = 75
_TCP_TIMEOUT_SECONDS = 15
_LONGEST_LINE = 8192  # This is gevent's own limit on a request line.
_LONGEST_LINE_READ = 16_000_000
_LARGEST_BODY_DRAINED = 64_000_000


def give_up_option(platform: str) -> tuple[int, int] | None:
    """Return the TCP option, and its value, that drops a connection whose data goes unacknowledged."""
    return {
        "linux": (18, _TCP_TIMEOUT_SECONDS * 1000),  # TCP_USER_TIMEOUT
        "darwin": (0x80, _TCP_TIMEOUT_SECONDS),  # TCP_RXT_CONNDROPTIME
        "win32": (5, _TCP_TIMEOUT_SECONDS),  # TCP_MAXRT
    }.get(platform)


class _Handler(WSGIHandler):
    def handle(self) -> None:
        with suppress(OSError):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # A phone that leaves the Wi-Fi doesn't close its connection, but its heartbeats go unacknowledged.
            if option := give_up_option(sys.platform):
                self.socket.setsockopt(socket.IPPROTO_TCP, *option)
        self.socket.settimeout(_SILENT_SECONDS)
        super().handle()

    def read_requestline(self) -> str:
        """Shorten an overlong URL, so that the app refuses a huge search with a message and not with a bare 414."""
        line: str = super().read_requestline()
        if len(line) < _LONGEST_LINE or "?" not in line:
            return line
        if not line.endswith("\n") and not self.rfile.readline(_LONGEST_LINE_READ).endswith(b"\n"):
            return line
        return f"{line[: _LONGEST_LINE - 100]} HTTP/1.1\r\n"

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[streams.SOCKET] = self.socket
        return environ

    def run_application(self) -> None:
        try:
            super().run_application()
        except OSError:  # The client went away or stopped reading.
            self.close_connection = True
        if (self.content_length or 0) > _LARGEST_BODY_DRAINED:
            self.close_connection = True
            self.socket.shutdown(socket.SHUT_RDWR)

    # Request lines contain table codes and keys, so none is printed, not even a malformed one.
    def log_request(self) -> None:
        pass

    def log_error(self, msg: str, *args: object) -> None:
        pass


def _listen(host: str, port: int) -> gevent.socket.socket:
    listener = gevent.socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if os.name != "nt":  # On Windows this option would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(1024)
    except (OSError, UnicodeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotRun(
                f"Port {port} is already in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CannotRun(f"Can't listen on {host}, port {port} ({getattr(error, 'strerror', error)}).") from None
    return listener


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _announce(settings: Settings, folder: Path) -> None:
    first, *others = addresses.reachable(settings)
    print(f"Herdstone Companion is at {first}")
    if addresses.is_local(first):
        print("Only this computer can reach that address. For phones, join a Wi-Fi network and leave out --host.")
    print(qr.for_terminal(first), end="")
    if others:
        print("Other addresses:", ", ".join(others))
    print(f"Games are kept in {folder}. Ctrl-C stops the server.", flush=True)


@contextmanager
def _opened(folder: Path) -> Iterator[Database]:
    with reserved(folder), closing(Database(folder)) as db:
        copying.clear_unfinished(folder)
        yield db


def serve(settings: Settings, folder: Path) -> None:
    raise_open_file_limit()
    listener = _listen(settings.host, settings.port)
    settings = replace(settings, port=listener.getsockname()[1])
    with closing(listener), shutdown.orderly() as stopped, _opened(folder) as db:
        registry = TableRegistry(db)
        app = create_app(registry, settings)
        server = WSGIServer(listener, app, handler_class=_Handler, log=None, environ={"SERVER_NAME": "herdstone"})
        server.start()
        _announce(settings, folder)
        if settings.groups and (key := deletion.unused_first_group_key(db)):
            link = f"{addresses.reachable(settings)[0]}/g/{key}"
            print(f"What was stored before groups is a group with no phone yet. Open {link} to join it.", flush=True)
        # A full garbage collection blocks the event loop for over 100 ms. These settings make it rare, and make it skip
        # the objects from start-up.
        gc.freeze()
        gc.set_threshold(10_000, 1, 4000)
        with housekeeping.running(app, registry):
            stopped.wait()
            server.close()
