"""Browser tests share one server, and each test has its own group and client address on it.

A test that asks for `server` gets a new one without groups. The test may stop that server, and can predict its card
ids.
"""

import itertools

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.bad_wifi import BadWifi
from tests.support.chromium import PATIENCE_MS
from tests.support.phone import Phone, seat_two
from tests.support.server import Server

expect.set_options(timeout=PATIENCE_MS)
_tests_run = itertools.count(1)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data", "--groups", "--behind-proxy") as running:
        yield running


@pytest.fixture
def host(request):
    return request.getfixturevalue("server" if "server" in request.fixturenames else "shared_server")


@pytest.fixture
def wifi(host):
    relay = BadWifi(host)
    yield relay
    relay.close()


@pytest.fixture
def phone(browser, host):
    """Yield a function that makes phones. A script error or a CSP violation on any of them fails the test."""
    made = []
    # The rate limits count by this made-up address. Nothing is sent to it.
    address = {"X-Forwarded-For": "127.1.{}.{}".format(*divmod(next(_tests_run), 256))}

    def make(language="en", via=None, **options):
        made.append(Phone(browser, via or host, language, **{"extra_http_headers": address, **options}))
        return made[-1]

    yield make
    for one in made:
        one.context.close()
    assert [error for one in made for error in one.errors] == []


@pytest.fixture
def game(phone):
    """Return Amber's phone, Blue's phone and a JSON client for both seats, on Amber's first turn with 7 crystals."""
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    table.crystals("a")
    return amber.caught_up(table), blue.caught_up(table), table
