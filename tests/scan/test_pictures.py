"""Pictures are checked, re-encoded and stored, and deleted once nothing uses them."""

import io

import pytest
from PIL import Image

from companion.engine.cards import Card
from companion.library import card_editing
from companion.scan import photos, pictures
from companion.storage import stored_pictures
from companion.storage.backups import whole_database
from companion.storage.database import Database
from tests.scan.support import file_of, png_claiming
from tests.support.client import words


def add(browser, data):
    return browser.post("/pictures", data=data).json["picture"]


def test_a_photo_is_stored_upright_and_small_without_its_metadata(site):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "SecretCamera"})
    browser = site.browser()
    picture = add(browser, file_of(size=(2000, 1000), exif=exif, comment="SecretPlace"))
    for query, size in (("", (320, 640)), ("?size=tile", (128, 256))):
        reply = site.browser().get(f"/pictures/{picture}{query}")
        image = Image.open(io.BytesIO(reply.data))
        assert (image.size, reply.mimetype, dict(image.getexif())) == (size, "image/webp", {})
        assert b"Secret" not in reply.data
        assert "immutable" in reply.headers["Cache-Control"]
    assert browser.get("/pictures/" + "0" * 32).status_code == 404


@pytest.mark.parametrize(
    ("mode", "colour", "shown"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("L", 40, 40), ("1", 0, 0)]
)
def test_every_kind_of_png_keeps_its_look(mode, colour, shown):
    assert photos.decode(file_of(colour, kind="PNG", mode=mode), 50).getpixel((5, 5)) == (shown,) * 3


@pytest.mark.parametrize(
    ("data", "status", "said"),
    [
        (b"", 400, "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 400, "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(50), 400, "HEIC"),
        (file_of(size=(900, 900))[:2000], 400, "damaged"),
        (file_of(size=(4, 4)), 400, "too small"),
        (png_claiming(9000, 9000), 413, "megapixels"),
        (png_claiming(60_000, 60_000), 413, "megapixels"),
        (bytes(photos.MAX_BYTES + 2), 413, "25 MB"),
    ],
    ids=["empty", "svg", "heic", "cut short", "tiny", "huge", "vast", "heavy"],
)
def test_a_bad_picture_is_refused_in_words(site, data, status, said):
    reply = site.browser().post("/pictures", data=data)
    assert (reply.status_code, said in words(reply.text), stored_pictures.count(site.db)) == (status, True, 0)


def test_the_limit_counts_for_each_group(site, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 1)
    browser = site.browser()
    assert add(browser, file_of("red")) == add(browser, file_of("red"))
    assert browser.post("/pictures", data=file_of("blue")).status_code == 429
    pictures.store(site.db.within(2), pictures.from_file(file_of("blue")))
    assert (stored_pictures.count(site.db), stored_pictures.count(site.db.within(2))) == (1, 1)


def test_only_pictures_that_no_card_or_game_has_are_cleared(site, monkeypatch):
    amber, _, table = site.seat_two()
    listed, played, unused = (add(amber, file_of(colour)) for colour in ("red", "green", "blue"))
    card_editing.save(site.db, None, Card(name="Thistle", kind="spell", cost=0, picture=listed), "")
    card = {"name": "Stoat", "kind": "minion", "cost": 1, "attack": 2, "health": 1, "picture": played}
    table.do("a", "play", card=card)
    table.do("a", "undo")
    add(amber, file_of("black"))
    assert stored_pictures.exists(site.db, unused), "its form may still be open"
    monkeypatch.setattr(pictures, "UNUSED_SECONDS", 0)
    add(amber, file_of("white"))
    assert [stored_pictures.exists(site.db, picture) for picture in (listed, played, unused)] == [True, True, False]


def test_a_backup_holds_the_pictures(site, tmp_path):
    picture = add(site.browser(), file_of())
    whole_database.back_up(site.db.path.parent, tmp_path / "copy.db")
    whole_database.restore(tmp_path / "copy.db", tmp_path / "restored")
    restored = Database(tmp_path / "restored")
    assert stored_pictures.image(restored, picture, tile=False) == site.browser().get(f"/pictures/{picture}").data
    restored.close()
