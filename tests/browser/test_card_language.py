"""Two phones play a whole game with cards that the app knows only by their text. Every tap is counted."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import button, disclosure, key, pad_keys, seat_two

CARDS = """name,cost,attack,health,tribe,text
Kid,1,1,2,Goat,
Nanny,1,1,4,,"Whenever you summon a Goat, gain +1 Attack."
Bellwether,2,2,3,Goat,Adjacent minions have +1 Attack.
Chandler,1,1,3,,Your spells cost (1) less. Spell Power +1.
Crossroads,2,,,,Choose one: Deal 1 damage to a minion; or draw a card.
Headcount,2,,,,Deal 1 damage to the enemy hero for each Goat you control.
Sling,1,,,,"Deal 1 damage to a minion. If you control a Goat, deal 3 damage instead."
Temper,1,,,,Give a friendly minion +3 Attack this turn.
Mirror Pool,2,,,,Summon a copy of a friendly minion.
Riddle,1,,,,Deal 3 damage to whoever sneezed last.
Hobble,1,,,,A minion must hop on one leg from now on.
Gossip,1,0,5,,"Whenever a minion dies, sing a verse."
Last Word,1,,,,"Give a minion ""Deathrattle: Draw a card.""\"
Stretch,1,,,,Double a minion's Health.
Wartownik,2,2,2,,Tarcza. Przechwycenie.
Lis,1,2,6,,Ukrycie.
Grad,1,,,,Zadaj 1 obrażenie Poddanemu i zamroź go. Przeciążenie: (2)
Iskra,1,,,,Zadaj 1 obrażenie losowemu wrogowi.
Adder,1,1,1,,Poisonous. Rush.
Leech,1,2,2,,Lifesteal. Charge.
Hex,1,,,,Transform a minion into a 0/1 Frog.
Topsy,1,,,,Swap a minion's Attack and Health.
Stowaway,1,,,,Summon a 1/1 Rat for your opponent. Discard a card.
"""


def ready_game(phone, **options):
    amber, blue = phone("en"), phone("pl")
    post = "([url, fields]) => fetch(url, {method: 'POST', body: new URLSearchParams(fields)}).then(reply => reply.ok)"
    fields = {"confirmed": base64.b64encode(CARDS.encode()).decode()}
    assert amber.go("/library/import").page.evaluate(post, ["/library/import", fields])
    names = [line.split(",")[0] for line in CARDS.splitlines()[1:]] + ["Headcount"] * 2
    assert amber.page.evaluate(post, ["/decks", {"name": "Ours", "names": "\n".join(names)}])
    table = seat_two(amber, blue, start=False)
    for seat in "ab":
        table.do(seat, "pick_deck", deck=1)
    table.do("a", "configure", options={"free_order": True, **options})
    table.do("a", "start")
    return amber, blue, table


def begin(player, table):
    """Start a turn with seven crystals and enough cards."""
    seat = table.state()["active"]
    table.do(seat, "correct", target=seat, set={"crystals": 7, "ready": 7, "hand": 9})
    return player.caught_up(table)


def takes(player, taps, *selectors):
    player.taps = 0
    assert player.tap(*selectors).taps == taps
    expect(player["#notice"]).to_have_count(0)


def play(player, crystal, name, *choices):
    """Playing a card takes two taps, and one more for each choice that its text gives."""
    takes(player, 2 + len(choices), f"#crystal-{crystal}", f'.known:has(b:text-is("{name}"))', *choices)


def row(table, seat):
    return [(one["name"], one["attack"], one["health"]) for one in table.state()["seats"][seat]["minions"]]


@pytest.mark.usefixtures("server")
def test_a_whole_game_of_cards_that_run_by_themselves(phone):
    amber, blue, table = ready_game(phone)

    # This turn has triggers, tribes, neighbours, a changed cost and a counted amount.
    play(begin(amber, table), 1, "Nanny")
    play(amber, 1, "Kid")
    play(amber, 2, "Bellwether", "#m2")
    assert row(table, "a") == [("Nanny", 4, 4), ("Bellwether", 2, 3), ("Kid", 2, 2)]
    play(amber, 1, "Chandler")
    play(amber, 1, "Headcount")
    blue.health("b", 28 - 2 - 1)
    takes(amber, 1, "#end-turn")

    # This turn has statuses, overload, and a roll that both phones see and neither can undo alone.
    play(begin(blue, table), 2, "Wartownik")
    play(blue, 1, "Lis")
    play(blue, 1, "Grad", "#m1")
    expect(amber['#m1.frozen [data-badge="frozen"]']).to_have_count(1)
    play(blue, 1, "Iskra")
    amber.sees(re.compile("Rolled: (Amber|Nanny|Bellwether|Kid|Chandler)"), "#strip")
    blue.tap("#why.more").sees("Wylosowano", "#sheet")
    blue.tap("#sheet [data-close]", "#undo")
    amber.tap(f".banner {button('Yes')}")
    # This turn has a face-down card and a counter.
    blue.caught_up(table).tap("#crystal-1", "#new-card", *pad_keys("kind:spell panel:more"), "#laying button")
    expect(amber['#b [data-mark="face_down"]']).to_have_count(1)
    blue.tap("#b", disclosure("piece-marks"))["#counter-name"].fill("Wełna")
    blue.tap("#new-counter form button")
    amber.sees("Wełna 1", "#b")
    blue.tap("#sheet [data-close]", "#end-turn")

    # Frozen minions can't attack, those in Stealth can't be targeted, and a Shield absorbs the first hit.
    begin(amber, table).tap('#m1 [data-badge="frozen"]')
    amber.sees("Nanny", "#sheet .refusal")
    amber.sees("Whenever you summon a Goat", "#piece-card")
    amber.tap("#sheet [data-close]", "#m3")
    expect(amber["#m6.illegal"]).to_have_count(1)
    amber.sees("−Shield", "#m5 .preview")
    amber.tap("#aim-cancel")
    play(amber, 1, "Crossroads", "#modes button", "#m5")
    play(amber, 1, "Gossip")
    play(amber, 0, "Last Word", "#m2")
    play(amber, 0, "Temper", "#m2")
    play(amber, 0, "Stretch", "#m3")
    play(amber, 0, "Sling", "#m5")
    for one in (amber, blue):
        one.sees("sing a verse")
    if table.state()["prompt"]:
        amber.tap("#resolve")
    takes(amber, 2, "#m2", "#b")
    blue.health("b", 25 - 5)
    # The app can't read these texts, so it offers the text's number with Spell Power, and lays a spell as influence.
    play(amber, 0, "Riddle")
    expect(blue["#resolve"]).to_have_count(0)
    takes(amber, 3, button("4 damage"), "#b", "#resolve")
    blue.health("b", 20 - 4)
    play(begin(amber, table), 0, "Hobble")
    takes(amber, 2, button("Lay it on the table"), "#m6")
    amber.sees("Lay the card on Lis.", "#paper")
    takes(amber, 4, "#m3", "#aim-details", disclosure("piece-marks"), '[data-status="elusive"]')
    play(amber, 1, "Mirror Pool", "#m4")
    amber.tap("#end-turn")

    # Two crystals are locked. This turn has transforming, swapping, poison, lifesteal and gifts to the opponent.
    expect(blue[".crystals .locked"]).to_have_count(2)
    play(begin(blue, table), 1, "Hex", "#m7")
    blue.tap("#crystal-1", '.known:has(b:text-is("Topsy"))')
    expect(blue["#m3.illegal"]).to_have_count(1)
    blue.tap("#m6")
    play(blue, 1, "Adder")
    takes(blue, 2, "#m9", "#m2")
    amber.sees("Draw a card.", "#paper")
    play(blue, 1, "Leech")
    takes(blue, 2, "#m10", "#a")
    amber.health("b", 16 + 2)
    play(blue, 1, "Stowaway")
    blue.sees("Odrzuć 1 kartę z ręki.", "#paper")
    assert [name for name, *_ in row(table, "a")] == ["Nanny", "Bellwether", "Chandler", "Frog", "Chandler", "Rat"]
    assert row(table, "b") == [("Lis", 6, 2), ("Leech", 2, 2)]
    blue.tap("#b", disclosure("piece-cards"), "#laid-0 form button")
    expect(amber['#b [data-mark="face_up"]']).to_have_count(1)
    blue.tap("#sheet [data-close]", "#end-turn")

    # Nanny 4, Bellwether 2, the Chandlers 2 and 1, and the Rat 1 make 10; the Hero Attack 2; and Headcount 1 + 2.
    begin(amber, table).tap("#m1", "#b", "#m3", "#b", "#m4", "#b", "#m8", "#b", "#m11", "#b")
    takes(amber, 2, "#hero-attack", "#b")
    for left in (3, 0):
        blue.health("b", left + 3)
        play(amber, 0, "Headcount")
    blue.sees("Wygrywa Bursztyn", ".verdict")
    assert "Riddle: 3 + 1 Spell Power" in amber.server.call("GET", f"/t/{table.id}/game.txt")[1]


@pytest.mark.usefixtures("server")
def test_our_own_die_and_picking_at_random(phone):
    amber, blue, table = ready_game(phone, own_die=True)
    table.summon("b", 0, 9, count=2)
    play(begin(amber, table), 1, "Iskra")
    assert [amber[f"#{piece} .preview"].inner_text() for piece in ("b", "m1", "m2")] == ["1", "2", "3"]
    blue.sees("Rzuca Bursztyn", "#waiting")
    takes(amber, 1, "#m2")
    blue.health("m2", 8)
    play(amber, 1, "Riddle")
    amber.tap(button("3 damage"), "#aim-random", button("An enemy minion"), button("1: Minion 0/9"))
    blue.health("m1", 6)
    # An effect applied from a sheet's keys is still credited to the waiting card.
    amber.tap("#m2", '[data-by-hand="damage"][value="2"]', "#sheet [data-close]", "#resolve")
    assert "Riddle: 2. Health 8 − 2 = 6" in amber.server.call("GET", f"/t/{table.id}/game.txt")[1]


def test_the_pad_forgets_a_cancelled_card_and_shows_an_added_entry_at_once(game):
    amber, _, table = game
    amber.tap("#crystal-1", *pad_keys("panel:more"))
    amber['#pad [name="name"]'].fill("Ghost")
    amber["#card-text"].fill("Charge.")
    amber.tap("#pad [data-close]", "#crystal-1", key("attack", 1), key("health", 1))
    amber.tap(*pad_keys("moment:entry do:draw amount:2"))
    expect(amber["#card-text"]).to_have_value(re.compile("^Entry: draw 2 cards.$", re.IGNORECASE))
    expect(amber["#card-text"]).to_be_in_viewport(ratio=1)
    amber.tap("#pad-go")
    (played,) = table.state()["seats"]["a"]["minions"]
    assert (played["name"], played["keywords"]) == (None, [])


def test_correcting_the_game_from_the_sheets(phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue, start=False)
    amber.tap("#setup-players", "[data-move*='\"count\":2']", "[data-move*='\"swapped\":1']")
    amber.sees("1", '[data-move*="swapped"][aria-pressed="true"]')
    amber.tap("#sheet [data-close]")
    table.do("a", "start")
    for name in ("Ewe", "Ram"):
        table.summon("a", 1, 3, name=name)
    horns = {"kind": "spell", "cost": 0, "name": "Horns", "effects": [{"do": "buff", "to": "minion", "attack": 2}]}
    table.do("a", "play", card=horns, target="m1")
    amber.caught_up(table).tap("#m1", disclosure("piece-marks"), button("Move right"))
    amber.tap("#influence-0 summary", f"#influence-0 {button('Ram')}")
    assert row(table, "a") == [("Ram", 3, 3), ("Ewe", 1, 3)]
    assert blue.caught_up(table).centre("#m2")[0] > blue.centre("#m1")[0]
    amber.tap("#m2", disclosure("piece-marks"), 'button:text-is("Destroy")')
    amber.tap("#a", disclosure("piece-cards"), f"#dead {button('Ram')}")
    amber.tap("#m2", disclosure("piece-marks"), button("Take off"))
    assert row(table, "a") == [("Ram", 1, 3), ("Ewe", 1, 3)]
