"""These fixtures give a test an app with groups switched on, and a clock that it can move."""

import time

import pytest

from tests.support.client import Site


@pytest.fixture
def public(tmp_path):
    opened = Site(tmp_path / "public", groups=True)
    yield opened
    opened.db.close()


@pytest.fixture
def wait(monkeypatch):
    """The fixture is a function that moves the clock on by a number of minutes."""
    real, waited = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + 60 * sum(waited))
    return waited.append
