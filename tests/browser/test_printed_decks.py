"""The example decks, printed by the browser, scan back as the cards that they are."""

import pytest
from msgspec.structs import replace

from companion.case_folding import fold
from companion.library import decks, examples
from companion.scan import review
from companion.scan.reader.files import read_file
from companion.scan.reader_messages import Reading
from companion.scan.unsaved_scans import Scan
from companion.storage.database import Database
from tests.scan.simulator import pdfs, photos

pytestmark = pytest.mark.slow
PRINTING_PATIENCE_MS = 600_000


def printed_by(browser, site, language, deck_id):
    visitor, page = site.browser(language), browser.new_page()

    def serve(route):
        reply = visitor.get(route.request.url.removeprefix("http://table.test"))
        route.fulfill(status=reply.status_code, body=reply.data, content_type=reply.content_type)

    # A whole deck's sheets are slow to lay out on a busy machine.
    page.set_default_timeout(PRINTING_PATIENCE_MS)
    page.route("**/*", serve)
    page.goto(f"http://table.test/decks/{deck_id}/print")
    data = page.pdf(prefer_css_page_size=True)
    page.close()
    return data


def reviewed(db, *files):
    readings = [report for data in files for report in read_file(data) if isinstance(report, Reading)]
    return review.rows_of(db, Scan("holder", 0, readings=readings))


def playing(value):
    """Strip a card and its summons of what the rules ignore, which is the figure and the name's diacritics."""
    if isinstance(value, tuple):
        return tuple(map(playing, value))
    if not hasattr(value, "__struct_fields__"):
        return value
    fields = {name: "" if name == "figure" else playing(getattr(value, name)) for name in value.__struct_fields__}
    return replace(value, **fields | ({"name": fold(value.name)} if fields.get("name") else {}))


def assert_same(rows, cards):
    read = {fold(row.card.name): playing(row.card) for row in rows if row.is_included}
    assert read == {fold(card.name): playing(card) for card in cards}
    assert len(rows) == len(cards)
    for row in rows:
        assert not {"attack", "health"} & set(row.unsure), row.reading.name
        assert (row.asks == "no_cost") == (read[fold(row.reading.name)].cost is None)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("deck", list(examples.NAMES))
def test_an_example_deck_scans_back_from_its_pdf_and_from_photos(browser, site, tmp_path, deck, language):
    deck_id = dict(zip(examples.NAMES, examples.load(site.db, language), strict=True))[deck]
    cards = [known.card for known in decks.to_print(site.db, decks.with_cards(site.db, deck_id))]
    data, empty = printed_by(browser, site, language, deck_id), Database(tmp_path / "empty")
    assert_same(reviewed(empty, data), cards)

    # Photos are slow to read, so only two sheets are photographed: the first, and the last with the summon-only cards.
    faces = pdfs.cut_out(data)
    shots = photos.photograph_of(faces[:9], 1, "spaced"), photos.photograph_of(faces[-9:], 2, "sheet")
    assert_same(reviewed(empty, *shots), cards[:9] + cards[-9:])

    tribeless = next(at for at, card in enumerate(cards) if card.attack == 1 and not card.tribes)
    alone = (tribeless, len(cards) - 1)
    shots = [photos.photograph_of([faces[at]], at, "one") for at in alone]
    assert_same(reviewed(empty, *shots), [cards[at] for at in alone])
    empty.close()
