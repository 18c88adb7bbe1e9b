"""When the server is killed, players keep score on a phone, and the table accepts that score afterwards."""

import pytest
from playwright.sync_api import expect

from tests.support.game import do, spell
from tests.support.phone import MENU, button, seat_two
from tests.support.webkit import webkit

NAME = "<b>Koza"
WORDS = {
    "en": ("Go on counting", "Ask to take it over", "Look", "Yes", "The count is taken over"),
    "pl": ("Licz dalej", "Poproś o przejęcie", "Zobacz", "Tak", "Przejęto stan licznika"),
}


def count_of(phone):
    return phone.page.frame_locator("#count-frame")


def tap_minus(page, seat):
    page.locator(f'#{seat} [data-do="health"][data-by="-1"]').tap()


def shows_health(page, a, b):
    expect(page.locator("#a .life b")).to_have_text(str(a))
    expect(page.locator("#b .life b")).to_have_text(str(b))


def lose_host(server, *phones):
    for one in phones:
        expect(count_of(one).locator("#a")).to_be_attached()
    server.kill()


@pytest.mark.parametrize("language", WORDS)
def test_a_host_killed_counted_on_and_restarted(server, phone, language):
    go_on, ask, look, yes, taken = WORDS[language]
    amber, blue = phone(language), phone(language)
    table = seat_two(amber, blue)
    table.summon("b", 2, 5, name=NAME)
    table.damage_by_hand("m1", 2)
    table.damage_by_hand("b", 3)
    assert not amber.caught_up(table).page.evaluate("isSecureContext")
    lose_host(server, amber, blue.caught_up(table))
    expect(amber["#offline"]).to_be_visible()
    expect(amber["#count-on"]).to_have_count(0)
    amber.tap("#less-b")  # The host never confirms this tap, so it isn't counted.

    amber.sees(go_on, "#count-on")
    count = count_of(amber.tap("#count-on"))
    shows_health(count, 28, 25)
    expect(count.locator("#b .piles")).to_contain_text(NAME)
    expect(count.locator("#b .piles button", has_text=NAME)).to_contain_text("2")
    tap_minus(count, "b")
    count.locator('nav [data-do="turn"]').tap()
    tap_minus(count, "a")
    amber.page.evaluate("history.back()")
    shows_health(count_of(amber.tap("#count-on")), 27, 24)
    tap_minus(count_of(blue.tap("#count-on")), "a")

    server.start()
    expect(count.locator("#host-back")).to_be_visible()
    count.locator("#host-back").tap()
    amber.sees("25 → 24", "#sheet")
    amber.tap(button(ask))
    count_of(blue).locator("#host-back").wait_for()
    blue.page.evaluate("history.back()")
    blue.sees("28 → 27", "#screen .banner")
    blue.tap(f"#screen .banner {button(look)}", f"#sheet {button(yes)}")
    for one in (amber, blue):
        one.health("a", 27)
        one.health("b", 24)
        one.sees(taken, "#strip")
        expect(one["#count-back, #count-on"]).to_have_count(0)
        assert one.page.url == f"{one.base}/t/{table.id}"
    blue.tap("#end-turn")
    state = table.state()
    assert (state["turn"], state["seats"]["a"]["ready"], state["seats"]["b"]["crystals"]) == (3, 2, 1)

    lose_host(server, blue.caught_up(table))
    shows_health(count_of(blue.tap("#count-on")), 27, 24)


def test_a_reload_that_fails_loses_nothing_and_a_dismissed_count_stays(server, phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    lose_host(server, amber)
    tap_minus(count_of(amber.tap("#count-on")), "b")
    with amber.page.expect_event("framenavigated"):
        amber.page.evaluate("location.reload()")
    # The browser's error page has a process of its own, and `go_back` fails while that takes over.
    amber.page.wait_for_function("location.protocol === 'chrome-error:' && document.readyState === 'complete'")
    amber.page.evaluate("history.back()")
    shows_health(amber.page, 28, 27)
    tap_minus(amber.page, "b")

    server.start()
    table.damage_by_hand("a", 4)
    amber.tap("#host-back")
    amber.sees("The table has changed since this count began.", "#sheet")
    amber.sees("24 → 28", "#sheet")
    amber.tap("#sheet [data-close]", "#count-dismiss")
    expect(amber["#count-back"]).to_have_count(0)
    shows_health(amber.go("/count").page, 28, 26)


def test_one_phone_takes_its_count_over_alone_and_a_watcher_only_counts(server, phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    for seat in "ba":
        table.do(seat, "propose", terms={"to": "share_phone", "layout": "facing"})
    watcher = phone().go(f"/t/{table.id}").connected()
    amber.go("/count").page.locator('#a [data-do="health"][data-by="1"]').tap()
    amber.go(f"/t/{table.id}").connected()
    blue.page.close()
    lose_host(server, amber, watcher)
    for one in (amber, watcher):
        tap_minus(count_of(one.tap("#count-on")), "b")
        shows_health(count_of(one), 28, 27)

    server.start()
    count_of(watcher).locator("#host-back").tap()
    watcher.sees("Only a player's phone can ask", "#sheet")
    count_of(amber).locator("#host-back").tap()
    amber.tap("#sheet .primary").health("b", 27)
    amber.go("/count").tap("#more", button("Back to the earlier count"))
    shows_health(amber.page, 29, 28)


def test_the_page_for_no_signal_goes_on_from_the_old_board(server, phone):
    amber, blue = phone(host="localhost"), phone()
    table = seat_two(amber, blue)
    table.damage_by_hand("b", 3)
    amber.caught_up(table).page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    server.kill()
    for health in (25, 24):
        amber.go(f"/t/{table.id}").tap("#count-old-board")
        shows_health(amber.page, 28, health)
        tap_minus(amber.page, "b")

    server.start()
    amber.go(f"/t/{table.id}").tap("#count-look")
    amber.sees("25 → 23", "#sheet")


def test_counting_on_in_webkit(server, phone):
    with webkit() as amber:
        amber.call("/url", {"url": f"http://127.0.0.1:{server.port}/"})
        amber.tap("#new-table button")
        amber.find(".code")
        blue = phone().go("/j/" + amber.run("return document.querySelector('.code').innerText"))
        blue.tap(button("Take the seat")).connected().tap("[data-move*='\"start\"']")
        amber.find(".board")
        amber.call("/timeouts", {"implicit": 20_000})
        frame = amber.call("/element", {"using": "css selector", "value": "#count-frame"})
        amber.call("/frame", {"id": frame})
        amber.call("/element", {"using": "css selector", "value": "#a"})
        amber.call("/frame", {"id": None})
        server.kill()
        amber.tap("#count-on")
        amber.call("/frame", {"id": frame})
        amber.tap('#a [data-do="health"][data-by="-1"]')
        amber.find("#a .life b", "27")
        server.start()
        amber.tap("#host-back")
        amber.call("/frame", {"id": None})
        amber.find("#sheet", "28 → 27")


def test_overload_locks_its_crystals_in_the_count_and_after_it(server, phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    table.pass_turns(6)
    table.do("a", "play", card=spell(do("draw", amount=1), overload=2))
    blue.page.close()
    lose_host(server, amber.caught_up(table))
    count = count_of(amber.tap("#count-on"))

    def pass_two_turns():
        for seat in "ba":
            count.locator('nav [data-do="turn"]').press("Enter")
            expect(count.locator("#count")).to_have_class(f"seat-{seat}")

    pass_two_turns()
    expect(count.locator("#a .gems .ready")).to_have_count(5 - 2)
    pass_two_turns()
    expect(count.locator("#a .gems .ready")).to_have_count(6)
    for _ in range(2):
        count.locator('[data-do="undo"]').press("Enter")
    count.locator("#a .gems button").nth(1).tap()
    server.start()
    count.locator("#host-back").tap()
    amber.tap(button("Ask to take it over"))
    state = table.do("b", "answer", proposal=table.state()["proposal"]["id"], accept=True)
    assert [state["seats"]["a"][number] for number in ("crystals", "locked", "ready")] == [5, 2, 5 - 2 - 2]


@pytest.mark.parametrize(
    ("counted_turns", "table_turns", "shown"),
    [(0, 0, (28, 24)), (2, 1, (28, 24)), (2, 0, (27, 28))],
    ids=["played on in that turn", "played on in a later turn", "the count is turns ahead"],
)
def test_a_second_loss_begins_from_whichever_is_later(server, phone, counted_turns, table_turns, shown):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    blue.page.close()
    lose_host(server, amber)
    count = count_of(amber.tap("#count-on"))
    tap_minus(count, "a")
    for _ in range(counted_turns):
        count.locator('nav [data-do="turn"]').press("Enter")
    amber.page.evaluate("history.back()")
    server.start()
    table.pass_turns(table_turns)
    table.damage_by_hand("b", 4)
    lose_host(server, amber.caught_up(table))
    shows_health(count_of(amber.tap("#count-on")), *shown)
    if shown != (27, 28):
        count.locator('[data-do="undo"]').tap()
        shows_health(count, 27, 28)


def test_the_offer_shows_over_a_sheet_and_over_the_pad(server, phone):
    amber, blue = phone("pl"), phone()
    table = seat_two(amber, blue)
    lose_host(server, amber.caught_up(table).tap("#crystal-1"), blue.caught_up(table).tap(MENU))
    for one in (amber, blue):
        tap_minus(count_of(one.tap("#count-on")), "b")
    server.start()
    for one in (amber, blue):
        count_of(one).locator("#host-back").tap()
        one.sees("28 → 27", "#sheet")


def test_the_changes_wait_until_the_table_can_send_them(server, phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    blue.page.close()
    lose_host(server, amber)
    tap_minus(count_of(amber.tap("#count-on")), "b")
    amber.page.route("**/stream?*", lambda route: route.abort())
    server.start()
    count_of(amber).locator("#host-back").tap()
    expect(amber["#count-frame, #sheet"]).to_have_count(0)
    amber.page.unroute("**/stream?*")
    amber.tap(button("Ask to take it over"))
    assert table.state()["proposal"]["terms"]["b"]["health"] == 27


def test_the_count_is_fetched_with_no_wait_after_the_table_opens(server, phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue)
    blue.page.close()
    amber.page.clock.install(time=0)
    amber.page.clock.pause_at(3600)
    amber.go(f"/t/{table.id}").connected()
    lose_host(server, amber)
    amber.page.clock.resume()
    shows_health(count_of(amber.tap("#count-on")), 28, 28)
