"""An amended game equals the same game played right from the start.

Each case plays a random game, plays it again with one mistake in it, amends the mistake, and compares the two.
On the way the amendment is taken back and restored.
"""

import random

import msgspec
import pytest

from companion.engine import game
from companion.engine.facts import Kind, roll_results
from companion.engine.refusals import Refusal
from companion.engine.state import Options
from companion.tables import commands, dispatch, new_table
from companion.tables.history import game_log
from companion.tables.seating import seats
from tests.support.game import as_move, summon
from tests.support.random_play import random_move

MOVES = 40
NAMING = ("target", "attacker", "to", "lay_on")


class Diverged(Exception):
    """The mistake makes one of the later moves impossible."""


def right_game(rng):
    """Return (seat, move, rolls, the position before it) for each move, and the last position."""
    state, steps = game.new_game("a", Options()), []
    opening_moves = [{"type": "start"}] + [{"type": "correct", "target": s, "set": {"crystals": 7}} for s in "ab"]
    while len(steps) < MOVES and state.phase != "over":
        seat, move = ("a", opening_moves[len(steps)]) if len(steps) < 3 else random_move(rng, state, lawless=True)
        try:
            outcome = game.apply(state, seat, as_move(move), roll=rng.choice)
        except Refusal:
            continue
        steps.append((seat, move, roll_results(outcome.facts), state))
        state = outcome.state
    return steps, state


def mistaken(rng, move, state):
    """Return the move with another target or other numbers on its card, or None if it has neither."""
    if move["type"] == "play" and move["card"]["kind"] == "minion":
        return move | {
            "card": move["card"] | {"attack": move["card"]["attack"] + 1, "health": move["card"]["health"] + 1}
        }
    if move["type"] in ("play", "attack", "hero_attack", "effect") and move["target"]:
        return move | {"target": rng.choice([piece.id for piece in state.pieces() if piece.id != move["target"]])}
    return None


class Played:
    def __init__(self, registry, monkeypatch):
        self.registry, self.rolls = registry, []
        self.table = new_table.open_table(registry, "a", first="a")
        seats.sit_down(registry, self.table, "b")
        monkeypatch.setattr(dispatch, "roll", self._roll)

    def _roll(self, candidates):
        if not self.rolls or self.rolls[0] not in candidates:
            raise Diverged
        return self.rolls.pop(0)

    def send(self, seat, move, rolls=()):
        self.rolls = list(rolls)
        sent = msgspec.convert({"id": f"{self.table.stamp}", "move": move}, commands.Submission)
        dispatch.submit(self.registry, self.table, seat, sent)
        if self.rolls:
            raise Diverged

    def agree(self, terms):
        for seat in "ab":
            self.send(seat, {"type": "propose", "terms": terms})

    def story(self):
        return [facts for _, facts in game_log.standing_facts(self.registry.db, self.table)]


def play_wrong(played, steps, place, mistake):
    """Play the game with `mistake`. Without one, log an extra minion, which raises each later minion's id by one."""
    extra, arrived = int(mistake is None), steps[place][3].arrivals

    def shifted(value):
        is_later = isinstance(value, str) and value[0] == "m" and int(value[1:]) > arrived
        return f"m{int(value[1:]) + extra}" if is_later else value

    for index, (seat, move, rolls, before) in enumerate(steps):
        if index == place and extra:
            played.send(seat, {"type": "effect", "effect": summon(0, 60, name="Ghost")})
        if played.table.state.arrivals != before.arrivals + extra * (index >= place):
            raise Diverged
        move = mistake if index == place and mistake else move
        if move["type"] == "resolve" and "choice" in move and rolls:
            raise Diverged
        played.send(seat, {key: shifted(v) if key in NAMING else v for key, v in move.items()}, map(shifted, rolls))
    told = [fact for facts in played.story() for fact in facts]
    summoners = {fact.source.id for fact in told if fact.kind == Kind.SUMMONED and fact.source}
    # The extra minion has summoned another, so the later ids rise by more than one.
    if extra and f"m{arrived + 1}" in summoners:
        raise Diverged


@pytest.mark.slow
def test_an_amended_game_equals_the_same_game_played_right_from_the_start(site, monkeypatch):
    compared = {"struck": 0, "changed": 0, "with rolls": 0}
    for seed in range(200):
        rng = random.Random(seed)
        steps, final = right_game(rng)
        place = rng.randrange(3, len(steps))
        mistake = mistaken(rng, steps[place][1], steps[place][3])
        wrong = Played(site.registry, monkeypatch)
        try:
            play_wrong(wrong, steps, place, mistake)
        except (Diverged, Refusal, msgspec.ValidationError):
            continue
        terms = {"to": "amend", "entry": place + 1, "move": steps[place][1] if mistake else None}
        unmended = wrong.table.state, wrong.story()
        wrong.agree(terms)
        wrong.agree({"to": "rewind", "before": wrong.table.last.seq})
        assert (wrong.table.state, wrong.story()) == unmended, seed
        wrong.agree({"to": "rewind", "before": wrong.table.last.seq})
        right = Played(site.registry, monkeypatch)
        for seat, move, rolls, _ in steps:
            right.send(seat, move, rolls)
        assert wrong.table.state == right.table.state == final, seed
        assert wrong.story() == right.story(), seed
        compared["changed" if mistake else "struck"] += 1
        compared["with rolls"] += any(rolls for _, _, rolls, _ in steps[place:])
    assert min(compared.values()) >= 20, compared
