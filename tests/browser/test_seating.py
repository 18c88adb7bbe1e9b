"""These tests cover faults in seating and tapping that only a real browser shows."""

from playwright.sync_api import expect

from tests.support.phone import MENU, button, by_hand, seat_two

SHARE = (MENU, 'a[href$="/seats"]', "[data-move*=upright]")


def test_back_after_a_mistyped_code_and_a_library_recovery_sends_no_form_again(phone):
    old, new = phone(), phone()
    code = old.go().tap("#new-table button")[".code"].inner_text()
    new.go()["[name=code]"].fill("XXXXXX")
    new.tap('[action="/join"] button').sees("No table has that code")
    new["[name=code]"].fill(code)
    new.tap("form .primary", button("No, I am")).sees("Your number is", ".banner")
    old.sees("Hand it over?", ".banner")
    for words in ("A seat is waiting", "No table has that code", "New table"):
        new.page.go_back()
        new.sees(words)


def test_logging_for_both_begins_when_the_other_phone_has_dropped_in_silence(phone, wifi):
    amber, blue = phone(), phone(via=wifi)
    seat_two(amber, blue)
    blue.page.route("**/stream?*", lambda route: route.abort())
    wifi.silence_streams()
    amber.tap(*SHARE).sees("Waiting for a yes", ".banner")
    expect(amber[".banner"]).to_have_count(0)
    amber.tap("#end-turn")
    expect(amber["#screen"]).to_have_attribute("data-seat", "b")


def test_a_phone_that_is_asked_to_share_shows_that_it_is_still_there(game):
    amber, blue, _ = game
    with blue.page.expect_response("**/stream?*"):
        amber.tap(*SHARE)
    blue.connected().sees("asks", ".banner")
    expect(blue["#offline"]).to_have_count(0)


def test_a_queued_taps_time_runs_from_the_tap(game):
    amber, blue, _ = game
    sent = []

    def lose_the_first_try(route):
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            route.continue_()

    amber.tap("#b").page.route("**/moves?*", lose_the_first_try)
    amber[by_hand("damage", 1)].evaluate("key => { key.click(); key.click(); }")
    blue.health("b", 26)
    first, _retry, queued = sent
    assert abs(queued["deadline"] - first["deadline"]) < 1
