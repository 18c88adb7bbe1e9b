"""Dragging, the All button and a hero's − and + work, and no bar covers anything that the player needs."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import seat_two


def ready_row(amber, table, *stats):
    for attack, health in stats:
        table.summon("a", attack, health, keywords=["charge"])
    amber.caught_up(table)


def test_a_drag_that_ends_nowhere_does_nothing(game):
    amber, _, table = game
    ready_row(amber, table, (2, 2), (3, 3))
    seq = table.state()["seq"]
    for source, end in (("#m1", "#strip"), ("#m1", "#m2"), ("#hero-attack", "#end-turn"), ("#attack-all", "#a")):
        amber.drag(source, end)
        expect(amber["#aim-bar"]).to_have_count(0)
    assert table.state()["seq"] == seq


def test_a_drag_onto_a_guarded_hero_is_refused_with_its_reason(game):
    amber, _, table = game
    table.summon("b", 1, 5, name="Wall", keywords=["intercept"])
    ready_row(amber, table, (2, 2))
    amber.drag("#m2", "#b").sees("Wall has Intercept", "#notice")
    amber.health("b", 28)


def test_all_is_previewed_as_a_whole_and_one_undo_takes_it_back(game):
    amber, blue, table = game
    table.summon("b", 2, 5)
    ready_row(amber, table, (2, 2), (3, 3), (4, 4))
    amber.tap("#m2", "#aim-all")
    amber.sees("28→19", "#preview-b")
    for words in ("dies", "you lose 1", "only 2 attack"):
        amber.sees(words, "#preview-m1")
    amber.tap("#m1")
    blue.health("m3", 1)
    expect(blue["#m1, #m2"]).to_have_count(0)
    amber.tap("#undo")
    for piece, health in (("m1", 5), ("m2", 2), ("m3", 3)):
        blue.health(piece, health)


def test_a_run_of_taps_is_one_line_and_one_undo(game):
    amber, blue, table = game
    seq = table.state()["seq"]
    amber.page.evaluate("for (const key of ['less', 'less', 'less', 'less', 'more']) window[`${key}-b`].click()")
    blue.health("b", 25)
    assert table.state()["seq"] == seq + 1
    amber.settle()
    amber.tap("#undo")
    blue.health("b", 28)


def test_a_run_lands_before_the_move_that_follows_it(game):
    amber, blue, table = game
    amber.page.evaluate("for (const key of ['less-a', 'less-b', 'less-b', 'end-turn']) window[key].click()")
    expect(blue["#end-turn"]).to_be_visible()
    assert [table.state()["seats"][seat]["health"] for seat in "ab"] == [27, 26]


def test_undo_during_a_run_drops_only_the_run(game):
    amber, _, table = game
    ready_row(amber, table, (2, 2))
    amber.page.evaluate("for (const key of ['less-b', 'less-b', 'undo', 'end-turn']) window[key].click()")
    expect(amber["#waiting"]).to_be_visible()
    seats = table.state()["seats"]
    assert (seats["b"]["health"], len(seats["a"]["minions"])) == (28, 1)


def test_plus_stops_at_full_health_and_says_why(game):
    amber, _, _ = game
    amber.tap("#more-a").sees("Healing stops at 28", "#notice")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_connections_warning_covers_no_key_and_clears_itself(phone, language):
    amber = phone(language)
    seat_two(amber, phone())
    amber.context.set_offline(True)
    amber.page.evaluate("dispatchEvent(new Event('offline'))")
    expect(amber["#offline"]).to_be_visible()
    warning, first_link = amber["#offline"].bounding_box(), amber[".bar a"].first.bounding_box()
    assert warning["x"] + warning["width"] <= first_link["x"]
    assert warning["y"] + warning["height"] <= amber["#b"].bounding_box()["y"]
    amber.tap("#end-turn")
    expect(amber["#notice"]).to_be_visible()
    amber.context.set_offline(False)
    expect(amber["#offline, #notice"]).to_have_count(0)


def test_on_a_tablet_between_the_players_each_side_has_its_controls(phone):
    tablet = phone(viewport={"width": 768, "height": 1024})
    tablet.go().tap("#new-table button", "[data-move*=facing]", "[data-move*='\"start\"']")
    before = tablet.centre("#a"), tablet.centre("#b")
    assert sorted(tablet.centre(keys)[1] > 512 for keys in ("#controls", "#far-controls")) == [False, True]
    tablet.tap("#far-controls .end").sees("Turn 2", "#status")
    for was, now in zip(before, (tablet.centre("#a"), tablet.centre("#b")), strict=True):
        assert now == pytest.approx(was, abs=4)


@pytest.mark.parametrize(("keys", "health"), [(["less-b"] * 2, [28, 26]), (["less-b", "less-a", "less-a"], [26, 27])])
def test_a_run_lands_though_the_page_is_reloaded_at_once(game, keys, health):
    amber, blue, _ = game
    amber.page.evaluate("keys => keys.forEach((key) => window[key].click())", keys)
    amber.page.reload()
    for phone in (amber, blue):
        for hero, left in zip("ab", health, strict=True):
            phone.health(hero, left)


def test_the_tap_after_a_flick_counts(game):
    amber, blue, table = game
    ready_row(amber, table, (2, 2))
    for _ in range(3):
        amber.flick("#m1", "#b").health("b", 26)
        amber.page.touchscreen.tap(*amber.centre("#undo"))
        amber.health("b", 28)
    blue.caught_up(table).health("b", 28)
