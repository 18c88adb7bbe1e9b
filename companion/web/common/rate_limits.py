"""A rate limit counts how often each network address does something, and refuses it past the limit."""

import ipaddress

from limits import RateLimitItem
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.problems import OverLimit


class RateLimit:
    def __init__(self, limit: RateLimitItem) -> None:
        self._limit = limit
        # The window is fixed, because the moving-window limiter keeps every address that it has ever seen.
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def has_room(self, address: str | None) -> bool:
        return self._limiter.test(self._limit, network(address))

    def require_room(self, address: str | None) -> None:
        if not self.has_room(address):
            raise OverLimit("Too many tries from this address. Wait a minute.")

    def count(self, address: str | None) -> None:
        self._limiter.hit(self._limit, network(address))


def network(address: str | None) -> str:
    """Return the key that an address is counted under. IPv6 counts by /64, since one household has that many."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
