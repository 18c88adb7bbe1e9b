"""The pages that a newcomer sees first fit a small phone without scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_sheets import both_languages, controls, with_example_decks
from tests.support.phone import disclosure, seat_two
from tests.support.server import Server

OTHER_WAYS = ('a[href="/count"]', 'a[href="/learn"]')
CLIPPED = "all => all.filter((one) => one.scrollHeight > one.clientHeight + 1).length"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--groups", env={"HERDSTONE_PASSWORD": "sesame"}) as running:
        yield running


def all_in_view(one, *selectors):
    assert one.page.evaluate("scrollY") == 0
    for selector in selectors:
        expect(one[selector]).to_be_in_viewport(ratio=0.99)


def check_home(one):
    all_in_view(one.go(), *OTHER_WAYS)
    assert controls(one, "body") - controls(one, "form:has(.game)") <= 10
    one.tap(disclosure("home-more"))
    assert [one[f'a[href="{path}"]'].count() for path in ("/rules", "/library")] == [1, 1]


@both_languages
def test_home_and_login_offer_counting_and_learning_in_every_state(phone, server, language):
    owner, guest, new = (phone(language) for _ in range(3))
    check_home(owner)
    owner.go("/login")["[type=password]"].fill("wrong")
    expect(owner.tap("main .primary")[".warning"]).to_have_count(1)
    all_in_view(owner, *OTHER_WAYS)
    owner["[type=password]"].fill("sesame")
    owner.tap("main .primary")

    table = seat_two(owner, guest)
    for seat in "ab":
        table.do(seat, "rename", name="Konstantynopolitańczyk")
    check_home(owner)

    with_example_decks(owner)
    check_home(owner)
    expect(owner["#link-offer"]).to_have_count(1)

    post = "path => fetch(path, {method: 'POST', body: new URLSearchParams({seat: 'a'})}).then((reply) => reply.ok)"
    assert new.go().page.evaluate(post, f"/t/{table.id}/seat-request")
    guest.tap("[data-move*=hand_over][data-move*=true]")
    check_home(new)
    expect(new["#recovery-offer"]).to_have_count(1)


@both_languages
def test_the_rules_open_with_the_whole_game_on_one_screen(phone, language):
    reader = phone(language).go("/rules")
    lines = reader["#overview a"]
    all_in_view(reader, "#question", "#overview", 'a[href="/learn"]')
    assert min(line.bounding_box()["height"] for line in lines.all()) >= 44
    assert lines.evaluate_all(CLIPPED) == 0
    reader["#question"].fill("taunt")
    expect(lines).to_have_count(0)
    reader["#question"].fill("")
    reader.tap("#overview a").page.wait_for_url("**/rules/game-end")


def test_at_a_table_the_overview_is_one_tap_down(game):
    amber, _, _ = game
    amber.tap('.bar a[href^="/rules"]')
    all_in_view(amber, "#question", '#sheet a[href$="/may-i"]')
    expect(amber["#overview"]).to_have_count(0)
    amber.tap('a[href^="/rules/overview"]', '#overview a[href*="intercept"]').sees("Intercept", "#sheet h2")
