"""The rules search and the "May I?" sheet work in a real browser."""

from playwright.sync_api import expect

from tests.support.phone import disclosure

QUESTION = "can I go face if he has a taunt"


def test_a_verdict_is_shown_and_back_keeps_the_question(game):
    at_the_table, on_a_page, _ = game
    at_the_table["a[href^='/rules']"].first.click()
    on_a_page.go("/rules")
    for phone, back in ((at_the_table, at_the_table["#sheet-back"].click), (on_a_page, on_a_page.page.go_back)):
        phone["#question"].fill(QUESTION)
        phone.page.get_by_text("Show me").click()
        phone.sees("Not allowed")
        back()
        expect(phone["#question"]).to_have_value(QUESTION)
        phone.sees("No", ".straight-answer strong")


def test_may_i_tries_each_mode_of_a_known_spell(game):
    amber, _, _ = game
    card = {"name": "Crossroads", "cost": "1", "text": "Choose one: deal 3 damage; or draw 2 cards."}
    amber.page.evaluate("card => fetch('/library/new', {method: 'POST', body: new URLSearchParams(card)})", card)
    amber["a[href^='/rules']"].first.click()
    amber.page.get_by_text("May I?").click()
    amber.tap(disclosure("may-i-known"))["input[value='@crossroads']"].check()
    amber.sees("Yes · Blue", "#verdicts")
    amber["input[name=mode][value='1']"].check()
    expect(amber["#verdicts .tried"]).to_have_count(1)
