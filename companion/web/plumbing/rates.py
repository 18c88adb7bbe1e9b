"""How often one address may do something in a minute."""

import ipaddress
import time
from collections import deque

from companion.problems import OverLimit

_MINUTE = 60


class Rate:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._times: dict[str, deque[float]] = {}
        self._swept = time.monotonic()

    def require_room(self, address: str | None) -> None:
        times = self._times.get(_network(address), deque())
        if len(times) == self._limit and time.monotonic() - times[0] < _MINUTE:
            raise OverLimit("Too many tries from this address. Wait a minute.")

    def count(self, address: str | None) -> None:
        now = time.monotonic()
        if now - self._swept > _MINUTE:
            self._times = {key: times for key, times in self._times.items() if now - times[-1] < _MINUTE}
            self._swept = now
        self._times.setdefault(_network(address), deque(maxlen=self._limit)).append(now)


def _network(address: str | None) -> str:
    """One IPv6 household has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
