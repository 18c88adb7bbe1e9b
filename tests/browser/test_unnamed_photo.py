"""A player photographs an unnamed card from a game. The reader is replaced by a fake."""

import sys

import pytest
from playwright.sync_api import expect

from tests.scan.support import file_of
from tests.support.server import ROOT, Server

ALWAYS_READS_A_YAK = f"""
import runpy, sys
sys.path.insert(0, {str(ROOT)!r})
from companion.scan import queue, reader_process
from msgspec.structs import replace
reader_process.is_installed = lambda: True
def read(data):
    yield replace(queue.picture_only(data), name="Yak", cost=5, attack=5, health=6, unsure=())
reader_process.read = read
runpy.run_path({str(ROOT / "app.py")!r}, run_name="__main__")
"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", program=[sys.executable, "-c", ALWAYS_READS_A_YAK]) as running:
        yield running


def test_typed_names_outlast_a_photo_and_a_yes_outlasts_a_restart(server, game):
    amber, _, table = game
    for health in (3, 4):
        amber.new_minion(1, 2, health)
    names = amber.go(f"/t/{table.id}/unnamed")["[data-typed-name]"]
    names.first.fill("Koźlę & co")
    names.last.fill("Goat")
    amber.page.locator("input[capture]").last.set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file_of()}
    )
    amber.sees("Goat", ".verdict .card-row")
    amber.tap(".scan-save button").sees("Nothing is saved yet")
    with amber.page.expect_response(lambda reply: reply.request.method == "POST"):
        amber["#same_card-0"].check()
    server.kill()
    server.start()
    expect(amber.go(amber.page.url)["#same_card-0"]).to_be_checked()
    amber.tap(".scan-save button")
    expect(names).to_have_value("Koźlę & co")
    amber.tap("form .primary").sees("Every card has a name")
    for name in ("Koźlę & co", "Yak"):
        amber.go("/library").sees(name)
