"""Tests share one server, on which each has a group and an address of its own.

One that asks for `server` gets a whole new one, without groups: to stop it, or to count on the ids of cards.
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
    """Makes phones. A script error or a policy violation on any of them fails the test."""
    made = []
    # Only a name for the limits on each address to count by; nothing is sent there.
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
    """Amber's first turn with 7 crystals: (amber, blue, the same seats through JSON)."""
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    table.crystals("a")
    return amber.caught_up(table), blue.caught_up(table), table
