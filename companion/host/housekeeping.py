"""This module runs the server's background tasks, from its start until it stops."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from companion.groups import deletion
from companion.host import database_upkeep, warm_up
from companion.library import rereading
from companion.problems import Unsaved
from companion.runtime.tasks import Task, killall, sleep, spawn
from companion.storage.database import Database
from companion.tables.registry import TableRegistry

_CLEAR_EVERY = 3600

logger = logging.getLogger(__name__)


def _keep_clearing(registry: TableRegistry) -> None:
    while True:
        try:
            registry.clear_unstarted()
            deletion.clear_unused(registry)
        except Unsaved as problem:
            logger.warning("%s", problem)
        sleep(_CLEAR_EVERY)


def _reread_cards(warm: Task, db: Database) -> None:
    warm.join()
    rereading.catch_up_everywhere(db)


@contextmanager
def running(app: Flask, registry: TableRegistry) -> Iterator[None]:
    """Run the background tasks during the block. Leaving it waits for the last checkpoint and backup."""
    tasks: list[Task] = [
        spawn(database_upkeep.keep_checkpointed, registry.db),
        spawn(database_upkeep.keep_backed_up, registry.db),
        spawn(_keep_clearing, registry),
        warm := spawn(warm_up.warm_up, app),
        spawn(_reread_cards, warm, registry.db),
    ]
    try:
        yield
    finally:
        killall(tasks)
