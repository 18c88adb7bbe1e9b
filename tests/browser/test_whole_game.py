"""Whole games can be played by tapping."""

from playwright.sync_api import expect

from tests.support.phone import AMBER_FIRST, CONCEDE, START, button, disclosure, key, pad_keys, seat_two


def test_two_phones_from_the_qr_code_to_the_rematch(phone):
    amber, blue = phone("en"), phone("pl")
    amber.go().tap(button("New table"))
    assert not amber.page.evaluate("isSecureContext")
    blue.go(amber.scan()).tap(button("Siadam do stołu"))
    assert (amber.taps, blue.taps) == (1, 1)
    amber.tap(*AMBER_FIRST)
    amber.sees("Take 3 cards")
    blue.sees("Weź 4 karty")
    blue.tap("#setup-players", """[data-move='{"type":"mulligan","count":2}']""", "#sheet [data-close]")
    expect(amber["#screen"]).to_have_attribute("data-seq", "2")
    amber.tap(START)

    amber.sees("Draw a card.", "#paper")
    amber.new_minion(1, 9, 3).tap("#end-turn")

    # This card is a 1/1 with Intercept, whose Deathrattle summons a 2/2.
    blue.sees("Twój ruch")
    blue.tap("#crystal-1", key("attack", 1), key("health", 1), *pad_keys("keyword:intercept"))
    blue.tap(*pad_keys("moment:deathrattle do:summon attack:2 health:2"), "#pad-go", "#end-turn")

    amber.sees("your move")
    amber.tap("#m1", "#b")
    amber.sees("Minion 1/1 has Intercept", "#notice")
    amber.sees("dies", "#m2 .preview")
    amber.tap("#m2")
    blue.sees("Odrzuć: Poddany 1/1.", "#paper")
    blue.tap("#why.more").sees("Wyłóż spoza talii", "#sheet")
    blue.tap("#sheet [data-close]")
    amber.health("m3", 2)
    amber.tap("#undo")
    blue.health("m2", 1)
    amber.tap("#m1", "#m2", "#end-turn")

    for left in (17, 6):
        blue.tap("#end-turn")
        amber.sees("your move")
        amber.tap("#hero-attack", "#b", "#m1", "#b", "#end-turn")
        blue.health("b", left)
    blue.tap("#end-turn")
    amber.sees("your move")
    amber.tap("#m1", "#b")
    amber.sees("Amber wins", ".verdict")
    blue.sees("Wygrywa Bursztyn", ".verdict")

    # The 9/3 dealt 9 four times, and the Hero Attack 2 twice.
    expect(amber["#recap"]).to_contain_text("Damage dealt 40 1 Minions 36 1 Hero Attack 4 0", use_inner_text=True)
    amber.sees("Minion 9/3", ".star")
    expect(amber.page.locator(".chart polyline")).to_have_count(2)

    amber.tap(disclosure("result-more"), button("Step through the game"))
    for step, words in ((3, "The game begins"), (4, "Amber plays Minion 9/3 for 1")):
        while f"{step}/" not in amber[".step-words"].inner_text():
            shown = amber[".step-words"].inner_text()
            amber.tap("#next")
            expect(amber[".step-words"]).not_to_have_text(shown, use_inner_text=True)
        amber.sees(words, ".step-words")
    expect(amber[".still .minion"]).to_have_count(1)
    expect(amber[".still button"]).to_have_count(0)
    amber.tap(button("Back to the table")).connected()

    first_table = amber.table_id
    amber.tap("#rematch")
    blue.tap("#rematch")
    amber.sees("Blue goes first")
    blue.sees("Zaczyna Błękit")
    assert first_table != amber.table_id == blue.table_id
    blue.connected().tap(START, *CONCEDE)
    amber.sees("2 : 0", ".score")


def test_a_dispute_from_the_refusal_to_a_rewind(game):
    amber, blue, table = game
    amber.new_minion(1, 2, 2, "charge").tap("#m1", "#b", "#hero-attack")
    amber.sees("The Hero Attack comes before minions", "#notice")
    amber.tap("#notice a")
    amber.sees("The order of a turn", "#sheet")
    amber.sees("Our ruling", "#sheet .our-ruling")
    amber.tap("#sheet [data-close]", "#hero-attack", button("Play in free order"))
    blue.sees("Amber asks: Cards and attacks come in any order.")
    blue.tap(f".banner {button('Yes')}")
    amber.caught_up(table).tap("#hero-attack", "#b", "#end-turn")
    blue.health("b", 24)
    entry = '.entry:has-text("Hero Attack on Blue")'
    blue.tap("#end-turn", 'a[href$="/log"]', f"{entry} summary", f"{entry} .challenge")
    for one in (amber, blue):
        one.sees("Blue challenges", "#sheet")
        assert [health.inner_text()[-2:] for health in one[".still .seat-b .hero > .health"].all()] == ["26", "24"]
    blue.tap(button("Rewind to before it"))
    amber.tap(f".banner {button('Yes')}")
    for one in (amber, blue):
        one.sees("Turn 1")
        one.health("b", 26)
        expect(one["#sheet"]).to_have_count(0)


def test_asking_the_rules_and_trying_a_move_without_leaving_the_game(game):
    _, blue, table = game
    table.summon("a", 2, 5, name="Yak", keywords=["intercept"])
    blue.caught_up(table).tap('#m1 [data-badge="intercept"]')
    blue.sees("can't be attacked", "#opened-ability")
    blue.tap("#sheet [data-close]", button("Rules"))
    blue["#question"].press_sequentially("czy hero powerem obejde taunta")
    blue.sees("Hero Attack", ".straight-answer.no")
    blue["#question"].fill("")
    blue.tap(button("May I?"), disclosure("may-i-spells"), key("what", "damage"))
    blue.sees("Yak has Intercept", "#verdicts")


def test_forgetting_is_put_right_in_one_tap_from_the_refusal(game):
    amber, blue, table = game
    table.do("b", "correct", target="b", set={"hand": 0, "deck": 0})
    blue.caught_up(table).tap("#crystal-1", button("Start my turn"))
    blue.tap(key("attack", 1), key("health", 4), button("Recount my hand"), "#pad-go")
    amber.health("m1", 4)
    table.pass_turns(2)
    amber.caught_up(table).tap("#m1", button("Name or repair"), key("health", 5))
    amber['#pad [name="name"]'].fill("Yak")
    amber.tap("#pad-go")
    blue.health("m1", 5)
    blue.sees("Yak", "#m1")


def test_a_card_overrides_a_refusal_and_a_prompt_is_aimed_by_its_owner(game):
    amber, blue, table = game
    table.summon("b", 0, 1, keywords=["intercept"], deathrattle=[{"do": "damage", "amount": 3, "to": "any"}])
    amber.new_minion(1, 2, 2).tap("#m2", button("A card allows it"), "#m1")
    blue.sees("28→25", "#a .preview")
    blue.tap("#a")
    amber.health("a", 25)
    amber.tap('a[href$="/log"]')
    amber.sees("override by Amber", "#sheet")


def test_one_phone_between_the_players_faces_whoever_is_to_move(phone):
    shared = phone()
    shared.go().tap(button("New table")).connected().tap(button("One phone between us"))
    shared.tap(*AMBER_FIRST, START).new_minion(1, 3, 3)
    places = [shared.centre(hero)[1] for hero in ("#a", "#b")]
    shared.tap("#end-turn")
    assert places[0] > places[1]
    assert shared.centre("#a")[1] > shared.centre("#b")[1] > shared.centre("#end-turn")[1]
    shared.tap("#crystal-1", *pad_keys("kind:spell damage:2"), "#pad-go", "#m1")
    shared.health("m1", 1)


def test_a_laptop_displays_the_table_that_both_phones_scan(phone):
    laptop = phone(viewport={"width": 1280, "height": 720}, is_mobile=False)
    url = laptop.go().tap(disclosure("home-more"), button("as its display")).scan()
    one, two = phone(), phone()
    for player in (one, two):
        player.go(url).tap(button("Take the seat")).connected()
    two.tap(START)
    laptop.health("a", 28)
    assert laptop["#a > .health"].bounding_box()["height"] > 60
    expect(laptop["#controls"]).to_have_count(0)


def test_a_card_entered_in_one_game_is_two_taps_in_the_next(phone):
    amber, blue = phone(), phone()
    seat_two(amber, blue)
    amber.tap("#crystal-1", key("attack", 2), key("health", 3))
    amber["#card-text"].fill("Szarża. Wejście: zadaj 2 obrażenia wrogiemu Bohaterowi.")
    amber.sees("The app plays all of this", "#draft")
    amber.tap("#pad-go")
    seat_two(amber, blue)
    amber.taps = 0
    amber.tap("#crystal-1", ".known")
    assert amber.taps == 2
    blue.health("b", 26)
    expect(blue["#m1.ready"]).to_have_count(1)


def test_a_game_with_an_example_deck(phone):
    amber, blue = phone(), phone()
    amber.go("/decks").tap('[action="/library/example"] button')
    table = seat_two(amber, blue, start=False)
    amber.tap(button("The High Pasture"), START)
    table.crystals("a")
    amber.caught_up(table).tap("#crystal-2", button("Mother Ewe"), "#crystal-0", button("Dawn Bell"), "#m2")
    amber.tap("#crystal-2", button("Young Ram"), "#a", disclosure("piece-cards"))
    amber.sees("29 cards not yet played")
    blue.sees("Lamb", "#m2")
    amber.tap("#sheet [data-close]")
    while table.state()["phase"] == "playing":
        table.pass_turns(2)
        amber.caught_up(table)
        for attacker in ("#m1", "#m2", "#m3"):
            if table.state()["phase"] == "playing":
                amber.tap(attacker, "#b")
    blue.sees("Amber wins")
