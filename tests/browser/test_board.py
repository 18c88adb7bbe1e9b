"""The board fits the smallest screen, and its gestures do what they show."""

import pytest
from playwright.sync_api import expect

from tests.support.game import do, spell
from tests.support.phone import fill_the_board, seat_two

MISFITS = """() => {
  const misfits = [];
  for (const control of document.querySelectorAll("#screen button, #screen a")) {
    const box = control.getBoundingClientRect();
    if (!box.width) continue;
    const small = Math.min(control.offsetWidth, control.offsetHeight) < 44;
    const outside = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const clipped = [...control.querySelectorAll(".stats")].some((e) => e.scrollWidth > e.clientWidth + 1);
    if (small || outside || clipped) misfits.push(control.id || control.textContent);
  }
  const scroller = document.querySelector("#scroller");
  if (scroller.scrollHeight > scroller.clientHeight) misfits.push("scrolls down");
  if (scroller.scrollWidth > scroller.clientWidth) misfits.push("scrolls sideways");
  return misfits;
}"""


@pytest.fixture(params=["en", "pl"])
def full_board(phone, request):
    amber, blue = (phone(request.param, reduced_motion="reduce") for _ in range(2))
    table = seat_two(amber, blue)
    fill_the_board(table)
    return amber.caught_up(table), blue.caught_up(table), table


def test_seven_against_seven_fits_in_one_row_each(full_board):
    amber, blue, table = full_board
    for one, own in ((amber, "a"), (blue, "b")):
        assert one.page.evaluate(MISFITS) == []
        for seat, side in table.state()["seats"].items():
            across, down = zip(*(one.centre(f"#{minion['id']}") for minion in side["minions"]), strict=True)
            assert max(down) - min(down) < 8
            # The far row is seen from across the table.
            assert (len(set(across)), list(across)) == (7, sorted(across, reverse=seat != own))
    table.do("b", "propose", terms={"to": "draw"})
    expect(amber[".banner"]).to_be_visible()
    assert amber.page.evaluate(MISFITS) == []
    table.damage_by_hand("a")
    amber.caught_up(table)
    for seat in "ab":
        table.do(seat, "counter", target=seat, name="Armour", value=12)
        table.do(seat, "lay")
    table.do("a", "play", card=spell(do("manual", text="Deal 3 damage to whoever sneezed last, and draw a card.")))
    for one in (amber, blue):
        assert one.caught_up(table).page.evaluate(MISFITS) == []
    table.do("a", "resolve")
    for width, height in ((667, 331), (844, 390), (768, 1024), (1366, 650)):
        amber.caught_up(table).page.set_viewport_size({"width": width, "height": height})
        assert amber.page.evaluate(MISFITS) == [], (width, height)
        bar, crystal = amber.tap("#m2")["#aim-bar"].bounding_box(), amber["#crystal-0"].bounding_box()
        assert bar["x"] + bar["width"] <= crystal["x"] or bar["y"] + bar["height"] <= crystal["y"], (width, height)
        amber.tap("#aim-cancel")


def test_text_at_150_percent_keeps_the_crystals_and_end_turn_in_view(full_board):
    amber, _, table = full_board
    amber.context.new_cdp_session(amber.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    assert amber.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "24px"
    for control in (*(f"#crystal-{cost}" for cost in range(8)), "#end-turn"):
        expect(amber[control]).to_be_in_viewport(ratio=0.99)
    assert "scrolls sideways" not in amber.page.evaluate(MISFITS)
    amber.page.touchscreen.tap(*amber.centre("#end-turn"))
    expect(amber["#screen"]).to_have_attribute("data-turn", "4")
    assert table.state()["active"] == "b"


def test_a_drag_that_ends_nowhere_or_is_taken_away_or_refused_does_nothing(game):
    amber, _, table = game
    table.summon("a", 2, 2, count=2, keywords=["charge"])
    table.summon("b", 1, 5, name="Yak", keywords=["intercept"])
    before = table.state()
    for source in ("#m1", "#hero-attack", "#attack-all"):
        for target, ending in ((".bar h1", "touchEnd"), ("#undo", "touchEnd"), ("#m3", "touchCancel")):
            amber.caught_up(table).drag(source, target, ending)
            expect(amber["#aim-bar, #trail, .picked, #sheet"]).to_have_count(0)
    amber.drag("#m1", "#b").sees("Yak has Intercept", "#notice")
    assert table.state() == before


def test_all_is_previewed_whole_stops_at_a_refusal_and_is_one_undo(game):
    amber, blue, table = game
    for attack in (2, 3, 4):
        table.summon("a", attack, 5, keywords=["charge"])
    table.summon("b", 1, 5)
    before = table.state()["seats"]
    amber.caught_up(table).tap("#attack-all").sees("28→19", "#b .preview")
    amber.tap("#m4")
    after = table.state()["seats"]
    assert [(one["health"], one["attacks_left"]) for one in after["a"]["minions"]] == [(4, 0), (4, 0), (5, 1)]
    assert after["b"]["minions"] == []
    amber.tap("#undo")
    blue.health("m4", 5)
    assert table.state()["seats"] == before


def test_a_quick_run_on_minus_is_one_move_and_one_undo(game):
    amber, blue, table = game
    seq, spot = table.state()["seq"], amber.centre("#less-b")
    for _ in range(3):
        amber.page.touchscreen.tap(*spot)
    blue.health("b", 25)
    assert table.state()["seq"] == seq + 1
    amber.caught_up(table).tap("#undo")
    blue.health("b", 28)
