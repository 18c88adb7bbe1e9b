"""What the server does beside answering requests, from its start until it stops."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from companion.groups import ending
from companion.host import saving, warming
from companion.library import rereading
from companion.problems import Unsaved
from companion.runtime.tasks import Task, killall, sleep, spawn
from companion.storage.database import Database
from companion.tables.hall import Hall

_CLEAR_EVERY = 3600

log = logging.getLogger(__name__)


def _keep_clearing(hall: Hall) -> None:
    while True:
        try:
            hall.clear_unstarted()
            ending.keep_house(hall)
        except Unsaved as problem:
            log.warning("%s", problem)
        sleep(_CLEAR_EVERY)


def _reread_cards(warm: Task, db: Database) -> None:
    warm.join()
    rereading.catch_up_everywhere(db)


@contextmanager
def running(app: Flask, hall: Hall) -> Iterator[None]:
    """Leaving the block waits for the last checkpoint and backup."""
    chores: list[Task] = [
        spawn(saving.keep_checkpointed, hall.db),
        spawn(saving.keep_backed_up, hall.db),
        spawn(_keep_clearing, hall),
        warm := spawn(warming.warm_up, app),
        spawn(_reread_cards, warm, hall.db),
    ]
    try:
        yield
    finally:
        killall(chores)
