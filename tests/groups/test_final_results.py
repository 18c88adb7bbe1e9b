"""A result is final, a removed phone only watches, and results tell players apart."""

import pytest

from companion.groups import standings
from tests.groups.support import add_card, as_script, begin, device_id, group_of, link, rematch, remove, rivalries
from tests.support.game import damage, spell

OLA_WON = [("Ola", "Jan", 1, 0, 0)]


@pytest.fixture
def pair(public):
    ola, jan = public.browser(), public.browser()
    begin(ola, jan)
    return ola, jan


def head(browser):
    return browser.site.registry.table(browser.table_id).head.seq


def test_a_games_end_is_undone_for_five_minutes_and_then_only_together(pair, wait):
    ola, jan = pair
    jan.do("concede")
    wait(4)
    assert (as_script(ola, {"type": "undo"}), as_script(jan, {"type": "undo"})) == (403, 200)
    jan.do("concede")
    wait(6)
    assert as_script(jan, {"type": "undo"}) == 403
    assert "Ask to undo" in jan.reads(jan.path)
    jan.do("undo")
    jan.propose("rewind", before=head(jan))
    assert as_script(jan, {"type": "answer", "proposal": jan.record.proposal.id, "accept": True}) == 403
    assert rivalries(group_of(ola)) == OLA_WON
    ola.answer()
    assert rivalries(group_of(ola)) == []


def test_nobody_logs_for_both_or_renames_to_change_a_result(pair):
    ola, jan = pair
    ola.do("play", card=spell(damage(99)), target="b")
    jan.propose("share_phone", layout="upright")
    assert jan.record.shared_by is None
    moves = [{"type": "undo"}, {"type": "rename", "name": "Ewa"}, {"type": "pick_deck", "deck": None}]
    assert [(jan.send(move).status_code, as_script(jan, move)) for move in moves] == [(403, 403)] * 3
    assert rivalries(group_of(ola)) == OLA_WON


def test_a_phone_that_logs_for_two_phones_must_ask_once_the_result_is_final(pair, wait):
    ola, jan = pair
    ola.site.registry.table(ola.table_id).listen(device_id(ola))
    jan.propose("share_phone", layout="upright")
    ola.answer()
    jan.do("concede", {"seat": "b"})
    wait(6)
    jan.do("undo")
    jan.propose("amend", entry=head(jan), move=None)
    assert rivalries(group_of(ola)) == OLA_WON


def test_an_absent_player_can_undo_an_end_that_was_logged_unasked(pair, wait):
    ola, jan = pair
    ola.propose("share_phone", layout="upright")
    ola.do("play", card=spell(damage(99)), target="b")
    assert ola.send({"type": "stop_sharing"}).status_code == 403
    wait(600)
    jan.propose("rewind", before=head(jan))
    assert rivalries(group_of(ola)) == []


def test_a_loser_cannot_hand_the_winners_seat_to_a_second_browser(public, pair, wait):
    _, jan = pair
    jan.do("concede")
    wait(6)
    public.browser().post(f"{jan.path}/seat-request", data={"seat": "a"})
    assert jan.send({"type": "hand_over", "claim": jan.record.seat_request.id, "accept": True}).status_code == 403


@pytest.mark.parametrize("finished", [True, False])
def test_a_removed_phone_watches_its_old_games_until_it_is_let_in_again(pair, finished):
    ola, jan = pair
    jan.post(link(ola))
    if finished:
        jan.do("concede")
    remove(ola, jan)
    add_card(ola, "Hushcard")
    for move in ({"type": "undo"}, {"type": "rename", "name": "Ewa"}, {"type": "concede"}):
        assert (jan.send(move).status_code, as_script(jan, move)) == (403, 403)
    assert jan.get(f"{jan.path}/suggestions").status_code == 403
    assert cards_named(jan, "hushcard") == []
    assert jan.post(f"{jan.path}/seat-request", data={"seat": "b"}).status_code == 403
    assert ("Ola – Jan" in jan.reads("/"), "Ola" in jan.reads(f"{jan.path}/replay")) == (True, True)
    assert rivalries(group_of(ola)) == OLA_WON * finished
    jan.post(link(ola))
    assert cards_named(jan, "hushcard")
    jan.do("dismiss")


def cards_named(browser, question):
    return browser.site.call("GET", f"/api/rules?q={question}&table={browser.table_id}", token=browser.secret)[1][
        "cards"
    ]


def test_the_score_follows_the_pair(public, pair):
    ola, jan = pair
    jan.do("concede")
    rematch(ola, jan)
    ola.do("start")
    jan.do("concede")
    assert "Ola 2 : 0 Jan" in ola.reads(ola.path)
    rematch(ola, jan)
    jan.do("leave_seat")
    (ewa := public.browser()).join(ola, name="Ewa")
    ola.do("start")
    ola.do("concede")
    assert "Ola 0 : 1 Ewa" in ola.reads(ola.path)
    rematch(ola, ewa)
    for browser in (ola, ewa):
        browser.do("leave_seat")
    ewa.post(f"{ewa.path}/seat-request", data={"seat": "a", "name": "Ewa"})
    ola.post(f"{ola.path}/seat-request", data={"seat": "b", "name": "ola"})
    ola.do("start")
    ola.do("concede")
    assert "Ewa 2 : 0 ola" in ola.reads(ola.path)


@pytest.mark.parametrize("names", [("", ""), ("Ola", "OLA")])
def test_a_result_asks_for_the_names_that_it_lacks_and_nobody_beats_himself(public, wait, names):
    ola, jan = public.browser(), public.browser()
    begin(ola, jan, names)
    assert "Who played?" not in jan.reads(jan.path)
    jan.do("concede")
    counted = standings.of_group(group_of(ola))
    assert (counted.games, counted.players, counted.rivalries) == (1, [], [])
    assert "Who played?" in jan.reads(jan.path)
    wait(60)
    if not names[0]:
        ola.do("rename", name="Ola")
    assert jan.send({"type": "rename", "name": " ola"}).status_code == 400
    jan.do("rename", name="Jan")
    assert (rivalries(group_of(ola)), "Who played?" in jan.reads(jan.path)) == (OLA_WON, False)


def test_a_win_by_correction_is_undone_by_the_loser_for_five_minutes(pair, wait):
    ola, jan = pair
    ola.do("correct", target="b", set={"health": 5})
    assert as_script(jan, {"type": "undo"}) == 403
    ola.do("correct", target="b", set={"health": 0})
    assert "Ask to undo" not in jan.reads(jan.path)
    assert as_script(jan, {"type": "undo"}) == 200
    assert rivalries(group_of(ola)) == []
    ola.do("correct", target="b", set={"health": 0})
    wait(6)
    assert as_script(jan, {"type": "undo"}) == 403
    assert rivalries(group_of(ola)) == OLA_WON


def test_the_winner_cannot_undo_the_losers_own_correction(pair):
    ola, jan = pair
    jan.do("correct", target="b", set={"health": 0})
    assert as_script(ola, {"type": "undo"}) == 403


@pytest.mark.parametrize("asker", [0, 1])
def test_an_end_that_both_agreed_by_amendment_is_not_rewound_alone(pair, asker):
    ola, jan = pair
    ola.do("correct", target="b", set={"health": 5})
    ola.propose("amend", entry=head(ola), move={"type": "correct", "target": "b", "set": {"health": 0}})
    jan.answer()
    pair[asker].propose("rewind", before=head(ola))
    assert rivalries(group_of(ola)) == OLA_WON


def test_the_other_seats_name_may_be_taken_during_the_game(pair):
    _, jan = pair
    assert as_script(jan, {"type": "rename", "name": "Ola"}) == 200
    assert jan.record.players["b"].name == "Ola"
