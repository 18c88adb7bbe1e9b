"""`site()` gives every request the host's settings, the tables, the database and the rate limits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from flask import current_app
from limits import RateLimitItemPerHour, RateLimitItemPerMinute

from companion.scan.queue import ScanQueue
from companion.storage.database import Database
from companion.tables.registry import TableRegistry
from companion.tutorial.progress import Learners
from companion.web.common.rate_limits import RateLimit

NEW_TABLES_A_MINUTE = 600
WRONG_CODES_A_MINUTE = 20
NEW_GROUPS_AN_HOUR = 30

_PACKAGE = Path(__file__).parents[2]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None
    password: str | None = None
    behind_proxy: bool = False
    groups: bool = False


@dataclass
class Site:
    settings: Settings
    registry: TableRegistry
    request_database: Callable[[], Database]
    new_tables: RateLimit = field(default_factory=lambda: RateLimit(RateLimitItemPerMinute(NEW_TABLES_A_MINUTE)))
    wrong_codes: RateLimit = field(default_factory=lambda: RateLimit(RateLimitItemPerMinute(WRONG_CODES_A_MINUTE)))
    new_groups: RateLimit = field(default_factory=lambda: RateLimit(RateLimitItemPerHour(NEW_GROUPS_AN_HOUR)))
    scan_queue: ScanQueue = field(default_factory=ScanQueue)
    learners: Learners = field(default_factory=Learners)

    @property
    def db(self) -> Database:
        """This view of the database sees only the request's group."""
        return self.request_database()


def site() -> Site:
    return cast(Site, current_app.extensions["herdstone"])
