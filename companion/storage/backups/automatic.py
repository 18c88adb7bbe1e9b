"""The server adds each automatic backup as a new file, and keeps fewer of them the older they are."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path

from companion.problems import CannotRun
from companion.storage import data_folder
from companion.storage.backups import copying

LATEST_KEPT = 5
DAYS_KEPT_WHOLE = 2
KEPT_WHATEVER_THEIR_SIZE = 2
# One backup is kept for each of this many hours, days and weeks. Only periods that have a backup count, so a long break
# or a jump of the clock deletes nothing.
_PERIODS_KEPT = {"%Y-%m-%d %H": 8, "%Y-%m-%d": 7, "%G-%V": 6}
# The time is optional, because the folder may hold old backups that are named by their day alone.
_NAME = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:-(\d\d)(\d\d)(\d\d)(?:_(\d+))?)?\.db")


def add(database: Path) -> None:
    data = database.parent
    _prune(data)
    if shutil.disk_usage(data).free < 2 * database.stat().st_size:
        raise CannotRun(f"The disk that holds {data} is nearly full.")
    copying.into_backups(database)
    _prune(data)


def _backup_dates(data: Path) -> dict[Path, datetime]:
    """Dates are read from the names, since copying a folder changes its files' dates.

    Files with other names are skipped, so they are never deleted.
    """
    found = {}
    for path in (data / data_folder.BACKUPS).glob("*.db"):
        if match := _NAME.fullmatch(path.name):
            year, month, day, hour, minute, second, number = (int(part or 0) for part in match.groups())
            with suppress(ValueError):
                found[path] = datetime(year, month, day, hour, minute, second, number)
    return found


def _worth_keeping(paths: Iterable[Path], dates: dict[Path, datetime]) -> list[Path]:
    """Return the backups to keep, the most valuable first.

    Each period keeps its first backup, so a later one never takes its place.
    """
    newest_first = sorted(paths, key=dates.__getitem__, reverse=True)
    ranks = [newest_first[:LATEST_KEPT]]
    for period, count in _PERIODS_KEPT.items():
        ranks.append(list({dates[path].strftime(period): path for path in newest_first}.values())[:count])
    in_turns = chain(newest_first[:KEPT_WHATEVER_THEIR_SIZE], *zip_longest(*ranks))
    return [path for path in dict.fromkeys(in_turns) if path]


def _from_last_days(paths: set[Path], dates: dict[Path, datetime]) -> list[Path]:
    """Return all backups of the last days, since any of them may be the last one from before a mistake.

    The oldest come first, because the latest few are kept anyway.
    """
    days = sorted({dates[path].date() for path in paths})[-DAYS_KEPT_WHOLE:]
    return sorted((path for path in paths if dates[path].date() in days), key=dates.__getitem__)


def _prune(data: Path) -> None:
    dates, now = _backup_dates(data), datetime.now()
    sizes = {path: path.stat().st_size for path in dates}
    # A date in the future means that the clock was wrong then or is wrong today, so those backups are pruned
    # separately.
    future = {path for path, date in dates.items() if date.replace(microsecond=0) > now}
    past = dates.keys() - future
    wanted = _worth_keeping(past, dates) + _worth_keeping(future, dates)
    wanted += [path for path in _from_last_days(past, dates) if path not in wanted]
    disk = shutil.disk_usage(data)
    room = min(disk.total // 10, (disk.free + sum(sizes.values())) // 2)
    while len(wanted) > KEPT_WHATEVER_THEIR_SIZE and sum(sizes[path] for path in wanted) > room:
        wanted.pop()
    for path in dates.keys() - wanted:
        path.unlink(missing_ok=True)
