"""This property test compares a table with a simple model, after a random mix of moves, amendments, reversed
amendments, rewinds, undos and challenges.

The model knows minions by name and only adds up damage, so it shares no code with the replay.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from tests.support.game import damage, summon
from tests.support.server import JsonTable

STEPS = 45
OTHER = {"a": "b", "b": "a"}
HEALTH = 90


@dataclass
class Amendment:
    entry: int
    move: tuple | None
    reversals: int = 0
    # Each item is an entry of the amendment's series, with the moves that this entry left out.
    series: list = field(default_factory=list)

    def in_force(self):
        return self.series[self.reversals % 2 :: 2]


class Model:
    """A move is ("summon", name) or ("damage", a name or a seat, amount)."""

    def __init__(self):
        self.moves, self.made_by, self.line, self.amendments = {}, {}, [], []

    def standing(self):
        gone = {seq for one in self.amendments for _, left_out in one.in_force() for seq in left_out}
        moves = self.moves | {one.entry: one.move for one in self.amendments if one.move and one.reversals % 2 == 0}
        return {seq: moves[seq] for seq in self.line if seq not in gone}

    def position(self, before=10**9):
        """Return each piece's health in order of arrival, and the moves whose minion is not there."""
        health, broken = {"a": HEALTH, "b": HEALTH}, []
        for seq, (kind, name, *amount) in self.standing().items():
            if seq >= before:
                break
            if kind == "summon":
                health[name] = HEALTH
            elif name in health:
                health[name] -= amount[0]
            else:
                broken.append(seq)
        return health, broken


class Dispute:
    def __init__(self, site, seed, seen):
        self.rng, self.seen, self.model = random.Random(seed), seen, Model()
        self.table = JsonTable.open(site, start=True)
        for seat in "ab":
            self.table.do(seat, "correct", target=seat, set={"health": HEALTH})
        self.closer, self.challenged, self.tossed = None, None, False
        self.rewound = None  # This holds the last rewind that can be taken back, and the moves that stood before it.
        self.waiting, self.earlier = {}, {}

    def as_json(self, move, before=10**9):
        if move[0] == "summon":
            return {"type": "effect", "effect": summon(1, HEALTH, name=move[1])}
        minions = list(self.model.position(before)[0])[2:]
        target = f"m{minions.index(move[1]) + 1}" if move[1] in minions else move[1]
        return {"type": "effect", "effect": damage(move[2]), "target": target}

    def random_damage(self, before=10**9):
        return "damage", self.rng.choice(list(self.model.position(before)[0])), self.rng.randint(1, 3)

    def move(self, seat):
        summons = sum(move[0] == "summon" for move in self.model.moves.values())
        move = ("summon", f"Yak {summons}") if summons < 7 and self.rng.random() < 0.4 else self.random_damage()
        seq = self.table.do(seat, "effect", **{k: v for k, v in self.as_json(move).items() if k != "type"})["seq"]
        self.model.moves[seq], self.model.made_by[seq] = move, seat
        self.model.line.append(seq)
        self.closer = None if seat == self.closer else self.closer

    def propose(self, seat, terms):
        return self.table.send(seat, {"type": "propose", "terms": terms})

    def accept(self, seat, proposal):
        older = self.earlier.get(proposal)
        if not (older and seat == self.closer and older[1].entry != self.challenged):
            self.closer = None
        return self.table.do(OTHER[seat], "answer", proposal=proposal, accept=True)["seq"]

    def agree(self, seat, terms):
        """Have both seats agree to terms that the model has already applied.

        If the model shows that later moves become impossible, the table must refuse the terms until they drop those
        moves.
        """
        broken = self.model.position()[1]
        if broken:
            status, refusal = self.propose(seat, terms)
            assert (status, refusal["entry"]) == (422, broken[0])
            self.seen["dropped"] += 1
        status, state = self.propose(seat, terms | {"drop": broken})
        assert status == 200, state
        return self.accept(seat, state["proposal"]["id"]), set(broken)

    def an_amendment(self):
        standing = self.model.standing()
        free = [seq for seq in standing if all(seq != one.entry for _, one in self.waiting.values())]
        if not free:
            return None, None
        seq = self.rng.choice(free)
        move = self.random_damage(seq) if standing[seq][0] == "damage" and self.rng.random() < 0.6 else None
        terms = {"to": "amend", "entry": seq, "move": move and self.as_json(move, seq)}
        return Amendment(seq, move, series=[(None, set() if move else {seq})]), terms

    def amend(self, seat):
        one, terms = self.an_amendment()
        if one:
            self.model.amendments.append(one)
            seq, dropped = self.agree(seat, terms)
            one.series[0] = seq, one.series[0][1] | dropped
            self.keep_waiting()

    def works(self, one):
        stands = one.entry in self.model.standing()
        self.model.amendments.append(one)
        broken = self.model.position()[1]
        self.model.amendments.pop()
        return stands and not broken

    def ask(self, seat):
        one, terms = self.an_amendment()
        if one and self.works(one):
            self.waiting[self.propose(seat, terms)[1]["proposal"]["id"]] = seat, one

    def keep_waiting(self):
        self.waiting = {key: asked for key, asked in self.waiting.items() if self.works(asked[1])}
        self.seen["kept waiting"] += len(self.waiting)

    def answer(self, _seat):
        if key := next((key for key, (_, one) in self.waiting.items() if self.works(one)), None):
            seat, one = self.waiting.pop(key)
            self.model.amendments.append(one)
            one.series[0] = self.accept(seat, key), one.series[0][1]
            self.seen["answered"] += 1
            self.keep_waiting()

    def take_back(self, seat):
        if self.model.amendments:
            one = self.rng.choice(self.model.amendments)
            named = self.rng.choice(one.in_force())[0]
            one.reversals += 1
            self.seen["taken back" if one.reversals == 1 else "reversed"] += 1
            one.series.append(self.agree(seat, {"to": "rewind", "before": named}))
            self.keep_waiting()

    def went_back(self, entry, before):
        self.rewound = entry, self.model.line, self.head_before(before)
        self.model.line = [seq for seq in self.model.line if seq < before]
        self.waiting = {key: asked for key, asked in self.waiting.items() if asked[1].entry < before}

    def head_before(self, before):
        return max((seq for seq in self.model.standing() if seq < before), default=None)

    def rewind(self, seat):
        if standing := list(self.model.standing())[-4:]:
            before = self.rng.choice(standing)
            state = self.propose(seat, {"to": "rewind", "before": before})[1]
            if any(one["terms"]["to"] == "rewind" for one in state["proposals"]):
                self.went_back(self.accept(seat, state["proposal"]["id"]), before)
            else:
                self.undone(seat, state["seq"], before)

    def undone(self, seat, entry, move):
        assert (self.model.made_by[move], move) == (seat, max(self.model.standing()))
        self.closer = None if seat == self.closer else self.closer
        self.went_back(entry, move)

    def undo(self, seat):
        if standing := self.model.standing():
            status, state = self.table.send(seat, {"type": "undo"})
            if status == 200:
                self.undone(seat, state["seq"], max(standing))
            else:
                assert status == 403

    def unrewind(self, seat):
        if not self.rewound or self.waiting:
            return
        entry, line, head = self.rewound
        if head is None or head in self.model.standing():
            self.model.line, self.rewound = line, None
            dropped = self.agree(seat, {"to": "rewind", "before": entry})[1]
            self.model.line = [seq for seq in line if seq not in dropped]
            self.seen["rewind taken back"] += 1

    def challenge(self, seat):
        if self.closer is None and (standing := list(self.model.standing())):
            self.closer, self.challenged, self.tossed = seat, self.rng.choice(standing), False
            if toss := self.table.do(seat, "challenge", entry=self.challenged)["challenge"].get("toss"):
                self.closer, self.tossed = toss, True
            self.earlier = dict(self.waiting)
        elif self.closer and not self.tossed and self.rng.random() < 0.5:
            self.closer, self.tossed = self.table.do(seat, "toss_coin")["challenge"]["toss"], True
        elif self.closer:
            assert self.table.send(seat, {"type": "let_stand"})[0] == (200 if seat == self.closer else 403)
            self.seen["may not close"] += seat != self.closer
            self.closer = None if seat == self.closer else self.closer

    def check(self):
        state = self.table.state()
        shown = {seat: side["health"] for seat, side in state["seats"].items()}
        minions = sorted((one for side in state["seats"].values() for one in side["minions"]), key=lambda m: m["id"])
        assert [*shown.items(), *((m["name"], m["health"]) for m in minions)] == [*self.model.position()[0].items()]
        assert bool(state["challenge"]) == bool(self.closer)
        assert [one["id"] for one in state["proposals"]] == list(self.waiting)
        return state


ACTIONS = {
    "move": 8,
    "amend": 3,
    "take_back": 4,
    "ask": 2,
    "answer": 1,
    "rewind": 1,
    "undo": 1,
    "unrewind": 2,
    "challenge": 4,
}


@pytest.mark.slow
def test_the_table_follows_the_model_whatever_the_order(site):
    seen = Counter()
    for seed in range(25):
        print("seed", seed)
        game = Dispute(site, seed, seen)
        for action in game.rng.choices(list(ACTIONS), list(ACTIONS.values()), k=STEPS):
            getattr(game, action)(game.rng.choice("ab"))
            state = game.check()
        site.registry.forget([game.table.id])
        assert game.table.state() == state
        assert site.call("GET", f"/t/{game.table.id}/game.txt")[0] == 200
    assert len(seen) == 7
    assert min(seen.values()) >= 5, seen
