"""After an import, the browser's Back button opens an ordinary page and sends no form again."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOST


@pytest.mark.parametrize(("place", "key"), [("/library/import", "Preview"), ("/decks", "Create")])
def test_back_after_an_import(phone, server, place, key):
    page, posted = phone().page, []
    page.on("request", lambda sent: sent.is_navigation_request() and sent.method == "POST" and posted.append(sent.url))
    page.goto(f"http://{HOST}:{server.port}{place}")
    rows = b"name,cost,attack,health,text\nRam,2,2,3,Charge\n"
    page.set_input_files("[name=file]", {"name": "Flock.csv", "mimeType": "text/csv", "buffer": rows})
    page.get_by_role("button", name=key).click()
    expect(page.locator("h1")).to_have_text("Preview")
    page.get_by_role("button", name="Import as a deck").click()
    expect(page.locator("h1")).to_have_text("Flock")
    page.go_back()
    expect(page.get_by_role("button", name=key)).to_be_visible()
    assert posted == []
