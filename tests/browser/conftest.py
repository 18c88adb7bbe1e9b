import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.phone import Phone, seat_two


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def phone(browser, server):
    """Makes phones. A script error or a policy violation on any of them fails the test."""
    made = []

    def make(language="en", via=None, **options):
        made.append(Phone(browser, via or server, language, **options))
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
