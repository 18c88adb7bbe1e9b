"""After any moves and undos, the instructions for the paper cards agree with the table."""

from collections import Counter

import pytest

from companion.web.views.board import paper_chores
from tests.engine.test_properties import positions

ARRIVING = ("summon", "copy", "put_back", "keep")
LEAVING = ("discard", "set_aside", "to_hand", "take_off")


def check(standing, state):
    of_minions = [chore for chore in standing if chore.piece and chore.piece.id.startswith("m")]
    assert max(Counter(one.piece.id for one in of_minions if one.task in ARRIVING + LEAVING).values(), default=1) == 1
    for chore in of_minions:
        minion = state.minion(chore.piece.id)
        if chore.task in LEAVING:
            assert minion is None
        elif chore.task not in ("discard_influence", "lift_influence"):
            assert minion
        if chore.task == "switch":
            assert minion.side == chore.seat
        if chore.task in ("lay_influence", "move_influence", "restore_influence"):
            assert chore.title in [influence.card.name or "" for influence in minion.influence]


@pytest.mark.parametrize("seed", range(25))
def test_no_standing_chore_contradicts_the_position(seed):
    asked = []
    for seq, (before, _seat, _move, outcome) in enumerate(positions(seed, lawless=True)):
        asked = asked[-60:] + paper_chores.after_move(outcome.facts, outcome.state, seq)
        standing = paper_chores.still_needed(asked, outcome.state)
        check(standing, outcome.state)
        check(paper_chores.still_needed(asked + paper_chores.after_undo(outcome.facts, seq), before), before)
        put_away = {fact.piece.id for fact in outcome.facts if fact.kind in ("discarded", "set_aside", "returned")}
        told = {chore.piece.id for chore in standing if chore.task in LEAVING}
        assert put_away & {minion.id for minion in before.minions()} <= told
