"""A guest joins by code and is let into the group, which is then exported and moved to a new phone."""

import io

import zxingcpp
from PIL import Image

from tests.support.phone import button, disclosure


def test_a_guest_is_let_in_and_the_group_moves(phone, tmp_path):
    ola, jan, new_phone = phone(), phone(), phone()
    ola.go("/groups")["[name=name]"].fill("Kozice")
    ola.tap(button("Start a group")).go()
    ola.tap(disclosure("home-more"), button("Print the example decks")).sees("A legal deck")
    code = ola.go().tap("#new-table button").scan().split("/")[-1]
    jan.go()["#new-table [name=name]"].fill("Jan")
    jan["[name=code]"].fill(code)
    jan.tap("#join-table button", button("Take the seat")).connected()
    jan.tap("#setup-players", button("Ask to join"))
    ola.sees("Jan asks to join your group")
    ola.tap(button("Let in"))
    jan.sees("You are in the group now")

    jan.tap(button("Your group: Kozice"))
    with jan.page.expect_download() as download:
        jan.tap(button("Export the group"))
    download.value.save_as(tmp_path / "group.herdstone")
    jan.tap(button("Link and phones")).sees("2 phones")
    (link,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(jan.page.screenshot())))
    new_phone.go(link.text).tap(button("Join the group")).tap(button("Import a group"))
    new_phone["[type=file]"].set_input_files(tmp_path / "group.herdstone")
    new_phone.tap("button.primary").sees("decks: 2")
