"""A board that is taller than its window scrolls under the crystals and End turn."""

from tests.support.phone import fill_the_board

SHOWING_THROUGH = """() => {
  const scroller = document.querySelector("#scroller"), controls = document.querySelector("#screen .controls");
  const found = new Set();
  for (let top = 0; top <= scroller.scrollHeight - scroller.clientHeight; top += 10) {
    scroller.scrollTop = top;
    const box = controls.getBoundingClientRect();
    for (let x = box.left + 5; x < box.right; x += 10)
      for (let y = box.top + 5; y < box.bottom; y += 10) {
        const touched = document.elementFromPoint(x, y);
        if (!controls.contains(touched)) found.add(touched.id || touched.className);
      }
  }
  return [...found];
}"""


def test_what_lies_under_the_keys_takes_none_of_their_taps(game):
    amber, _, table = game
    fill_the_board(table)
    amber.caught_up(table).page.set_viewport_size({"width": 360, "height": 380})
    assert amber["#scroller"].evaluate("one => one.scrollHeight > one.clientHeight")
    assert amber.page.evaluate(SHOWING_THROUGH) == []
