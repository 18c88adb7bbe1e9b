"""The strip between the two sides, and the keys of a waiting prompt."""

import re

import pytest

from tests.support.client import words
from tests.support.game import MANUAL, damage, do, heal, minion, spell


@pytest.fixture
def seats(site):
    return site.seat_two()


def part(browser, element):
    found = re.search(rf'<(\w+) id="{element}".*?</\1>', browser.get(browser.path).text, re.DOTALL)
    return words(found[0]) if found else ""


def test_six_deaths_are_all_named_and_outlive_the_next_move(seats):
    _, blue, table = seats
    names = ["Ewe", "Ram", "Yak", "Kid", "Fox", "Owl"]
    table.do("a", "end_turn")
    for name in names:
        table.do("b", "play", card=minion(name=name), force=True)
    table.do("b", "play", card=spell(damage(1, "own_minions")), force=True)
    assert "defeated: 6 minions" in part(blue, "last-move")
    table.hurt("a")
    assert f"Discard {', '.join(names)}." in blue.reads(blue.path)


def test_a_crystal_spell_says_so(seats):
    amber, _, table = seats
    table.do("a", "play", card=spell(do("crystals", amount=1), cost=2))
    assert "crystals +1 this turn" in part(amber, "last-move")


def test_a_minion_with_no_name_is_called_by_its_printed_numbers(seats):
    amber, _, table = seats
    table.do("a", "play", card=minion(2, 3, keywords=["charge"]))
    table.do("a", "attack", attacker="m1", target="b")
    assert part(amber, "last-move") == "Minion 2/3 attacks Blue · Blue −2"


def test_a_stored_note_reminds_both_players_when_its_event_comes(seats):
    amber, blue, table = seats
    table.do("a", "play", card=minion(0, 5, name="Gossip", note="Whenever a minion is healed, sing a verse."))
    table.hurt("m1")
    assert part(amber, "reminders") == ""
    table.do("a", "effect", effect=heal(1), target="m1")
    for reader in (amber, blue):
        assert part(reader, "reminders") == "Remember: Gossip: Whenever a minion is healed, sing a verse."


@pytest.mark.parametrize("entry", [damage(1), do("choose", modes=[[heal(1, "own_hero")], [damage(1, "enemy_hero")]])])
def test_only_an_abilitys_own_player_is_offered_skip(seats, entry):
    amber, blue, table = seats
    table.do("a", "play", card=minion(entry=[entry]))
    assert part(amber, "resolve").startswith("Skip")
    assert "Skip" not in part(blue, "controls") + part(blue, "resolve")
    assert part(blue, "waiting") == "Amber is choosing"


def test_a_waiting_card_is_named_for_what_is_done_for_it(site):
    amber, _, table = site.seat_two()
    table.do("a", "play", card=spell(MANUAL, name="Odd"))
    table.do("a", "effect", effect=damage(3), target="b", for_card=True)
    assert "Odd: Blue takes 3 damage" in amber.reads(amber.path)
