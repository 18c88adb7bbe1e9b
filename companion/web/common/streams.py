"""One loop sends server-sent events, both to table pages and to clients of the JSON interface."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext

from flask import Response, request

from companion.runtime.tasks import when_readable
from companion.tables.live_table import Listener, Table
from companion.tables.seating import shared_phone
from companion.web.common import assets
from companion.web.common.site import site

HEARTBEAT = 5.0
SOCKET = "herdstone.socket"  # The server passes the connection under this WSGI key.

UnsentEvents = Callable[[Listener], bytes]


def event(name: str, data: bytes) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)


def time_event() -> bytes:
    """This event is a page's heartbeat, and also tells the page the host's time."""
    return event("time", b"%.1f" % time.time())


def reload_if_upgraded() -> Response | None:
    """If the page was loaded from an earlier release, return a stream that only tells it to reload."""
    if request.args.get("release", assets.release()) == assets.release():
        return None
    return Response(event("upgraded", b"reload"), mimetype="text/event-stream")


def stream(table: Table, device_id: str, unsent_events: UnsentEvents, heartbeat: Callable[[], bytes]) -> Response:
    """Stream events to the listener. `unsent_events` supplies them, and is called at once and after each change."""
    table.require_room_for(device_id)
    connection, registry = request.environ.get(SOCKET), site().registry

    def events() -> Iterator[bytes]:
        listener = table.listen(device_id)
        shared_phone.check_soon(registry, table)
        try:
            # A listener sends nothing, so a readable socket is one that it has closed.
            with when_readable(connection, listener.hang_up) if connection else nullcontext():
                while not listener.hung_up:
                    listener.wake.clear()
                    yield unsent_events(listener)
                    # The server holds the last chunk while it waits, so an empty one frees the screen's memory.
                    yield b""
                    if not listener.wake.wait(HEARTBEAT):
                        yield heartbeat()
        finally:
            table.forget(listener)
            shared_phone.check_soon(registry, table)

    return Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
