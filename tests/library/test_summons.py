"""A summon finds its token by name when it is played, whichever was entered first."""

import base64
import io
import random

import msgspec
import pytest

from companion.engine.cards import Card, summoned_by
from companion.groups.files import exporting, importing
from companion.library import card_editing, rereading
from companion.storage import stored_cards
from tests.library.support import add, as_played, tokens_of
from tests.support.client import Site
from tests.support.game import minion

# Each case has a token and the texts that summon it.
FAMILIES = {
    "Bee": ("Entry: summon a 1/1 Bee.", "Entry: summon two Bees.", "Deathrattle: summon two 1/1 Bees with Charge."),
    "Pszczoła": ("Wejście: przywołaj Pszczołę 1/1.", "Wejście: przywołaj dwie Pszczoły."),
    "Wąż": ("Wejście: przywołaj Węża 1/1.", "Pośmiertnie: przywołaj dwa Węże."),
    "Goose": ("Entry: summon two Geese.", "Entry: transform a minion into a Goose."),
}


def import_one(browser, name, cost, text):
    rows = f"name;cost;attack;health;text\n{name};{cost};1;1;{text}\n"
    assert browser.post("/library/import", data={"confirmed": base64.b64encode(rows.encode()).decode()}).location


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_entry_changes_nothing(tmp_path, seed):
    dice, site = random.Random(seed), Site(tmp_path)
    browser = site.browser()
    summoners = {f"Keeper {token} {n}": (token, text) for token in FAMILIES for n, text in enumerate(FAMILIES[token])}
    steps = [(name, 2, text) for name, (_, text) in summoners.items()]
    steps += [(token, "", "Poisonous") for token in FAMILIES]
    steps += [(learned, "", "") for learned in ("Pszczołę", "Węża") if dice.random() < 0.5]
    dice.shuffle(steps)
    for at, (name, cost, text) in enumerate(steps):
        if dice.random() < 0.5:
            add(browser, name, cost, 1, 1, text)
        else:
            import_one(browser, name, cost, text)
        as_played(site, dice.choice(steps[: at + 1])[0])
    for name, (token, _) in summoners.items():
        assert tokens_of(as_played(site, name)) == [(token, True)], name
    assert not list(rereading.changes(site.db, stored_cards.matching_ids(site.db)))


def test_the_pad_offers_the_card_with_its_later_token(site):
    amber, _, _ = site.seat_two()
    add(amber, "Hive", text="Entry: summon two Bees.")
    add(amber, "Bee", "", text="Poisonous")
    assert "poisonous" in amber.get(f"{amber.path}/suggestions").text


def test_a_tokens_own_summons_are_found_too(site):
    browser = site.browser()
    add(browser, "Hive", text="Entry: summon a Queen.")
    add(browser, "Queen", "", text="Deathrattle: summon two Bees.")
    add(browser, "Bee", "", text="Poisonous")
    (queen,) = summoned_by(as_played(site, "Hive").entry)
    assert tokens_of(queen) == [("Bee", True)]


def test_tokens_that_summon_each_other_settle(site):
    browser = site.browser()
    add(browser, "Farm", text="Entry: summon an Egg.")
    add(browser, "Egg", "", text="Deathrattle: summon a Hen.")
    add(browser, "Hen", "", text="Deathrattle: summon an Egg.")
    rounds = [[as_played(site, name) for name in ("Farm", "Egg", "Hen")] for _ in range(6)]
    assert rounds[-1] == rounds[2]
    assert [tokens_of(card) for card in rounds[-1]] == [[("Egg", False)], [("Hen", False)], [("Egg", False)]]


@pytest.mark.parametrize(("name", "attack"), [("Bee", 1), ("Bee", 3), ("Wasp", 1), ("Wasp", 3)])
@pytest.mark.parametrize("text", FAMILIES["Bee"])
def test_reading_again_strips_no_token(site, name, attack, text):
    browser = site.browser()
    bee = add(browser, "Bee", "", text="Poisonous")
    hive = add(browser, "Hive", text=text)
    add(browser, name, "", attack, 1, "Poisonous", at=bee)
    browser.post("/library/reread", data={"card": hive})
    assert [poisonous for _, poisonous in tokens_of(as_played(site, "Hive"))] == [True]


@pytest.mark.parametrize(("attack", "keywords"), [(1, ("poisonous",)), (4, ())])
def test_a_card_sent_as_json_finds_the_token_with_its_numbers(site, attack, keywords):
    amber, _, table = site.seat_two()
    add(amber, "Pszczoła", "", text="Poisonous")
    said = {"name": "Pszczołę", "kind": "minion", "cost": None, "attack": attack, "health": 1}
    table.do("a", "play", card=minion(1, 1, 1, entry=[{"do": "summon", "card": said}]))
    assert site.registry.table(amber.table_id).state.sides["a"].minions[-1].card.keywords == keywords


@pytest.mark.parametrize("text", FAMILIES["Bee"])
def test_a_token_that_comes_after_the_first_play_is_found(site, text):
    amber, _, _ = site.seat_two()
    hive = card_editing.read_text(site.db, Card(name="Hive", kind="minion", cost=1, attack=1, health=1), text)
    amber.do("play", {"text": text}, card=msgspec.to_builtins(hive))
    import_one(amber, "Bee", "", "Poisonous")
    assert tokens_of(as_played(site, "Hive")) == [("Bee", True)]


@pytest.mark.parametrize("token_first", [True, False])
@pytest.mark.parametrize("text", FAMILIES["Bee"])
def test_a_moved_library_finds_its_tokens(site, tmp_path, text, token_first):
    browser, there = site.browser(), Site(tmp_path / "there")
    add(browser, "Hive", text=text)
    if token_first:
        add(browser, "Bee", "", text="Poisonous")
    with site.app.test_request_context():
        importing.store(there.db, importing.check(io.BytesIO(b"".join(exporting.file_of(site.db)))))
    if not token_first:
        import_one(there.browser(), "Bee", "", "Poisonous")
    assert tokens_of(as_played(there, "Hive")) == [("Bee", True)]
