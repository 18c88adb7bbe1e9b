"""These fixtures give a test the app in this process, a table on it, or a real server."""

import pytest

from tests.support.client import Site
from tests.support.server import JsonTable, Server


@pytest.fixture
def site(tmp_path):
    opened = Site(tmp_path / "data")
    yield opened
    opened.db.close()


@pytest.fixture
def table(site):
    return JsonTable.open(site, start=True)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
