"""The player who loses a challenge's coin toss has no way to close that challenge."""

import pytest

from companion.tables.disputes import challenges
from tests.support.game import damage


@pytest.fixture
def lost(site, monkeypatch):
    """Set up a table at which Blue has challenged Amber's second hit, and Amber has lost the toss."""
    amber, blue, table = site.seat_two()
    first, second = (table.damage_by_hand("b", amount)["seq"] for amount in (1, 5))
    blue.propose("amend", entry=first, move=None)
    blue.do("challenge", entry=second)
    monkeypatch.setattr(challenges.secrets, "choice", lambda _: "b")
    amber.do("toss_coin")
    return amber, blue, table


def test_a_move_that_is_undone_and_made_again_is_still_challenged(lost):
    amber, blue, table = lost
    amber.do("undo")
    assert "Close this challenge" in blue.reads(f"{blue.path}/challenge")
    again = table.damage_by_hand("b", 5)
    assert (again["challenge"]["entry"], again["challenge"]["toss"]) == (again["seq"], "b")
    blue.propose("rewind", before=again["seq"])
    amber.answer()
    assert table.state()["challenge"] is None


@pytest.mark.parametrize("seat", "ab")
@pytest.mark.parametrize(
    "move",
    [
        {"type": "let_stand"},
        {"type": "undo"},
        {"type": "challenge", "entry": 1},
        {"type": "effect", "effect": damage(1), "target": "a"},
    ],
)
def test_sharing_the_phone_unasked_closes_nothing(lost, move, seat):
    amber, _, _ = lost
    challenge = amber.record.challenge
    amber.propose("share_phone", layout="upright")
    amber.send(move, seat=seat)
    assert amber.record.challenge == challenge
    assert "let_stand" not in amber.get(f"{amber.path}/challenge").text


def test_the_winners_sharing_gives_the_losers_phone_no_say(lost):
    amber, blue, _ = lost
    blue.propose("share_phone", layout="upright")
    amber.do("end_turn")
    assert amber.record.challenge


def test_accepting_an_older_request_about_another_move_closes_nothing(lost):
    amber, _, table = lost
    amber.answer()
    assert table.state()["seats"]["b"]["health"] == 28 - 5
    assert amber.record.challenge.toss == "b"


def test_challenging_again_gives_no_second_toss(lost):
    amber, blue, table = lost
    entry = blue.record.challenge.entry
    blue.do("let_stand")
    assert table.do("a", "challenge", entry=entry)["challenge"]["toss"] == "b"
    assert amber.send({"type": "toss_coin"}).status_code == 409


def test_a_challenge_raised_on_the_shared_phone_is_closed_there(site):
    amber, _, table = site.seat_two()
    amber.propose("share_phone", layout="upright")
    amber.do("challenge", entry=table.damage_by_hand("b", 5)["seq"])
    amber.do("let_stand")
    assert amber.record.challenge is None


@pytest.mark.parametrize(("swaps", "blues_seat"), [(1, "a"), (2, "b"), (3, "a")])
def test_an_earlier_toss_stays_with_its_winner_when_seats_are_swapped(lost, swaps, blues_seat):
    amber, blue, _ = lost
    entry = blue.record.challenge.entry
    blue.do("let_stand")
    for _ in range(swaps):
        amber.propose("swap_seats")
        blue.answer()
    amber.do("challenge", entry=entry)
    assert blue.record.challenge.toss == blues_seat
    assert amber.send({"type": "let_stand"}).status_code == 403
    blue.do("let_stand")


def test_a_swap_before_the_toss_does_not_turn_it(site, monkeypatch):
    amber, blue, table = site.seat_two()
    entry = table.damage_by_hand("b", 1)["seq"]
    blue.do("challenge", entry=entry)
    amber.propose("swap_seats")
    blue.answer()
    monkeypatch.setattr(challenges.secrets, "choice", lambda _: "a")
    amber.do("toss_coin")
    blue.do("let_stand")
    amber.do("challenge", entry=entry)
    assert blue.record.challenge.toss == "a"
