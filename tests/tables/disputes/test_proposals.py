"""These tests cover proposals, challenges and the "May I?" sheet."""

from tests.support.client import words
from tests.support.game import damage, minion, spell


def test_an_option_changes_only_with_consent_and_outlives_an_undo(site):
    amber, blue, table = site.seat_two()
    amber.do("hero_attack", target="b")
    assert "Play in free order" in amber.send({"type": "play", "card": minion()}).text
    amber.propose("set_option", option="free_order", value=True)
    assert amber.send({"type": "answer", "proposal": amber.record.proposal.id, "accept": True}).status_code == 403
    assert not table.state()["options"]["free_order"]
    blue.answer()
    amber.do("undo")
    assert (table.state()["options"]["free_order"], table.state()["seats"]["b"]["health"]) == (True, 28)


def test_a_draw_offer_never_blocks_play_and_lapses_with_a_notice_at_the_next_move(site):
    amber, blue, table = site.seat_two()
    seq = table.state()["seq"]
    blue.propose("draw")
    proposal = amber.record.proposal.id
    amber.do("end_turn", {"seq": seq})
    assert amber.send({"type": "answer", "proposal": proposal, "accept": True}).status_code == 409
    assert table.state()["phase"] == "playing"
    assert "Overtaken, and no longer asked: Call it a draw." in blue.reads(blue.path)
    blue.do("dismiss")
    assert "Overtaken" not in blue.reads(blue.path)


def test_each_proposal_waits_until_it_is_answered(site):
    amber, blue, table = site.seat_two()
    amber.propose("add_house_rule", text="Tea")
    blue.propose("limit_turns", seconds=60)
    amber.propose("set_option", option="free_order", value=True)
    table.pass_turns(3)
    state = table.state()
    assert [one["terms"]["to"] for one in state["proposals"]] == ["add_house_rule", "limit_turns", "set_option"]
    assert state["proposal"] == state["proposals"][-1]
    assert "Amber asks: House rule: “Tea” No Yes +2" in blue.reads(blue.path)
    assert "Waiting for a yes: Turn limit: 1:00." in blue.reads(f"{blue.path}/proposals")
    assert table.do("b", "answer", proposal=state["proposals"][0]["id"], accept=True)["house_rules"] == ["Tea"]
    blue.propose("limit_turns", seconds=90)
    assert "Overtaken, and no longer asked: Turn limit: 1:00." in blue.reads(blue.path)


def test_the_log_tells_who_challenged_which_move_and_how_it_ended(site):
    amber, blue, table = site.seat_two()
    seq = table.do("a", "hero_attack", target="b")["seq"]
    blue.do("challenge", entry=seq)
    assert "Let it stand" not in amber.reads(f"{amber.path}/challenge")
    blue.propose("rewind", before=seq)
    amber.answer(accept=False)
    assert "Declined: Go back to before" in blue.reads(blue.path)
    blue.do("let_stand")
    blue.do("challenge", rule="intercept")
    amber.do("end_turn", {"seq": table.state()["seq"] - 1})
    blue.do("end_turn")
    lines = [line.partition(". ")[2] for line in amber.get(f"{amber.path}/game.txt").text.splitlines()]
    assert [line for line in lines if "challenge" in line] == [
        f"Blue challenges move {seq}",
        "Amber refuses the challenge",
        "Blue closes the challenge, and the game stands as it is",
        "Blue challenges a rule: Intercept",
        "Blue plays on, which ends the challenge",
    ]


def test_a_declined_proposal_changes_nothing_and_its_maker_is_told(site):
    amber, blue, _ = site.seat_two()
    amber.propose("add_house_rule", text="No goats")
    blue.answer(accept=False)
    assert amber.record.house_rules == ()
    assert "Declined: House rule: “No goats”" in amber.reads(amber.path)


def test_an_agreed_draw_is_undone_only_together(site):
    amber, blue, table = site.seat_two()
    amber.propose("draw")
    blue.answer()
    assert table.state()["winner"] == "draw"
    assert [table.send(seat, {"type": "undo"})[0] for seat in "ab"] == [403, 403]


def test_a_rewind_keeps_the_undone_moves_in_the_log_and_a_toss_stands(site):
    amber, blue, table = site.seat_two()
    played = table.do("a", "play", card=minion(name="Ram"))["seq"]
    table.pass_turns(2)
    blue.do("challenge", entry=played)
    amber.do("toss_coin")
    assert blue.send({"type": "toss_coin"}).status_code == 409
    blue.propose("rewind", before=played)
    amber.answer()
    state = table.state()
    assert (state["turn"], state["seats"]["a"]["minions"], state["challenge"]) == (1, [], None)
    log = amber.reads(f"{amber.path}/log")
    assert "Amber plays Ram 1/1 for 0 undone" in log
    assert log.count("undone") == 3
    assert "The coin settles the challenge" in log
    assert amber.send({"type": "propose", "terms": {"to": "rewind", "before": played}}).status_code == 409


def test_a_new_table_starts_with_its_openers_last_options_and_house_rules(site):
    amber, blue, _ = site.seat_two()
    for terms in (
        {"to": "set_option", "option": "overdraw_burns", "value": True},
        {"to": "add_house_rule", "text": "Tea"},
    ):
        amber.propose(**terms)
        blue.answer()
    amber.open_table()
    assert (amber.record.house_rules, site.registry.table(amber.table_id).state.options.overdraw_burns) == (
        ("Tea",),
        True,
    )


def test_the_log_and_a_pieces_history_show_the_arithmetic(site):
    amber, _, table = site.seat_two()
    table.summon("a", 1, 4, name="Shaman", spell_power=1)
    seq = table.do("a", "play", card=spell(damage(3), name="Bolt"), target="b")["seq"]
    for path in (f"/log/{seq}", "/pieces/b"):
        assert "Bolt: 3 + 1 Spell Power from Shaman = 4. Health 28 − 4 = 24" in amber.reads(amber.path + path)


def test_the_end_of_a_turn_is_logged_under_that_turn(site):
    amber, _, table = site.seat_two()
    table.pass_turns(1)
    assert "Turn 1 · Amber 4 Amber ends the turn" in amber.reads(f"{amber.path}/log")


def test_may_i_answers_on_either_turn_and_changes_nothing(site):
    amber, blue, table = site.seat_two()
    table.summon("a", 2, 5, name="Yak", keywords=["intercept"])
    table.summon("b", 3, 2, name="Wolf")
    before = table.state()
    answer = blue.reads(f"{blue.path}/may-i?what=m2")
    for part in ("Not now: Amber is playing", "Yes · Yak", "Wolf dies", "No · Amber Yak has Intercept"):
        assert part in answer
    assert "No Yak has just arrived" in amber.reads(f"{amber.path}/may-i?what=m1")
    assert "Yes · Wolf" in amber.reads(f"{amber.path}/may-i?what=damage&amount=2&cost=1")
    assert table.state() == before


def test_a_proposal_can_be_made_and_answered_through_json(table):
    proposal = table.do("a", "propose", terms={"to": "draw"})["proposal"]
    assert table.do("b", "answer", proposal=proposal["id"], accept=True)["winner"] == "draw"


def test_a_stale_tap_is_refused_in_words(site):
    amber, _, _ = site.seat_two()
    reply = amber.send({"type": "end_turn"}, seq=0)
    assert (reply.status_code, "was not logged" in words(reply.text)) == (409, True)
