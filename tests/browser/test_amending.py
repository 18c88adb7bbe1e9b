"""Two phones amend a move and get a seat back."""

from playwright.sync_api import expect

from tests.support.game import damage, minion
from tests.support.phone import MENU, START, key


def test_an_amendment_from_the_log_to_both_phones_and_the_replay(game):
    amber, blue, table = game
    table.summon("b", 1, 4, name="Yak")
    table.summon("b", 2, 2)
    ram = table.do("a", "play", card=minion(3, 2, 2, name="Ram", entry=[damage(2)]), target="b")["seq"]
    table.pass_turns(2)
    table.do("a", "attack", attacker="m3", target="m1")
    table.damage_by_hand("m1", 1)
    blue.caught_up(table).tap('a[href$="/log"]', f"#entry-{ram} summary", f'#entry-{ram} a[href$="/amend"]')
    blue.sees("Change what was wrong", "#amend-outcome")
    blue.tap(key("target", "m1"))
    blue.sees("would no longer work. Yak would not be on the table.", "#amend-outcome")
    blue.tap(key("drop", table.state()["seq"]))
    blue.sees("Hero health 26 → 28", "#amend-outcome")
    blue.tap('.stepper:has([name="card.health"]) [data-step="1"]')
    blue.sees("Ram 3/1 → 3/2", "#amend-outcome")
    blue.tap(".amend-keys .primary")
    table.do("b", "propose", terms={"to": "add_house_rule", "text": "Loser makes the tea"})
    amber.sees("+1", ".banner")
    amber.tap(".banner .quiet")
    amber.sees("Loser makes the tea", "#sheet")
    amber.tap("#sheet a.primary")
    amber.sees("Ram 3/1 → 3/2", "#sheet")
    amber.tap(".amend-keys .primary")
    for one in (amber, blue):
        one.health("b", 28)
        one.sees("is amended", "#last-move")
    blue.tap('a[href$="/log"]')
    blue.sees("Was:", f"#entry-{ram}")
    amber.tap(MENU, "#menu-options")["#house-rule-text"].fill("Half a thought")
    amber.page.locator("#house-rule-text").blur()
    table.do("a", "propose", terms={"to": "add_house_rule", "text": "Loser makes the tea"})
    amber.sees("Loser makes the tea", "#sheet")
    expect(amber["#house-rule-text"]).to_have_value("Half a thought")
    amber.go(f"/t/{table.id}/replay").tap("#next")
    amber.sees("1/", ".step-words")
    amber.page.reload()
    amber.sees("1/", ".step-words")


def test_taking_an_amendment_back_opens_the_paper_list_on_both_phones(game):
    amber, blue, table = game
    ram = table.do("a", "play", card=minion(3, 2, 2, name="Ram"))["seq"]
    for seat in "ab":
        amended = table.do(seat, "propose", terms={"to": "amend", "entry": ram, "move": None})["seq"]
    for one in (amber, blue):
        one.sees("Take Ram off the table.", "#sheet")
        one.tap("#sheet .primary")
    table.damage_by_hand("b", 2)
    blue.caught_up(table).tap('a[href$="/log"]', f"#entry-{amended} summary", f"#entry-{amended} .rewind")
    blue.sees("Back in the game", "#sheet")
    blue.tap(".amend-keys .primary")
    amber.tap(".banner .primary", ".amend-keys .primary")
    for one in (amber, blue):
        one.sees("is taken back", "#sheet h2")
        one.sees("Lay Ram on the table.", "#sheet")
        one.health("b", 26)


def test_a_new_phone_says_who_it_is_and_hears_every_answer(phone):
    old, new = phone(), phone()
    code = old.go().tap("#new-table button")[".code"].inner_text()
    old.connected().tap("[data-move*=upright]", START)
    new.go()["[name=code]"].fill("XXXXXX")
    new.tap('[action="/join"] button').sees("No table has that code")
    new["[name=code]"].fill(code)
    new.tap("form .primary").sees("Who is joining?")
    new.tap('[name="seat"][value="b"]').connected().tap('.banner [hx-post$="takeover"]')
    new.sees("is connected", ".banner")
    old.sees("Hand it over?", ".banner")
    old.tap(".banner button")
    new.sees("was declined", ".banner")
    new.tap(".banner button")
    expect(new[".banner"]).to_have_count(0)
    new.tap(".watcher-note").sees("I am Blue", "#sheet")
    new.tap('[name="seat"][value="b"]')
    old.tap(".banner .primary")
    expect(new["#undo"]).to_be_visible()
    new.tap('a[href$="/menu"]', 'a[href$="/seats"]').sees("Leave my seat", "#sheet")
