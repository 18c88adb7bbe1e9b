"""A text that can mean two things is settled with one tap."""

from playwright.sync_api import expect

from tests.support.phone import button, seat_two

TEXT = "Zadaj 3 obrażenia przeciwnikowi."
AT_THE_HERO = "#questions label:has([value=enemy_hero])"


def type_card(phone, name):
    phone.go("/library/new")
    for field, value in (("name", name), ("cost", "2"), ("text", TEXT)):
        phone[f"[name={field}]"].fill(value)
    expect(phone[AT_THE_HERO]).to_be_visible()


def test_the_editor_or_else_the_first_play_asks(phone):
    amber, blue = phone("pl"), phone()
    table = seat_two(amber, blue)
    table.crystals("a")
    health, path = table.state()["seats"]["b"]["health"], f"/t/{amber.table_id}"
    type_card(amber, "Grom")
    amber.tap(AT_THE_HERO)
    amber.tap("form .primary")
    type_card(amber, "Piorun")
    amber.tap("form .primary")
    amber.go(path)
    amber.caught_up(table).tap("#crystal-2", button("Grom")).health("b", health - 3)
    amber.tap("#crystal-2", button("Piorun")).sees("przeciwnikowi", "#modes-title")
    amber.tap("#modes button:first-child").health("b", health - 6)
    amber.tap("#crystal-2", button("Piorun")).health("b", health - 9)
