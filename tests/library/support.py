import html
import io
import re

from companion.library import card_editing, decks, suggestions
from companion.storage import stored_cards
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
    """Sends the preview's form as it stands."""
    form = dict(re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', preview.text))
    for name, options in re.findall(r'<select name="([^"]*)">(.*?)</select>', preview.text):
        form[name] = html.unescape(re.search(r'value="([^"]*)" selected', options)[1])
    return browser.post(re.search(r'action="(/library/import[^"]*)"', preview.text)[1], data=form | changes)
