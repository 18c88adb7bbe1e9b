import pytest

from tests.support.client import Site


@pytest.fixture
def public(tmp_path):
    opened = Site(tmp_path / "public", groups=True)
    yield opened
    opened.db.close()
