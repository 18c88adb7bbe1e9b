"""These helpers add, import and inspect cards for the library's tests."""

import html
import io
import re

from companion.engine.cards import summoned_by
from companion.library import card_editing, decks, rereading, suggestions
from companion.library.files.reading import read_file
from companion.storage import stored_cards, stored_versions
from tests.support.client import words


def library(site):
    return sorted((known.card.name or "", known.card.attack or 0) for known in stored_cards.matching(site.db))


def card_called(site, name):
    return card_editing.find_by_name(site.db, name)


def offered(browser, cost):
    table, db = browser.site.registry.table(browser.table_id), browser.site.db
    deck = decks.current_version(db, table.record.players["a"].deck)
    return [card.name for card in suggestions.suggest_by_cost(db, "", deck, table.state.sides["a"].played)[cost]]


def add(browser, name, cost=1, attack=1, health=1, text="", at="new"):
    form = {"name": name, "cost": cost, "attack": attack, "health": health, "text": text}
    reply = browser.post(f"/library/{at}", data=form)
    assert reply.status_code == 303, words(reply.text)
    return card_called(browser.site, name).id


def make_deck(browser, *names):
    reply = browser.post("/decks", data={"name": "Herd", "names": "\n".join(names)})
    return int(re.search(r"/decks/(\d+)", reply.location)[1])


def listed(site, deck_id):
    return [line.name for line in decks.with_cards(site.db, deck_id).lines]


def upload(browser, data):
    data = data.encode() if isinstance(data, str) else data
    return browser.post("/library/import", data={"file": (io.BytesIO(data), "cards.csv")})


def confirm(browser, preview, **changes):
    """Send the preview's form as it stands, apart from `changes`."""
    form = dict(re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', preview.text))
    for name, options in re.findall(r'<select name="([^"]*)">(.*?)</select>', preview.text):
        form[name] = html.unescape(re.search(r'value="([^"]*)" selected', options)[1])
    return browser.post(re.search(r'action="(/library/import[^"]*)"', preview.text)[1], data=form | changes)


def cards_in(data, **choices):
    return [one.card for one in read_file(data, **choices).cards()]


def warnings_in(data):
    return [(warning.row, str(warning)) for warning in read_file(data).warnings]


def faces(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return [(card.name, card.cost, card.attack, card.health, *card.keywords) for card in cards_in(data, **choices)]


def give(browser, place, data, **form):
    return browser.post(place, data={"file": (io.BytesIO(data), "Flock.dat"), **form})


def deck_of(site, reply):
    return sorted(listed(site, int(re.search(r"/decks/(\d+)", reply.location)[1])))


def as_played(site, name):
    return rereading.current(site.db, card_called(site, name)).card


def tokens_of(card):
    return [(one.name, "poisonous" in one.keywords) for one in summoned_by(card.all_effects())]


def imported(phone, rows, **changes):
    assert confirm(phone, upload(phone, rows), **changes).status_code == 303
    return stored_versions.changes(phone.site.db, 1)[0].id


def opened(phone, card_id):
    return form_of(phone.get(f"/library/{card_id}"))


def form_of(reply):
    form = dict(re.findall(r'<input (?:type="hidden" )?name="([^"]*)" value="([^"]*)"', reply.text))
    form["text"] = re.search(r"<textarea[^>]*>(.*?)</textarea>", reply.text, re.S)[1]
    return {name: html.unescape(value).replace("\n", "\r\n") for name, value in form.items()}


def edit(phone, card_id, **changes):
    assert phone.post(f"/library/{card_id}", data=opened(phone, card_id) | changes).status_code == 303


def face(site, name):
    known = card_called(site, name)
    return known.card.cost, known.card.attack, known.card.health, known.card.tribes, known.text


RAM = "name,cost,attack,health,text,tribe\nRam,2,2,3,Charge.,Sheep"
