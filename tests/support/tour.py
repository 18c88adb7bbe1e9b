"""The tour visits every screen, for the accessibility tests and the screenshots.

It needs a new server with `--groups`.
"""

import io
from random import Random

import msgspec
from playwright.sync_api import expect

from companion.library import examples
from tests.scan.simulator import pdfs
from tests.scan.simulator.cards import Printed
from tests.scan.simulator.layouts import TUNING
from tests.support.game import MANUAL, damage, spell
from tests.support.phone import MENU, START, disclosure, key, pad_keys
from tests.support.server import JsonTable

READING_MS = 120_000
CLOSE = "[data-close]:not(#backdrop)"


def _shown(phone, selector):
    expect(phone[selector].first).to_be_visible()
    return phone


def _example_cards(language):
    """Return the example cards in this language, by their English names."""
    return {
        english.card.name: msgspec.to_builtins(own.card)
        for deck in examples.NAMES
        for english, own in zip(examples.cards_of(deck, "en"), examples.cards_of(deck, language), strict=True)
    }


def _mid_game(table, cards):
    """Set up a game in which Amber's m6 and m7 can attack, and Blue's m1 has Intercept."""
    table.pass_turns(8)
    for seat, names in (
        ("b", ("Bog Elk", "Whisperer", "Corpse Candle", "Leech", "Drowner")),
        ("a", ("Black Sheep", "Cross Gander")),
    ):
        for name in names:
            table.do(seat, "effect", effect={"do": "summon", "card": cards[name]})
    table.damage_by_hand("a", 7, seat="b")
    table.pass_turns(2)
    for piece, amount in (("b", 11), ("m1", 2), ("m5", 3), ("m7", 2)):
        table.damage_by_hand(piece, amount)
    table.do("a", "play", card=cards["Dawn Bell"], target="m6")
    table.do("a", "play", card=cards["Young Ram"])


def _scans(phone):
    yield "scan", phone.go("/scan")
    photo = io.BytesIO()
    cards = (Printed("Ibex", 3, 2, 4, "Charge."), Printed("Foal", None, 1, 2, "Sing a verse."))
    pdfs.sheet(cards, TUNING["classic"], "dejavu", Random(1)).save(photo, "JPEG")
    phone["input[capture]"].set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()})
    expect(phone[".scanned"].first).to_be_visible(timeout=READING_MS)
    yield "scan-review", phone


def _group(phone):
    yield "group", phone.go("/group")
    own = phone['a[href$="/phones"]'].first.get_attribute("href").removesuffix("/phones")
    for name, path in (
        ("group-phones", f"{own}/phones"),
        ("group-delete", f"{own}/delete"),
        ("groups", "/groups"),
        ("group-import", "/groups/import"),
    ):
        yield name, phone.go(path)


def _pages(phone):
    for name, path in (
        ("empty-library", "/library"),
        ("empty-decks", "/decks"),
        ("error", "/j/NOPE"),
        ("login", "/login"),
    ):
        yield name, phone.go(path)
    yield (
        "decks",
        _shown(phone.go("/decks").tap('[action="/library/example"] button').go("/decks"), 'a[href="/decks/1"]'),
    )
    for name, path in (
        ("deck", "/decks/1"),
        ("print", "/decks/1/print"),
        ("library", "/library"),
        ("editor", "/library/25"),
        ("merge", "/library/25/merge"),
        ("reread", "/library/reread"),
        ("import", "/library/import"),
        ("rules", "/rules"),
        ("rule", "/rules/intercept"),
        ("overview", "/rules/overview"),
        ("hearthstone", "/rules/hearthstone"),
        ("answers", "/rules?q=can+a+frozen+minion+attack"),
        ("uncovered", "/rules?q=where+can+I+buy+boosters"),
    ):
        yield name, phone.go(path)
    for name, rows, result in (
        ("faults", "name,cost\nA,x", ".warning"),
        ("preview", "name,cost,horns,text\nA,1,,Sing a verse.\nB,2,3,Charge.", ".cards"),
    ):
        phone.go("/library/import")["textarea"].fill(rows)
        yield name, _shown(phone.tap("main .primary"), result)
    yield from _scans(phone)
    yield "offline", phone.go("/offline")


def _table(amber, blue, table, cards):
    yield "first-turn", amber.tap(START).caught_up(table)
    _mid_game(table, cards)
    yield "board", amber.go(amber.page.url).connected()
    yield "waiting", blue.go(blue.page.url).connected()
    yield "aiming", amber.tap("#m6")
    yield "refusal", amber.tap("#b")
    yield "rule-sheet", _shown(amber.tap("#notice a"), ".our-ruling")
    yield "pad", _shown(amber.tap(CLOSE, "#aim-cancel", "#crystal-3"), ".known")
    yield "pad-new", amber.tap("#new-card", key("attack", 3), key("health", 4), *pad_keys("keyword:intercept"))
    yield "pad-more", amber.tap(*pad_keys("panel:more"))
    yield "pad-ability", amber.tap(*pad_keys("back moment:entry do:summon"))
    yield "pad-spell", amber.tap(CLOSE, "#crystal-3", "#new-card", *pad_keys("kind:spell do:buff"))
    yield "minion", _shown(amber.tap(CLOSE, "#m1"), "#piece-numbers")
    yield "minion-more", amber.tap(disclosure("piece-numbers"), disclosure("piece-marks"))
    yield "hero", _shown(amber.tap(CLOSE, "#a"), "#hero-counts")
    yield "hero-more", amber.tap(disclosure("piece-numbers"), disclosure("piece-cards"), disclosure("piece-marks"))
    yield "menu", amber.tap(CLOSE, MENU, disclosure("menu-phone"))
    yield "options", _shown(amber.tap("#menu-options"), "#house-rule-text")
    yield "seats", _shown(amber.tap("#sheet-back", 'a[href$="/seats"]'), ".qr")
    yield "may-i", _shown(amber.tap("#sheet-back", 'a[href$="/may-i"]', key("what", "m6")), ".tried")
    amber.tap(CLOSE)
    blue.tap('.bar a[href^="/rules"]')["#question"].fill("czy hero powerem obejde taunta")
    yield "answer", _shown(blue, ".straight-answer")
    spark = table.do("a", "play", card=spell(damage(3), MANUAL, cost=1, name="Spark"), target="m1")["seq"]
    yield "prompt", amber.caught_up(table)
    table.do("a", "resolve")
    yield "log", _shown(blue.tap(CLOSE, 'a[href$="/log"]', '.entry:has-text("Spark") summary >> nth=1'), ".details")
    yield "challenge", _shown(blue.tap(".challenge"), ".still")
    blue.tap(CLOSE)
    amber.tap(CLOSE, 'a[href$="/log"]', f"#entry-{spark} summary", f'#entry-{spark} a[href$="/amend"]')
    yield "amend", _shown(amber.tap('.stepper [data-step="-1"] >> nth=1'), ".differences")
    amber.tap(CLOSE)
    table.do("b", "propose", terms={"to": "draw"})
    yield "proposal", _shown(amber, ".banner .primary")


def tour(make_phone, language="en"):
    """Yield each screen's name and a phone that shows it. Blue's phone uses the other language."""
    amber, blue = make_phone(language), make_phone("pl" if language == "en" else "en")
    yield "home", amber.go()
    yield from _pages(amber)
    yield "lobby", _shown(amber.go().tap("#new-table button"), ".qr")
    yield "join", blue.go("/j/" + amber[".code"].inner_text())
    blue.tap("form .primary").connected()
    table = JsonTable(amber.server, amber.table_id, {"a": amber.secret, "b": blue.secret})
    table.do("a", "configure", first="a")
    for seat, deck in (("a", 1), ("b", 2)):
        table.do(seat, "pick_deck", deck=deck)
    yield "setup", amber.caught_up(table)
    yield "players", _shown(amber.tap("#setup-players"), "#starter-keys")
    amber.tap(CLOSE)
    yield from _table(amber, blue, table, _example_cards(language))
    display = make_phone(language, viewport={"width": 1280, "height": 720})
    yield "display", display.go(amber.page.url).connected()
    proposal = table.do("a", "propose", terms={"to": "share_phone", "layout": "facing"})["proposal"]
    table.do("b", "answer", proposal=proposal["id"], accept=True)
    yield "facing", _shown(amber, ".facing")
    table.do("a", "attack", attacker="m7", target="m1")
    table.do("a", "attack", attacker="m6", target="b")
    table.pass_turns(2)
    table.do("a", "play", card=spell(damage(13), cost=7, name="Avalanche"), target="b")
    yield "recap", _shown(amber, ".chart")
    yield "replay", amber.go(f"/t/{table.id}/replay?step=26")
    yield "records", amber.go()
    yield from _group(amber)
