"""The tutorial works whether or not the learner taps what its pointer shows."""

import pytest
from playwright.sync_api import expect

from companion.cli import PASSWORD_VARIABLE
from companion.tutorial.script import script
from tests.support.phone import MENU, Phone, seat_two
from tests.support.server import Server

# This script checks that the pointer is on its element, nothing covers the element's centre, and the whole board is in
# view.
IS_CLEAR = """(selector) => {
  const target = document.querySelector(selector), box = target?.getBoundingClientRect();
  const pointer = document.querySelector("#pointer").getBoundingClientRect();
  const scroller = document.querySelector("#scroller");
  return box && Math.abs(box.x - pointer.x) + Math.abs(box.y - pointer.y) < 2
    && box.top >= document.querySelector("#guide").getBoundingClientRect().bottom && box.bottom <= innerHeight
    && target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))
    && scroller.scrollHeight <= scroller.clientHeight;
}"""
CLOSE = "#sheet [data-close]"
# These are each step's touches. m1 is the Magpie, m3 Mother Ewe, m5 the Whisperer and m7 the Willow.
TOUCHES = [
    ["#crystal-1", "#suggestions-1 > :nth-child(1)"],
    ["#end-turn"],
    ["#next"],
    ["#crystal-2", "#suggestions-2 > :nth-child(1)"],
    ["#next"],
    ["#m1", "#b"],
    ["#end-turn"],
    ["#next"],
    ["#next"],
    ["#m3", "#m5"],
    ["#next"],
    ["#undo"],
    ["#crystal-1", "#suggestions-1 > :nth-child(1)"],
    ["#hero-attack", "#m5"],
    ["#m3", "#m5"],
    ["#rules", "#offered"],
    [CLOSE, "#attack-all", "#b"],
    ["#end-turn"],
    ["#next"],
    ["#m1", "#b", '#notice:not([hidden]) a[href="/rules/intercept"]'],
    [CLOSE, "#crystal-4", "#suggestions-4 > :nth-child(1)", "#m7"],
    ["#attack-all", "#b"],
]


def begin(visitor):
    return visitor.go("/learn").tap("#start").connected()


def at_step(visitor, number):
    expect(visitor.page.locator("#screen")).to_have_attribute("data-step", str(number))


def follow(visitor, *selectors):
    for selector in selectors:
        expect(visitor["#pointer"]).to_have_attribute("data-on", selector)
        visitor.page.wait_for_function(IS_CLEAR, arg=selector)
        visitor.tap(selector)


def play(visitor, first, last):
    for number in range(first, last):
        at_step(visitor, number)
        follow(visitor, *TOUCHES[number])
    at_step(visitor, last)


def gets_a_kind_word(visitor, *selectors):
    visitor.tap(*selectors)
    expect(visitor["#notice .kind-word"]).to_be_visible()


@pytest.mark.parametrize("language", ["en", "pl"])
def test_from_the_start_to_the_win_with_wrong_touches(phone, language):
    visitor = begin(phone(language))
    visitor.sees(script().steps[0].say[language].replace("*", ""), "#sentence")
    for wrong in ("#end-turn", "#undo", "#less-b", "#hand"):
        gets_a_kind_word(visitor, wrong)
    visitor.health("b", 7)
    visitor.tap("#crystal-5", "#suggestions-5 .known")
    expect(visitor["#notice .refusal"]).to_be_visible()
    visitor.tap("#crystal-0")
    follow(visitor, '#pad [data-cost="1"]', TOUCHES[0][1])
    at_step(visitor, 1)
    visitor.tap("#m1").sees({"en": "Deathrattle", "pl": "Pośmiertnie"}[language], "#sheet")
    follow(visitor, CLOSE)
    visitor.tap("#crystal-1")
    follow(visitor, "#pad [data-close]")
    play(visitor, 1, 5)
    visitor.drag("#m1", "#b").health("b", 6)
    visitor["#end-turn"].dblclick()  # The second tap lands on Next, and must not skip a sentence.
    visitor.tap("#hand")
    play(visitor, 7, 9)
    gets_a_kind_word(visitor, "#m3", "#b")
    visitor.tap("#hero-attack")
    follow(visitor, "#aim-cancel")
    visitor.tap(MENU)
    visitor.page.go_back()
    play(visitor, 9, 12)
    visitor.page.reload()
    play(visitor.connected(), 12, 16)
    visitor.sees({"en": "No", "pl": "Nie"}[language], "#results")
    play(visitor, 16, 19)
    visitor.tap("#m1", "#b", "#hand")  # The refusal is dismissed unread.
    follow(visitor, *TOUCHES[19][1:])
    visitor.sees({"en": "Intercept", "pl": "Przechwycenie"}[language], "#sheet-body")
    play(visitor, 20, 22)
    visitor.sees({"en": "You win!", "pl": "Wygrywasz!"}[language])
    assert visitor.page.evaluate("localStorage.getItem('last-board')") is None


def test_it_goes_on_after_leaving_a_second_tab_another_language_and_no_signal(phone):
    visitor = begin(phone())
    play(visitor, 0, 1)
    visitor.tap(MENU, "#leave").go("/learn").tap("#go-on").connected()
    second = visitor.context.new_page()
    second.goto(visitor.page.url)
    second.tap("#end-turn")
    expect(second.locator("#next")).to_be_visible()
    second.close()
    at_step(visitor, 2)
    visitor.tap(MENU, '[name="language"]').sees("Czatownik", "#field-b")
    visitor.connected().context.set_offline(True)
    expect(visitor["#offline"]).to_be_visible()
    visitor.tap("#next")
    visitor.context.set_offline(False)
    play(visitor.connected(), 2, 4)
    visitor.tap(MENU, "#restart")
    at_step(visitor, 0)


def test_the_pointer_never_marks_what_has_scrolled_out_of_its_sheet(phone):
    visitor = begin(phone())
    play(visitor, 0, 15)
    follow(visitor, "#rules")
    expect(visitor["#pointer"]).to_have_attribute("data-on", "#offered")
    visitor["#sheet-scroller"].evaluate("sheet => sheet.scrollTo(0, 200)")
    expect(visitor["#pointer"]).to_have_count(0)
    visitor["#sheet-scroller"].evaluate("sheet => sheet.scrollTo(0, 0)")
    follow(visitor, "#offered")
    at_step(visitor, 16)


def test_a_touch_that_does_nothing_gets_a_word(phone):
    visitor = begin(phone())
    visitor.drag("#hand li", "#field-a").sees("first tap the crystal", "#notice")
    play(visitor, 0, 1)
    visitor.tap("#guide").sees("Nothing happens there", "#notice")
    visitor.drag("#m1", "#b").sees("That drag did nothing", "#notice")  # The minion is exhausted.
    visitor.hold_with_mouse("#end-turn")
    visitor.sees("no need to hold", "#notice")
    play(visitor, 1, 5)
    visitor.drag("#m1", "#guide").sees("That drag did nothing", "#notice")
    play(visitor, 5, 6)


def test_the_pointer_neither_marks_a_key_under_a_notice_nor_strikes_through_its_words(phone):
    visitor = begin(phone())
    play(visitor, 0, 9)
    visitor.tap("#hero-attack", "#hand")
    expect(visitor["#pointer"]).to_have_attribute("data-on", "#m3")
    expect(visitor["#notice .kind-word"]).to_be_visible()
    notice, minion = visitor["#notice"].bounding_box(), visitor["#m3"].bounding_box()
    clip = visitor["#pointer"].evaluate("pointer => parseFloat(pointer.style.clipPath.replace('inset(', ''))")
    assert minion["y"] + clip == pytest.approx(notice["y"] + notice["height"], abs=1)
    play(visitor, 9, 10)


def test_with_text_at_200_percent_the_sentence_grows_and_each_mark_is_in_reach(phone):
    visitor = phone("pl")
    visitor.context.new_cdp_session(visitor.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(begin(visitor)["#sentence"]).to_have_css("font-size", "30px")
    for number, touches in enumerate(TOUCHES):
        at_step(visitor, number)
        for selector in touches:
            expect(visitor["#pointer"]).to_have_attribute("data-on", selector)
            visitor.page.wait_for_function(IS_CLEAR.replace("scroller.scrollHeight", "0"), arg=selector)
            visitor.tap(selector)
    visitor.sees("Wygrywasz!")


def test_on_a_laptop_the_focus_follows_the_pointer(phone):
    visitor = begin(phone(viewport={"width": 1280, "height": 680}, is_mobile=False))
    visitor["#crystal-1"].focus()
    for number, touches in enumerate(TOUCHES):
        at_step(visitor, number)
        for selector in touches:
            expect(visitor[selector]).to_be_focused()
            visitor.page.keyboard.press("Enter")
    visitor.sees("You win!")


def test_a_real_game_in_the_same_browser_is_left_as_it_was(phone):
    amber = phone()
    table = seat_two(amber, phone())
    table.damage_by_hand("b", 3)
    amber.caught_up(table)

    def traces():
        pages = [amber.go(path)["main"].inner_text() for path in ("/", "/library")]
        return pages, amber.page.evaluate("({...localStorage})"), table.state()["seq"], amber.secret

    before = traces()
    play(begin(amber), 0, len(TOUCHES))
    assert traces() == before
    amber.go(f"/t/{table.id}").connected().health("b", 25)


def test_a_restart_of_the_host_leads_to_a_fresh_start(phone, server):
    visitor = begin(phone())
    server.kill()
    server.start()
    visitor.sees("has been cleared away")
    play(visitor.tap("#start").connected(), 0, 1)


def test_with_a_password_the_decks_print_and_a_new_table_asks_for_it(browser, tmp_path):
    with Server(tmp_path / "data", "--groups", env={PASSWORD_VARIABLE: "hush-hush"}) as server:
        visitor = begin(Phone(browser, server))
        play(visitor, 0, len(TOUCHES))
        visitor.tap("#print-decks").sees("Sheets of A4: 8")
        visitor.tap(".home-link", "#new-table button")
        visitor['[name="password"]'].fill("hush-hush")
        visitor.tap("main form button")
        expect(visitor[".qr svg"]).to_be_visible()
        assert not visitor.errors
        visitor.context.close()
