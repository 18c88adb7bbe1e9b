"""These helpers play one recorded game with the example decks and count its touches. See docs/performance.md."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from companion.library import examples
from tests.support.phone import seat_two
from tests.support.server import ROOT, Server

_RECORD = json.loads((ROOT / "tests/data/whole-game.json").read_text("utf-8"))
TURNS = _RECORD["turns"]
PRINTED = {one.card.name: one for deck in examples.NAMES for one in examples.cards_of(deck, "en")}
# The pad of commit a9e186c has no keys for these cards, so their text is typed in both versions that are compared.
TYPED = {
    "Ball Lightning", "Bellwether", "Bittern", "Black Sheep", "Bog Elk", "Changeling", "Corpse Candle", "Fence Builder",
    "Midge Cloud", "Old Catfish", "Peat Cutter", "Prize Ram", "Sheepdog Pup", "Shepherd's Sling", "Siren Song",
    "Spring Flood", "Still Water", "Water Nymph",
}  # fmt: skip
_IN_REACH = """(control) => {
  const {left, right, top, bottom} = control.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [[x, y], [left + 12, y], [right - 12, y], [x, top + 12], [x, bottom - 12]]
    .some((spot) => control.contains(document.elementFromPoint(...spot)));
}"""


class Count(NamedTuple):
    touches: int
    characters: int

    def __str__(self):
        return f"{self.touches} touches, {self.touches / len(TURNS):.1f} a turn, and {self.characters} characters typed"


class Player:
    """A player counts every touch of a phone.

    Scrolling to a control counts as a touch, and so does opening a text box.
    """

    def __init__(self, phone):
        self.phone = phone
        self.characters = 0

    def _reach(self, selector):
        control = self.phone[selector].first
        if not control.evaluate(_IN_REACH):
            control.evaluate("(control) => control.scrollIntoView({block: 'center', inline: 'center'})")
            self.phone.taps += 1

    def tap(self, *selectors):
        for selector in selectors:
            self._reach(selector)
            self.phone.tap(selector)

    def drag(self, source, target):
        self._reach(source)
        self.phone.drag(source, target)

    def type(self, box, text):
        self.tap(box)
        self.phone[box].press("End")
        self.phone.page.keyboard.insert_text(text)
        self.phone.settle()
        self.characters += len(text)


def typed_text(name):
    """Return the text that is typed for a card. Tribes are always typed, because neither version has keys for them."""
    printed = PRINTED[name]
    return " ".join([*(f"{tribe}." for tribe in printed.card.tribes), *([printed.text] if name in TYPED else [])])


def server_for(folder, root=ROOT):
    """Return a server for the program in `root`, with the rolls of the recorded game."""
    launcher = Path(__file__).with_name("loaded_die.py")
    return Server(folder, program=[sys.executable, str(launcher), str(root), ",".join(_RECORD["rolls"])])


def position(state):
    """Describe a position as each hero's health, followed by its minions from left to right."""
    return " | ".join(
        " ".join([str(side["health"]), *("{id}:{attack}/{health}".format(**minion) for minion in side["minions"])])
        for side in state["seats"].values()
    )


def play(amber, blue, touch_in, *, decks):
    """Play the game from its first turn, and check the position after each turn.

    `touch_in(player, turn, table, decks)` makes one or more of the next `turn["moves"]`, and returns how many it made.
    """
    if decks:
        amber.server.call("POST", "/library/example")
    table = seat_two(amber, blue, start=False)
    for seat, deck in (("a", 1), ("b", 2)) if decks else ():
        table.do(seat, "pick_deck", deck=deck)
    table.do("a", "start")
    players = (Player(amber), Player(blue))
    amber.taps = blue.taps = 0
    for number, turn in enumerate(TURNS):
        player, left = players[number % 2], turn["moves"]
        while left:
            player.phone.caught_up(table)
            left = left[touch_in(player, {**turn, "moves": left}, table, decks) :]
        if turn is not TURNS[-1]:
            player.phone.caught_up(table)
            player.tap("#end-turn")
            assert table.state()["turn"] == number + 2
        assert position(table.state()) == turn["leaves"], f"turn {number + 1}: {position(table.state())}"
    assert table.state()["winner"] == "b"
    return Count(amber.taps + blue.taps, sum(player.characters for player in players))
