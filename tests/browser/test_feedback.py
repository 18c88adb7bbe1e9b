"""A piece flashes a number when its health changes."""

from tests.support.game import do, minion

# Each number is on screen only briefly, so the page records it as it appears.
WATCH = """() => {
  window.flashed = [];
  new MutationObserver((records) => {
    for (const node of records.flatMap((record) => [...record.addedNodes]))
      if (node.matches?.(".change")) flashed.push(node.textContent);
  }).observe(document.querySelector("#app"), { subtree: true, childList: true });
}"""


def test_only_damage_flashes_as_damage(game):
    amber, _, table = game
    table.summon("b", 3, 6)
    amber.caught_up(table).page.evaluate(WATCH)
    for effect, flashed in (
        (do("damage", "minion", amount=2), ["−2"]),
        (do("heal", "minion", amount=1), ["+1"]),
        (do("transform", "minion", card=minion(1, 1, None, name="Lamb")), []),
        (do("transform", "minion", card=minion(4, 4, None, name="Ram")), []),
        (do("buff", "minion", health=3), ["+3"]),
        (do("silence", "minion"), []),
    ):
        table.do("a", "effect", effect=effect, target="m1")
        assert amber.caught_up(table).page.evaluate("flashed.splice(0)") == flashed, effect
    table.damage_by_hand("b", 4)
    assert amber.caught_up(table).page.evaluate("flashed") == ["−4"]
