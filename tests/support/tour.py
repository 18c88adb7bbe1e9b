"""Every screen in turn, for the access tests and the screenshots."""

from playwright.sync_api import expect

from tests.support.game import MANUAL, damage, do, minion, spell
from tests.support.phone import START, key
from tests.support.server import JsonTable

CLOSE = "[data-close]:not(#backdrop)"
MENU = 'a[href$="/menu"]'


def _shown(phone, selector):
    expect(phone[selector].first).to_be_visible()
    return phone


def _mid_game(table):
    table.pass_turns(8)
    table.summon("b", 2, 6, name="Old Yak", keywords=["intercept"])
    table.summon("b", 1, 4, name="Seer", spell_power=1)
    table.summon("b", 4, 2, name="Boar", deathrattle=[do("draw", amount=1)])
    table.summon("b", 1, 1)
    table.summon("b", 2, 3, name="Kestrel", keywords=["frenzy"])
    table.summon("a", 3, 3, name="Wolf")
    table.summon("a", 2, 5, name="Bull", fuse={"attack": 3})
    table.hurt("a", 7, seat="b")
    table.pass_turns(2)
    for piece, amount in (("b", 11), ("m1", 2), ("m7", 2)):
        table.hurt(piece, amount)
    table.do("a", "play", card=spell(do("buff", "minion", attack=1), cost=0, name="Horns"), target="m6")
    table.do("a", "play", card=minion(2, 3, 2, name="Ram"))


def _pages(phone):
    for name, path in (
        ("empty-library", "/library"),
        ("empty-decks", "/decks"),
        ("error", "/j/NOPE"),
        ("login", "/login"),
    ):
        yield name, phone.go(path)
    yield "deck", _shown(phone.go("/decks").tap('[action="/library/example"] button'), "#builder")
    for name, path in (
        ("library", "/library"),
        ("editor", "/library/25"),
        ("merge", "/library/25/merge"),
        ("import", "/library/import"),
        ("rules", "/rules"),
        ("rule", "/rules/intercept"),
        ("turn", "/rules/turn"),
        ("hearthstone", "/rules/hearthstone"),
        ("uncovered", "/rules?q=armor"),
    ):
        yield name, phone.go(path)
    for name, rows, result in (
        ("faults", "name,cost\nA,x", ".warning"),
        ("preview", "name,cost,text\nA,1,Freeze it.", ".cards"),
    ):
        phone.go("/library/import")["textarea"].fill(rows)
        yield name, _shown(phone.tap("main .primary"), result)


def _table(amber, blue, table):
    yield "first-turn", amber.tap(START).caught_up(table).tap(".bar h1")
    _mid_game(table)
    amber.caught_up(table).tap(".bar h1")
    for hint in range(3):
        amber.page.evaluate("(name) => localStorage.setItem(`hint-${name}`, '1')", ("pay", "attack", "by-hand")[hint])
    yield "board", amber.go(amber.page.url).connected()
    yield "waiting", blue.caught_up(table).tap(".bar h1")
    yield "aiming", amber.tap("#m6")
    yield "refusal", amber.tap("#b")
    yield "rule-sheet", _shown(amber.tap("#notice a"), ".our-ruling")
    yield "pad", _shown(amber.tap(CLOSE, "#aim-cancel", "#crystal-3", key("attack", 3), key("health", 4)), ".known")
    yield "pad-more", amber.tap(key("more", "yes"))
    yield "pad-ability", amber.tap('[data-add="entry"]', key("do", "summon"))
    yield "pad-spell", amber.tap("#draft [data-pad-back]", key("tab", "other"), key("do", "buff"))
    yield "minion", _shown(amber.tap(CLOSE, "#m1"), ".figures")
    yield "hero", _shown(amber.tap(CLOSE, "#a"), "#correct-hand")
    yield "menu", _shown(amber.tap(CLOSE, MENU), ".switch")
    yield "seats", _shown(amber.tap('a[href$="/seats"]'), ".qr")
    yield "may-i", _shown(amber.tap("#sheet-back", 'a[href$="/may-i"]', key("what", "m6")), ".tried")
    amber.tap(CLOSE)
    blue.tap('.bar a[href^="/rules"]')["#question"].fill("czy hero powerem obejde taunta")
    yield "answer", _shown(blue, ".answer.best")
    table.do("a", "play", card=spell(damage(3), MANUAL, cost=1, name="Spark"), target="m1")
    yield "prompt", amber.caught_up(table)
    table.do("a", "resolve")
    yield "log", _shown(blue.tap(CLOSE, 'a[href$="/log"]', '.entry:has-text("Spark") summary >> nth=1'), ".details")
    yield "challenge", _shown(blue.tap(".challenge >> nth=1"), ".still")
    blue.tap(CLOSE)
    amber.tap(CLOSE)
    table.do("b", "propose", terms={"to": "draw"})
    yield "proposal", _shown(amber, ".banner .primary")


def tour(make_phone, language="en"):
    """Yields (name, phone), with the phone showing that screen. Blue reads the other language."""
    amber, blue = make_phone(language), make_phone("pl" if language == "en" else "en")
    yield "home", amber.go()
    yield from _pages(amber)
    yield "lobby", _shown(amber.go().tap("#new-table button"), ".qr")
    yield "join", blue.go("/j/" + amber[".code"].inner_text())
    blue.tap("form .primary").connected()
    table = JsonTable(amber.server, amber.table_id, {"a": amber.secret, "b": blue.secret})
    table.do("a", "configure", first="a")
    yield "setup", amber.caught_up(table)
    yield from _table(amber, blue, table)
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
