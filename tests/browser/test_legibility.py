"""Words and buttons are not cut off or broken, even where space is short."""

import pytest

from tests.support.game import damage, spell
from tests.support.phone import seat_two

CLIPPED = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent)"


def test_counters_keep_their_names_in_a_row_of_seven(game):
    amber, _, table = game
    table.summon("a", 2, 2, count=7, name="Stary Owczarek", keywords=["intercept"])
    for name in ("Weapon", "Trucizna"):
        table.do("a", "counter", target="m1", name=name, value=3)
    counters = amber.caught_up(table)["#m1 .counters"]
    assert counters.inner_text().splitlines() == ["Weapon 3", "Trucizna 3"]
    assert counters.evaluate_all(CLIPPED) == []
    assert counters.evaluate("one => one.scrollHeight - one.clientHeight") <= 1
    tile, numbers = amber["#m1"].bounding_box(), amber["#m1 .stats"].bounding_box()
    assert numbers["y"] + numbers["height"] == pytest.approx(tile["y"] + tile["height"], abs=1)


def test_a_lone_keyword_is_written_whole_in_polish(phone):
    amber = phone("pl")
    table = seat_two(amber, phone())
    for keyword in ("intercept", "lifesteal", "frenzy", "shield"):
        table.summon("a", 2, 2, keywords=[keyword])
    table.pass_turns(2)
    words = amber.caught_up(table)[".badges small"]
    assert words.count() == 4
    assert words.evaluate_all(CLIPPED) == []


def test_an_amendments_steppers_are_wide_enough_to_tap(game):
    amber, _, table = game
    seq = table.do("a", "play", card=spell(damage(3), cost=1), target="b")["seq"]
    amber.caught_up(table).tap('a[href$="/log"]', f"#entry-{seq} summary", f'#entry-{seq} a[href$="/amend"]')
    keys = amber["#amend .stepper button"]
    keys.first.wait_for()
    assert min(key.bounding_box()["width"] for key in keys.all()) >= 44
