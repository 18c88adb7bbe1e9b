"""The strip between the two rows of minions shows two short lines, and a link that counts the rest."""

import html
import random
import re

import pytest

from companion.web.words.strip_words import LETTERS
from tests.support.game import MANUAL, damage, do, heal, minion, spell
from tests.support.random_play import random_move


@pytest.fixture
def seats(site):
    return site.seat_two()


def strip(browser):
    """Return the strip's two lines and its link."""
    page = browser.get(browser.path).text
    found = (re.search(rf'<(\w+) id="{one}"[^>]*>(.*?)</\1>', page)[2] for one in ("last-move", "paper", "why"))
    return tuple(html.unescape(re.sub("<.*?>", "", one)) for one in found)


def in_full(browser):
    return browser.reads(browser.path + "/chores")


def charger(name, attack=2, health=3):
    return minion(attack, health, name=name, keywords=["charge"])


def test_a_new_minion_is_named_once(seats):
    amber, blue, table = seats
    table.do("a", "play", card=minion(name="Young Ram"))
    assert strip(amber) == ("You played Young Ram", "Turn it sideways.", "Why?")
    assert strip(blue) == ("Amber played Young Ram", "", "Why?")


def test_a_minion_stays_upright_while_it_can_attack(seats):
    amber, _, table = seats
    table.do("a", "play", card=minion(2, 3, keywords=["charge", "frenzy"]))
    assert strip(amber) == ("You played Minion 2/3", "", "Why?")
    table.do("a", "attack", attacker="m1", target="b")
    assert strip(amber) == ("Minion 2/3 → Blue −2", "", "Why?")
    table.do("a", "attack", attacker="m1", target="b")
    assert strip(amber)[1] == "Turn it sideways."


def test_no_damage_and_no_healing_show_no_zero(seats):
    amber, _, table = seats
    table.summon("b", 0, 5, name="Wall")
    table.do("a", "play", card=spell(heal(3, "own_hero"), name="Balm"), force=True)
    table.do("a", "play", card=charger("Ram"), force=True)
    table.do("a", "attack", attacker="m2", target="m1")
    assert strip(amber)[0] == "Ram → Wall −2"
    assert not re.search(r"[−+]0", amber.reads(amber.path + "/log"))


def test_an_attack_by_all_is_one_line(seats):
    amber, _, table = seats
    for name in ("Ewe", "Ram", "Yak"):
        table.do("a", "play", card=charger(name), force=True)
    table.do("a", "attack_all", target="b")
    assert strip(amber) == ("3 minions → Blue −6", "Turn the attackers sideways.", "Why?")
    table.do("a", "undo")
    assert strip(amber) == ("Undone: 3 minions → Blue", "Stand the attackers up again.", "Why?")


def test_many_deaths_are_counted_and_named_one_tap_away(seats):
    amber, _, table = seats
    names = ["Old Ewe", "Young Ram", "Wild Yak", "Kid", "Fox", "Owl"]
    for name in names:
        table.do("a", "play", card=minion(1, 1, name=name), force=True)
    table.do("a", "effect", effect=damage(1, "own_minions"))
    assert strip(amber)[1:] == ("Discard 6 minions.", "+1 more")
    table.damage_by_hand("b")
    assert f"Discard {', '.join(names)}." in in_full(amber)
    table.do("a", "end_turn")
    assert strip(amber) == ("Blue's turn", "", "Why?")


def test_a_death_overtakes_a_summons_and_bringing_back_overtakes_the_death(seats):
    _, blue, table = seats
    table.do("a", "effect", effect=do("summon", "enemy_hero", card=minion(1, 1, None, name="Rat")))
    assert "Rat" in in_full(blue).partition("What to do")[2]
    table.damage_by_hand("m1")
    assert strip(blue) == ("Rat dies", "Put it beside the deck.", "Why?")
    table.do("a", "bring_back", target="m1")
    assert strip(blue) == ("Rat is brought back", "Put it back on the table.", "Why?")


def test_an_influence_card_comes_back_with_its_minion(seats):
    amber, _, table = seats
    table.do("a", "play", card=minion(name="Ram"), force=True)
    table.do("a", "play", card=spell(do("buff", "minion", attack=1), name="Horns"), target="m1", force=True)
    assert strip(amber)[1] == "Lay the card on Ram."
    table.damage_by_hand("m1", 9)
    assert strip(amber)[1:] == ("Discard Ram, Horns.", "Why?")
    table.do("a", "bring_back", target="m1")
    assert "Lay back: Horns → Ram." in in_full(amber)
    assert "Discard" not in in_full(amber)


def test_undo_says_what_each_player_puts_back(seats):
    amber, blue, table = seats
    table.summon("b", 1, 1, name="Rat")
    table.do("a", "play", card=spell(damage(1), name="Bolt"), target="m1")
    table.do("a", "undo")
    assert strip(amber) == ("Undone: Bolt", "Take it into your hand.", "Why?")
    assert strip(blue)[1] == "Put Rat back on the table."
    table.damage_by_hand("b")
    assert strip(blue)[1:] == ("Put Rat back on the table.", "Why?")


def test_a_repaired_cost_says_what_became_of_the_crystals(seats):
    amber, _, table = seats
    table.crystals("a", 5)
    table.do("a", "play", card=minion(cost=3, name="Ram"))
    table.do("a", "correct", target="m1", set={"card": minion(cost=1, name="Ram")})
    assert "Crystals 2 → 4" in " ".join(strip(amber))


def test_a_crystal_spell_says_so(seats):
    amber, _, table = seats
    table.do("a", "play", card=spell(do("crystals", amount=1), cost=2))
    assert "crystals +1 this turn" in in_full(amber)


def test_a_stored_note_reminds_both_players_when_its_event_comes(seats):
    amber, blue, table = seats
    table.do("a", "play", card=minion(0, 5, name="Gossip", note="Whenever a minion is healed, sing a verse."))
    table.damage_by_hand("m1")
    assert "verse" not in in_full(amber)
    table.do("a", "effect", effect=heal(1), target="m1")
    for reader in (amber, blue):
        assert strip(reader)[1].startswith("Gossip: Whenever")
        assert strip(reader)[2] == "+1 more"
        assert "Gossip: Whenever a minion is healed, sing a verse." in in_full(reader)


def test_a_reminder_outlives_the_quick_answer_to_a_prompt(seats):
    _, blue, table = seats
    table.summon("b", 0, 5, name="Gossip", note="Whenever a minion is summoned, sing a verse.")
    table.do("a", "play", card=minion(entry=[damage(1)]))
    table.do("a", "resolve", target="b")
    assert "sing a verse" in in_full(blue)


def test_a_roll_is_told_even_as_the_turn_changes(seats):
    _, blue, table = seats
    table.do("a", "play", card=minion(turn_end=[do("damage", {"how": "random", "kind": "hero"}, amount=1)]))
    table.do("a", "end_turn")
    assert "Rolled: " in in_full(blue)


def test_a_waiting_card_is_named_for_what_is_done_for_it(seats):
    amber, _, table = seats
    table.do("a", "play", card=spell(MANUAL, name="Odd"))
    table.do("a", "effect", effect=damage(3), target="b", for_card=True)
    assert strip(amber)[0] == "Odd: Blue −3"


def test_a_name_stays_text(seats):
    amber, _, table = seats
    table.do("a", "play", card=minion(name="<i>50%s</i>"))
    assert strip(amber)[0] == "You played <i>50%s</i>"


@pytest.mark.parametrize("seed", range(3))
def test_each_line_fits_in_a_random_game(site, seed):
    rng = random.Random(seed)
    amber, blue, table = site.seat_two()
    blue.client.set_cookie("language", "pl")
    live = site.registry.table(amber.table_id)
    for _ in range(90):
        seat, move = random_move(rng, live.state, lawless=True)
        before = live.last.seq
        table.send(seat, {"type": "undo"} if rng.random() < 0.15 else move)
        if live.state.phase == "over":
            break
        for reader in (amber, blue) * (live.last.seq != before):
            first, second, _link = strip(reader)
            assert 0 < len(first) <= LETTERS
            assert len(second) <= LETTERS
            assert not re.search(r"(?<!/)[−+]0(?![/\d])", f"{first} {second}")


def test_minions_summoned_together_are_counted_in_one_line(seats):
    amber, _, table = seats
    table.summon("b", 1, 1, count=5, name="Wisp")
    assert strip(amber) == ("Blue summons Wisp ×5", "", "Why?")


def test_the_other_player_puts_a_drawn_card_back_until_told_to_draw_again(seats):
    _, blue, table = seats
    table.do("a", "end_turn")
    table.do("a", "undo")
    table.damage_by_hand("b")
    assert strip(blue)[1] == "Put 1 card back on the deck."
    table.do("a", "end_turn")
    assert strip(blue)[1:] == ("Draw a card.", "Why?")
    table.do("a", "undo")
    assert in_full(blue).count("Put 1 card back on the deck.") == 1


def test_an_undos_chore_outlasts_a_move_that_is_undone_too(seats):
    _, blue, table = seats
    table.summon("b", 1, 1, name="Elk")
    table.pass_turns(2)
    table.damage_by_hand("m1")
    table.do("a", "undo")
    table.damage_by_hand("b")
    table.do("a", "undo")
    assert "Put Elk back on the table." in in_full(blue)


def test_two_undone_face_down_cards_both_go_back_to_the_hand(seats):
    amber, _, table = seats
    for kind, fields in [("lay", {"cost": 1})] * 2 + [("undo", {})] * 2:
        table.do("a", kind, **fields)
    assert in_full(amber).count("Take the card back into your hand.") == 2


def test_an_undone_summoning_is_not_confused_with_the_next_minion(seats):
    _, blue, table = seats
    table.summon("b", 1, 1, name="Wolf")
    table.do("b", "undo")
    table.summon("a", 2, 2, name="Cat")
    assert "Put Wolf beside the deck." in in_full(blue)


def test_a_transformed_minion_is_brought_back_by_its_printed_name(seats):
    amber, _, table = seats
    table.do("a", "play", card=minion(name="Ogre"))
    table.do("a", "effect", effect=do("transform", "minion", card=minion(1, 1, None, name="Sheep")), target="m1")
    table.damage_by_hand("m1")
    table.do("a", "bring_back", target="m1")
    assert "Put Ogre back on the table." in in_full(amber)
    table.do("a", "undo")
    assert "Take Ogre off the table." in in_full(amber)


def test_each_undone_draw_is_put_back_once(seats):
    amber, blue, table = seats
    for _ in range(3):
        table.do("a", "end_turn")
        table.do("a", "undo")
    assert in_full(blue).count("Put 1 card back on the deck.") == 1
    for kind, fields in [("effect", {"effect": do("draw", amount=1)})] * 2 + [("undo", {})] * 2:
        table.do("a", kind, **fields)
    assert in_full(amber).count("Put 1 card back on the deck.") == 2


def test_an_amendment_says_what_to_do_with_the_paper_until_that_player_moves(seats):
    amber, blue, table = seats
    table.summon("b", 2, 2, name="Wall")
    table.pass_turns(2)
    table.do("a", "play", card=charger("Ram", 2, 2))
    fight = table.do("a", "attack_all", target="m1")["seq"]
    table.damage_by_hand("b")
    amber.propose("amend", entry=fight, move={"type": "attack_all", "target": "b"})
    blue.answer()
    assert strip(amber)[1] == "Lay Ram on the table."
    assert strip(blue)[1] == "Lay Wall on the table."
    table.damage_by_hand("b")
    assert "Lay Ram" not in in_full(amber)
    assert "Lay Wall on the table." in in_full(blue)
    table.damage_by_hand("a", seat="b")
    assert "Lay Wall" not in in_full(blue)


def test_a_rewinds_chore_stands_until_a_move_reverses_it(seats):
    amber, blue, table = seats
    table.summon("b", 1, 1, name="Elk")
    table.pass_turns(2)
    death = table.damage_by_hand("m1")["seq"]
    table.damage_by_hand("a", seat="b")
    amber.propose("rewind", before=death)
    blue.answer()
    table.damage_by_hand("b")
    assert "Lay Elk on the table." in in_full(blue)
    table.damage_by_hand("m1")
    assert "Lay Elk" not in in_full(blue)


def test_an_undo_sends_a_laid_card_to_the_hand_only_if_that_move_took_it_from_there(seats):
    amber, _, table = seats
    table.do("a", "lay", cost=1, spell=True)
    table.do("a", "undo")
    assert strip(amber)[1] == "Take the card back into your hand."
    table.do("a", "play", card=spell(MANUAL))
    table.do("a", "resolve", lay_on="a")
    table.do("a", "undo")
    assert strip(amber)[1] == "Take the card from beside your hero."
    table.do("a", "resolve")
    table.do("a", "lay", face_up=True, name="Quest")
    table.do("a", "undo")
    assert "into your hand" not in in_full(amber)
