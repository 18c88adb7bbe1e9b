from playwright.sync_api import expect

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
