"""Each action has a limit on touches, and the pad a limit on controls, at 360 x 560 in both languages.

Scrolling to a control counts as a touch. test_sheets.py counts the controls of the other screens.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.test_camera import IBEX, READING_MS, photo_of
from tests.browser.test_sheets import SIDEWAYS, controls, with_example_decks
from tests.support.game import damage, minion
from tests.support.phone import by_hand, key, pad_keys, seat_two
from tests.support.whole_game import Player

pytestmark = pytest.mark.parametrize("language", ["en", "pl"])
CLOSE = "#sheet [data-close]"


class Seated:
    """Amber is on her turn, and has seven crystals and a full hand before every action."""

    def __init__(self, amber, table):
        self.amber, self.table, self.player = amber, table, Player(amber)

    def takes(self, most, *touches):
        """Check that these touches make one move and number at most `most`, and return both players' sides.

        A touch is a selector to tap, or a pair of places to drag between.
        """
        seq = self.table.do("a", "correct", target="a", set={"crystals": 7, "ready": 7, "hand": 10})["seq"]
        self.amber.caught_up(self.table).taps = 0
        for touch in touches:
            self.player.tap(touch) if isinstance(touch, str) else self.player.drag(*touch)
        expect(self.amber["#screen"]).to_have_attribute("data-seq", str(seq + 1))
        assert self.amber.taps <= most, touches
        state = self.table.state()
        assert state["prompt"] is None
        return state["seats"].values()


@pytest.fixture
def seated(phone, language):
    amber = phone(language)
    return Seated(amber, seat_two(amber, phone(language)))


@pytest.fixture
def with_a_deck(phone, language):
    amber = with_example_decks(phone(language))
    table = seat_two(amber, phone(language), start=False)
    amber.tap(".deck-keys button:has-text('Pasture'), .deck-keys button:has-text('Hala')")
    table.do("a", "start")
    table.crystals("a")
    return Seated(amber.caught_up(table), table)


def numbers(side):
    return [(one["attack"], one["health"]) for one in side["minions"]]


def test_attacks_and_the_turn(seated):
    takes, table = seated.takes, seated.table
    table.summon("a", 1, 5, count=5, keywords=["charge"])
    for most, touches, left in (
        (1, [("#hero-attack", "#b")], 26),
        (1, [("#m1", "#b")], 25),
        (2, ["#m2", "#b"], 24),
        (3, ["#m3", "#aim-all", "#b"], 21),
    ):
        _, blue = takes(most, *touches)
        assert blue["health"] == left
    seated.amber.tap("#undo").health("b", 24)
    for most, touch, left in ((1, "#less-b", 23), (1, "#more-b", 24), (1, ("#attack-all", "#b"), 21)):
        _, blue = takes(most, touch)
        assert blue["health"] == left
    _, blue = takes(1, "#end-turn")
    assert blue["ready"] == 1
    table.pass_turns(1)
    _, blue = takes(2, "#hero-attack", "#b")
    assert blue["health"] == 19


def test_a_new_card_and_paying(seated):
    takes = seated.takes
    amber, _ = takes(2, "#crystal-3", "[data-pay=card]")
    assert amber["ready"] == 4
    stats = ("#crystal-3", key("attack", 3), key("health", 4))
    takes(4, *stats, "#pad-go")
    takes(7, *stats, *pad_keys("keyword:charge keyword:intercept keyword:frenzy"), "#pad-go")
    amber, _ = takes(7, *stats, *pad_keys("moment:deathrattle do:draw"), "#pad-go")
    assert [(one["attack"], one["health"], one["keywords"]) for one in amber["minions"]] == [
        (3, 4, []),
        (3, 4, ["charge", "intercept", "frenzy"]),
        (3, 4, []),
    ]
    amber, _ = takes(5, "#crystal-2", *pad_keys("kind:spell damage:4"), "#pad-go", "#m3")
    assert (len(amber["minions"]), amber["hand"]) == (2, 10 - 1 + 1)
    takes(4, "#crystal-2", *pad_keys("kind:spell damage:6"), ("#pad-go", "#b"))
    _, blue = takes(5, "#crystal-2", *pad_keys("kind:spell heal:2"), "#pad-go", "#b")
    assert blue["health"] == 24
    amber, _ = takes(7, "#crystal-2", *pad_keys("kind:spell do:summon attack:2 health:3 count:2"), "#pad-go")
    assert numbers(amber)[2:] == [(2, 3), (2, 3)]


def test_a_known_card(with_a_deck, language):
    takes = with_a_deck.takes

    def card(english, polish):
        return f'#suggestions .known:has(b:text-is("{english if language == "en" else polish}"))'

    takes(2, "#crystal-1", card("Marmot Sentry", "Świstak Wartownik"))
    takes(1, ("#crystal-2", card("Cross Gander", "Zły Gąsior")))
    takes(3, "#crystal-0", card("Dawn Bell", "Poranny Dzwonek"), "#m1")
    amber, _ = takes(2, "#crystal-1", (card("Wool Cloak", "Wełniana Cucha"), "#m2"))
    assert numbers(amber) == [(2, 4), (2, 6)]
    takes(3, "#crystal-2", card("Fork in the Trail", "Rozstaje"), "#modes button")
    # The Fence Builder is dropped on the left edge of the row, so it has one neighbour.
    left_edge = (with_a_deck.amber["#m1"].bounding_box()["x"] + 4, with_a_deck.amber.centre("#m1")[1])
    amber, _ = takes(2, "#crystal-3", (card("Fence Builder", "Płociarz"), left_edge))
    assert numbers(amber) == [(2, 3), (4, 6), (3, 7)]


def test_a_trigger_and_a_roll_take_none(seated):
    at_random = damage(3, {"side": "enemy", "how": "random"})
    seated.table.do("a", "play", card=minion(1, 1, keywords=["charge"], deathrattle=[at_random]))
    seated.table.summon("b", 1, 9)
    _, blue = seated.takes(1, ("#m1", "#m2"))
    assert (blue["health"], numbers(blue)) in ((25, [(1, 8)]), (28, [(1, 5)]))


def test_damage_and_healing_by_hand(seated):
    seated.table.summon("a", 1, 28, keywords=["charge"])
    seated.table.summon("b", 1, 28)
    # A tap on one's own ready minion picks it as an attacker, so its sheet is opened in another way.
    for piece, to_damage, to_heal in (
        ("b", [], [key("by-hand", "heal")]),
        ("m2", [], [key("by-hand", "heal")]),
        ("m1", ["#aim-details"], ["#aim-heal"]),
    ):
        for way, kind, amount, left in ((to_damage, "damage", 10, 18), (to_heal, "heal", 1, 19)):
            seated.takes(3, f"#{piece}", *way, by_hand(kind, amount))
            seated.amber.tap(CLOSE).health(piece, left)


def test_a_new_card_by_camera(seated, tmp_path):
    amber = seated.amber
    seated.table.crystals("a")
    amber.caught_up(seated.table).taps = 0
    assert not amber.page.evaluate("isSecureContext")
    with amber.tap("#crystal-3").page.expect_file_chooser() as camera:
        amber.tap("#pad-camera")
    camera.value.set_files(photo_of(tmp_path, IBEX))
    expect(amber["#pad-go"]).to_contain_text("2/4", timeout=READING_MS)
    assert amber.tap("#pad-go").taps == 3
    expect(amber["#m1.ready img"]).to_have_count(1)


def test_one_touch_to_the_qr_code_to_a_seat_and_to_a_rule(phone, language):
    amber, blue = phone(language), phone(language)
    Player(amber.go()).tap("#new-table button")
    Player(blue.go(amber.scan())).tap("form .primary")
    expect(blue.connected()["#setup-options"]).to_be_visible()
    assert (amber.taps, blue.taps) == (1, 1)
    amber.tap("[data-move*=start]")
    first = amber if amber["#end-turn"].count() else blue
    first.tap("#hero-attack").taps = 0
    Player(first).tap("#notice a")
    first.sees("Kryształ" if language == "pl" else "rystal", "#sheet")
    assert first.taps == 1


def test_the_pad_with_a_deck_has_its_cards_and_six_controls(with_a_deck):
    amber = with_a_deck.amber.tap("#crystal-0")
    for cost, cards in enumerate((1, 5, 7, 7, 5, 3, 2, 2)):
        amber.tap(f'#pad [data-cost="{cost}"]')
        expect(amber["#suggestions .known"]).to_have_count(cards)
        expect(amber["#suggestions .known"].last).to_be_in_viewport(ratio=0.99)
        assert controls(amber, "#pad") - controls(amber, "#pad .crystals") - cards <= 6


def test_the_pad_for_a_new_card_has_26_controls_and_one_row_of_known_cards(phone, language):
    amber = with_example_decks(phone(language))
    table = seat_two(amber, phone(language))
    table.crystals("a")
    expect(amber.caught_up(table).tap("#crystal-2")["#suggestions .known"].first).to_be_visible()
    assert len({round(one.bounding_box()["y"]) for one in amber["#suggestions button"].all()}) == 1
    assert controls(amber, "#pad") - controls(amber, "#pad .crystals") - controls(amber, "#suggestions") <= 26
    assert amber.page.locator("#pad *").evaluate_all(SIDEWAYS) == 0
