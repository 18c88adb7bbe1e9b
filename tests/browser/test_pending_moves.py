"""An unsaved change is always shown as pending, and a move that has timed out is never applied later."""

from playwright.sync_api import expect

from tests.support.phone import MENU, disclosure, key, seat_two

CLOSE = "#sheet [data-close]"


def hold_moves(phone):
    held = []
    phone.page.route("**/moves*", lambda route: held.append(route))
    return held


def test_no_control_keeps_a_value_that_was_not_stored(game):
    amber, _, table = game
    table.damage_by_hand("a", 4)
    table.summon("b", 1, 3)
    for openers, stepper, stored, step in (
        (("#a", disclosure("piece-numbers")), "#correct-health", "24", -1),
        (("#m1", disclosure("piece-marks")), "#correct-damage", "0", 1),
    ):
        expect(amber.caught_up(table).tap(*openers)[f"{stepper} input"]).to_have_value(stored)
        amber.context.set_offline(True)
        amber.sees("Not connected", "#offline")
        for _ in range(3):
            amber[f'{stepper} [data-step="{step}"]'].dispatch_event("click")
        expect(amber[f"{stepper} input"]).to_have_value(stored)
        amber.context.set_offline(False)
        amber.connected().tap("#by-hand-name", f'{stepper} [data-step="1"]', CLOSE)
    amber.health("a", 25)
    amber.health("m1", 2)

    amber.tap(MENU, "#menu-players")["#name-a"].fill("Ola")
    amber.context.set_offline(True)
    amber.sees("Not connected", "#offline")
    amber.page.keyboard.press("Enter")
    amber.sees("was not logged", "#notice")
    expect(amber["#name-a"]).to_have_value("")
    amber.context.set_offline(False)
    amber.connected()["#name-a"].fill("  Ala ")
    amber.page.keyboard.press("Enter")
    expect(amber["#name-a"]).to_have_value("Ala")


def test_a_tap_shows_as_pending_until_it_is_stored_or_refused(game):
    amber, _, table = game
    hold_moves(amber)
    amber.tap("#hero-attack")["#b"].tap()
    amber.sees("28→26", "#b.pending .foreseen")
    amber.health("b", 28)
    amber.sees("not logged yet", "#slow")
    amber.page.unroute_all()
    amber.health("b", 26)
    expect(amber[".pending, .foreseen, #slow"]).to_have_count(0)

    amber.tap("#undo")
    held = hold_moves(amber)
    amber.tap("#crystal-2", key("attack", 2), key("health", 3))["#pad-go"].tap()
    amber.sees("2/3", "#strip .foreseen")
    table.damage_by_hand("a", seat="b")
    amber.page.unroute_all()
    amber.sees("was not logged", "#notice")
    expect(amber[".pending, .foreseen, .minion"]).to_have_count(0)
    assert held


def test_a_tap_that_was_given_up_on_never_lands(game):
    amber, _, table = game
    expect(amber.tap("#b", disclosure("piece-numbers"))["#correct-hand input"]).to_have_value("4")
    held = hold_moves(amber)
    amber['[data-by-hand="damage"][value="5"]'].tap()
    amber['#correct-hand [data-step="1"]'].tap()
    amber.sees("−5", "#by-hand .foreseen")
    table.damage_by_hand("b", 5, seat="b")
    amber.sees("never will be", "#notice")
    expect(amber[".pending, .foreseen, #slow"]).to_have_count(0)
    expect(amber["#correct-hand input"]).to_have_value("4")

    late, cookie = held[0].request.post_data_json, {"Cookie": f"device={amber.secret}"}
    status, words = amber.server.call("POST", f"/t/{table.id}/moves", late, headers=cookie)
    assert (status, "took too long" in words) == (409, True)
    assert [table.state()["seats"]["b"][field] for field in ("health", "hand")] == [23, 4]


def test_a_phone_that_thinks_it_is_offline_or_has_the_wrong_time_still_plays(phone):
    amber, blue = phone(), phone()
    amber.context.add_init_script("""
        Object.defineProperty(navigator, "onLine", {value: false});
        const now = Date.now;
        Date.now = () => now() - 3_600_000;
    """)
    seat_two(amber, blue)
    amber.page.evaluate("dispatchEvent(new Event('offline'))")
    amber.tap("#b", '[data-by-hand="damage"][value="3"]')
    blue.health("b", 25)
    expect(amber["#offline, #notice"]).to_have_count(0)


def test_a_card_that_waited_too_long_for_its_draft_is_not_played_later(game):
    amber, _, table = game
    amber.tap("#crystal-2", key("attack", 2)).page.route("**/draft*", lambda route: None)
    amber[key("health", 3)].tap()
    amber["#pad-go"].tap()
    expect(amber["#pad-go.pending"]).to_have_count(1)
    amber.sees("was not logged", "#notice")
    amber.page.unroute_all()
    amber.tap(key("health", 4))
    assert table.state()["seats"]["a"]["minions"] == []


def test_a_card_edited_in_another_tab_is_played_as_it_is_now(game):
    amber, blue, table = game
    amber.new_minion(1, 6, 3).tap("#crystal-1")
    amber.sees("6", "#suggestions .known")
    amber.tap("#pad [data-close]")
    editor = amber.context.new_page()
    editor.goto(f"{amber.base}/library")
    editor.locator("#cards a").first.click()
    editor.locator('[name="attack"]').fill("9")
    editor.locator("main .primary").click()
    editor.wait_for_url("**/library")
    editor.close()
    amber.tap("#crystal-1").sees("9", "#suggestions .known")
    amber.tap("#suggestions .known")
    blue.health("m2", 3)
    assert [one["attack"] for one in table.state()["seats"]["a"]["minions"]] == [6, 9]


def test_an_amendment_changed_offline_is_not_asked_for_as_it_was(game):
    amber, _, table = game
    table.summon("b", 1, 5, count=2)
    seq = table.do("a", "hero_attack", target="b")["seq"]
    amber.caught_up(table).tap('a[href$="/log"]', f"#entry-{seq} summary", f'#entry-{seq} a[href$="/amend"]')
    expect(amber.tap(key("target", "m1"))[".amend-keys .primary"]).to_have_count(1)
    amber.context.set_offline(True)
    amber.page.evaluate("dispatchEvent(new Event('offline'))")
    expect(amber.tap(key("target", "m2"))[".amend-keys .primary"]).to_have_count(0)
    amber.context.set_offline(False)
    amber.tap(".amend-keys .primary")
    assert table.state()["proposal"]["terms"]["move"]["target"] == "m2"
    amber.errors[:] = [error for error in amber.errors if "Failed to fetch" not in error]


def test_adding_a_counter_that_is_there_counts_on(game):
    amber, _, table = game
    table.do("a", "counter", target="a", name="Wool", value=5)
    amber.caught_up(table).tap("#a", disclosure("piece-marks"))["#counter-name"].fill("wool")
    amber.tap("#new-counter form button")
    assert table.state()["seats"]["a"]["counters"] == {"Wool": 6}
