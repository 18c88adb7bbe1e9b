"""Importing a group's file re-encodes its pictures, and refuses any part that is past its limit."""

import hashlib
import io

import pytest
from PIL import Image

from companion.engine.cards import Card
from companion.groups.files import archive, importing
from companion.groups.files.archive import CardPart, DeckPart, PicturePart, ResultPart
from companion.storage import stored_cards, stored_pictures, stored_results
from tests.groups.support import exported, names_in, send_file


def file_of(*parts):
    return b"".join(archive.packed(parts))


def ram(**more):
    return Card(**{"name": "Ram", "kind": "minion", "cost": 1, "attack": 1, "health": 1, **more})


def photo():
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x010F] = "Secret camera"
    Image.new("RGB", (1000, 500), "green").save(file, "WEBP", exif=exif)
    return file.getvalue()


def test_a_picture_is_made_afresh_and_its_card_follows_and_it_is_stored_once(site):
    member, old = site.browser(), photo()
    sent = file_of(CardPart(ram(picture=hashlib.sha256(old).hexdigest()[:32])), PicturePart(old))
    assert b"Secret camera" in old
    assert send_file(member, sent).status_code == 303
    new = member.get(f"/pictures/{stored_cards.by_key(site.db, '@ram').card.picture}").data
    assert Image.open(io.BytesIO(new)).size == (640, 320)
    assert b"Secret camera" not in new
    for again in (sent, exported(member)):
        assert "kept=0" in send_file(member, again).location
    assert stored_pictures.count(site.db) == 1


def test_a_small_file_of_huge_results_is_refused(site):
    played = tuple(f"{number:x>2000}" for number in range(400))
    sides = (ResultPart(stored_results.Result(str(game), "a", 1, "won", cards=played)) for game in range(50))
    reply = send_file(site.browser(), file_of(CardPart(ram()), *sides))
    assert (reply.status_code, "32 MB of results" in reply.text) == (429, True)
    assert (names_in(site.db), stored_results.count(site.db)) == ([], 0)


@pytest.mark.parametrize(
    ("limit", "part", "said"),
    [
        ("MAX_FORMER_NAMES", CardPart(ram(name="Lamb", cost=None), former_names=("Kid",)), "former names"),
        ("MAX_DECK_MEGABYTES", DeckPart(1, "Herd", (("@ram", "Ram"),)), "MB of decks"),
        ("MAX_PICTURE_MEGABYTES", PicturePart(photo()), "MB of pictures"),
    ],
    ids=["names", "decks", "pictures"],
)
def test_each_part_has_a_limit(site, monkeypatch, limit, part, said):
    monkeypatch.setattr(importing, limit, 0)
    assert said in send_file(site.browser(), file_of(CardPart(ram()), part)).text
    assert names_in(site.db) == []
