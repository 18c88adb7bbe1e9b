"""A replayed move keeps the minions that it named, although their ids may shift, and the results that it rolled."""

import random
from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import replace

from companion.engine import moves
from companion.engine.facts import Fact, Kind
from companion.engine.state import Piece, State

_PIECE_ID_FIELDS = ("target", "attacker", "to", "lay_on")
_NOBODY = "m0"
_UNMATCHED_KEPT = 28


class MinionIds:
    """This maps the minion ids of the old game to those of the replayed one.

    Ids count minions in order of arrival, so leaving one minion out shifts all later ids.
    """

    def __init__(self) -> None:
        self.ids: dict[str, str | None] = {}
        self._awaited: list[Fact] = []  # These have arrived in the old game, but not yet in the replayed one.
        self._early: list[Fact] = []  # These have arrived in the replayed game, but not yet in the old one.

    def now(self, piece_id: str) -> str:
        return self.ids.get(piece_id, piece_id) or _NOBODY

    def during(self, old_count: int, count: int) -> Callable[[str], str]:
        """Return a function like `now` that also maps the minions that arrive in the move being replayed.

        The counts say how many minions had arrived in each game before that move.
        """
        return lambda old: f"m{_number(old) - old_count + count}" if _number(old) > old_count else self.now(old)

    def renumbered(self, move: moves.Move) -> moves.Move:
        changed = {field: self.now(old) for field, old in _named(move).items() if self.now(old) != old}
        return replace(move, **changed) if changed else move

    def missing(self, move: moves.Move, old_state: State, state: State) -> Piece | None:
        gone = (old_state.piece(old) for old in _named(move).values() if state.piece(self.now(old)) is None)
        return next(filter(None, gone), None)

    def pair(self, old_facts: Sequence[Fact], old_count: int, facts: Sequence[Fact], count: int) -> None:
        """Match the minions that one move brought into each game, given how many had arrived before it."""
        old, new = _arrivals(old_facts, old_count), _arrivals(facts, count)
        self.ids.update((_id(fact), None) for fact in old)
        # Minions match by source and card first, and then by source alone, since a card may have been amended.
        self._match(old, new, _card)
        self._match(old, new, lambda _: None)
        if old or new:
            # In the replayed game, a Deathrattle may summon its minion some moves sooner or later.
            self._awaited += (fact for fact in old if fact.kind != Kind.PLAYED and fact.source)
            self._early += (fact for fact in new if fact.kind != Kind.PLAYED and fact.source)
            del self._awaited[:-_UNMATCHED_KEPT], self._early[:-_UNMATCHED_KEPT]
            self._match(self._awaited, self._early, _card)

    def _match(self, old: list[Fact], new: list[Fact], also: Callable[[Fact], Hashable]) -> None:
        for was in list(old):
            wanted = was.kind, was.seat, was.source and self.now(was.source.id), also(was)
            for fact in new:
                if (fact.kind, fact.seat, fact.source and fact.source.id, also(fact)) == wanted:
                    self.ids[_id(was)] = _id(fact)
                    old.remove(was)
                    new.remove(fact)
                    break


def _named(move: moves.Move) -> dict[str, str]:
    return {field: value for field in _PIECE_ID_FIELDS if isinstance(value := getattr(move, field, None), str)}


def _id(fact: Fact) -> str:
    assert fact.piece
    return fact.piece.id


def _number(piece_id: str) -> int:
    """Return the number in a minion's id, or 0 for any other piece."""
    return int(piece_id[1:]) if piece_id.startswith("m") else 0


def _card(fact: Fact) -> Hashable:
    return fact.card and (fact.card.name, fact.card.attack, fact.card.health)


def _arrivals(facts: Sequence[Fact], count: int) -> list[Fact]:
    """Return the first fact about each new minion."""
    first: dict[str, Fact] = {}
    for fact in facts:
        if fact.piece and _number(fact.piece.id) > count:
            first.setdefault(fact.piece.id, fact)
    return list(first.values())


class RollLost(Exception):
    """The result of an earlier roll is not among the possible results in the replayed game."""

    def __init__(self, roll: Fact) -> None:
        self.roll = roll


class Rolls:
    """This roller repeats the rolls of one replayed move, so that amending gives nobody a second roll.

    A roll that the old game never made is made from `seed`. So is a roll whose result has become impossible, unless
    `strict` is set, in which case `RollLost` is raised.
    """

    def __init__(self, facts: Sequence[Fact], now: Callable[[str], str], seed: str, *, strict: bool) -> None:
        self._unused = [(now(fact.text), fact) for fact in facts if fact.kind == Kind.ROLLED]
        self._seed, self._strict = seed, strict
        self.anew = 0

    def __call__(self, candidates: Sequence[str]) -> str:
        # The engine doesn't roll when there is only one candidate, so some old rolls may have to be skipped.
        alike = [one for one in self._unused if _kind_of_result(one[0]) == _kind_of_result(candidates[0])]
        for result, fact in alike:
            if result in candidates:
                self._unused.remove((result, fact))
                return result
        if alike and self._strict:
            raise RollLost(alike[0][1])
        self.anew += 1
        return random.Random(f"{self._seed} {self.anew}").choice(candidates)

    def answer(self, move: moves.Resolve, state: State) -> moves.Resolve:
        """Repeat a roll of the players' own die, which was entered as an index into a list that may have changed."""
        if move.roll or not (self._unused and state.prompt and state.prompt.asks == "roll"):
            return move
        result, fact = self._unused.pop(0)
        if result not in state.prompt.candidates:
            raise RollLost(fact)
        return move if move.choice is None else replace(move, choice=state.prompt.candidates.index(result))


def _kind_of_result(result: str) -> str:
    return "mode" if result.startswith("#") else "number" if result.isdigit() else "piece"
